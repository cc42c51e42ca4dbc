import { Button } from 'antd';
import { useState } from 'react';
import type { Arrivals } from '@proto/result_pb';
import { clockIn } from '@/i18n/clock';
import { useText } from '@/i18n/translate';
import './flow.css';
import { arrivalTimes, EARLIER, heatGrid, type Heat } from './heatGrid';

const ROWS = 14;
const COLUMNS = 21;

function Cell({ heat, most }: { heat: Heat | undefined; most: number }) {
  const { t, language } = useText();
  if (!heat) return <td />;
  // By logarithm, so that a few stragglers still show beside a full day.
  const strength = `${Math.round(10 + (35 * Math.log1p(heat.rows)) / Math.log1p(most))}%`;
  const meaning = t('late.cell', { ...heat });
  return (
    <td className={heat.late * 2 > heat.rows ? 'late' : 'timely'} style={{ '--strength': strength }} title={meaning}>
      <span aria-hidden className={heat.late ? 'has-late' : undefined}>
        {heat.rows.toLocaleString(language, { notation: 'compact' })}
      </span>
      <span className="hidden-label">{meaning}</span>
    </td>
  );
}

/** A row for each span of arrival time, which shows the event-time partitions that it touched. */
export function HeatMap({ arrivals: { cells, isHourly }, timeZone }: { arrivals: Arrivals; timeZone: string }) {
  const { t } = useText();
  const [skipped, setSkipped] = useState(0);
  const clock = clockIn(timeZone);
  const all = arrivalTimes(cells);
  const arrivals = all.slice(skipped, skipped + ROWS);
  const grid = heatGrid(cells, arrivals, COLUMNS);
  const name = (time: number, separator: string) => {
    const { date, hour } = clock(time);
    return date.slice(5) + (isHourly ? separator + hour : '');
  };
  return (
    <div className="stack" style={{ gap: 8 }}>
      <div className="scrolls" tabIndex={0} style={{ position: 'relative' }}>
        <table className="heat">
          <caption>{t('late.axes', { zone: timeZone })}</caption>
          <thead>
            <tr>
              <th scope="col">{t('late.arrived')}</th>
              {grid.events.map((event) => (
                <th key={event} scope="col">
                  {event === EARLIER ? t('late.earlier') : name(event, '\n')}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {arrivals.map((arrival) => (
              <tr key={arrival}>
                <th scope="row">{name(arrival, ' ')}</th>
                {grid.events.map((event) => (
                  <Cell key={event} heat={grid.at(arrival, event)} most={grid.most} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div className="row spread">
        <div className="row heat-key muted small">
          <span className="timely">{t('late.mostlyTimely')}</span>
          <span className="late">{t('late.mostlyLate')}</span>
          <span className="has-late">{t('late.underlined')}</span>
        </div>
        {all.length > ROWS && (
          <div className="row">
            <Button size="small" disabled={skipped + ROWS >= all.length} onClick={() => setSkipped(skipped + ROWS)}>
              {t('list.older')}
            </Button>
            <Button size="small" disabled={!skipped} onClick={() => setSkipped(skipped - ROWS)}>
              {t('list.newer')}
            </Button>
          </div>
        )}
      </div>
    </div>
  );
}
