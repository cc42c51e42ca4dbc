import { useMemo } from 'react';
import { Chart } from '@/charts/Chart';
import { useText } from '@/i18n/translate';
import { usePalette } from '@/shell/palette';
import { hasBand, historyOption, MOST_SEGMENTS, segmentsOf, type History } from './historyOption';

interface Props {
  history: History;
  label: string;
  onPick?: (point: unknown) => void;
}

/** One chart, or a small one for each segment where there are expected ranges, which would hide each other. */
export function SeriesCharts({ history, label, onPick }: Props) {
  const text = useText();
  const colors = usePalette();
  const { charts, segmentCount } = useMemo(() => {
    const segments = segmentsOf(history.oldestFirst, history.shownId);
    const isApart = segments.length > 1 && history.oldestFirst.some(hasBand);
    const parts = isApart
      ? segments.slice(0, MOST_SEGMENTS).map((name) => ({
          name,
          oldestFirst: history.oldestFirst.filter(({ segment }) => segment === name),
        }))
      : [{ name: '', oldestFirst: history.oldestFirst }];
    return {
      segmentCount: segments.length,
      charts: parts.map(({ name, oldestFirst }) => ({
        name,
        option: historyOption(text, colors, { ...history, oldestFirst }),
      })),
    };
  }, [text, colors, history]);
  return (
    <>
      <div className="columns" style={{ '--column': charts.length > 4 ? '340px' : '420px', rowGap: 12 }}>
        {charts.map(({ name, option }) => (
          <div key={name} style={{ minWidth: 0 }}>
            {name && <h3 className="wrap">{name}</h3>}
            <Chart option={option} label={name || label} height={charts.length > 1 ? 170 : 220} onPick={onPick} />
          </div>
        ))}
      </div>
      <p className="muted small">
        {history.oldestFirst.some(hasBand) && text.t('series.bandHint')}{' '}
        {segmentCount > MOST_SEGMENTS && text.t('series.someSegments', { shown: MOST_SEGMENTS, count: segmentCount })}
      </p>
    </>
  );
}
