import type { KeyboardEvent } from 'react';
import { Partitioning_Weekday } from '@proto/dataset_pb';
import { CalendarCell_Status as Status, type CalendarCell } from '@proto/partition_pb';
import { useText } from '@/i18n/translate';
import './calendar.css';
import { monthOf } from './calendarRange';
import { classOf, looks } from './statuses';

interface Props {
  cells: CalendarCell[];
  /** The first date of each month, or each day if the grain is hours. */
  starts: string[];
  isHourly: boolean;
  chosen: string;
  onChoose: (partition: string) => void;
}

const hours = Array.from({ length: 24 }, (_, hour) => String(hour).padStart(2, '0'));

export const nameOf = (cell: CalendarCell | undefined) => cell?.partition?.partition ?? '';

export function Calendar({ cells, starts, isHourly, chosen, onChoose }: Props) {
  const { t, label, options, language } = useText();
  // One stop for the Tab key. The arrows move on from there.
  const entry = cells.some((cell) => nameOf(cell) === chosen) ? chosen : nameOf(cells.at(-1));

  function move(event: KeyboardEvent<HTMLElement>) {
    const line = isHourly ? 24 : 7;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -line, ArrowDown: line }[event.key];
    if (!step) return;
    event.preventDefault();
    const buttons = [...event.currentTarget.querySelectorAll('button')];
    buttons[buttons.indexOf(event.target as HTMLButtonElement) + step]?.focus();
  }

  // When the clocks go back, one hour has two partitions.
  const slots = (prefix: string, text = '') =>
    cells
      .filter((cell) => nameOf(cell).startsWith(prefix))
      .map((cell, index) => {
        const name = nameOf(cell);
        const meaning = t('problem.detail', {
          summary: name.replace('T', ' '),
          detail: label('partition', Status, cell.status),
        });
        return (
          <button
            key={index}
            type="button"
            className={classOf(cell.status)}
            title={meaning}
            aria-label={meaning}
            aria-pressed={name === chosen}
            tabIndex={name === entry ? 0 : -1}
            data-sign={looks[cell.status].sign}
            onClick={() => onChoose(name)}
          >
            {text}
          </button>
        );
      });

  if (isHourly) {
    return (
      <div className="scrolls">
        <div className="hours" role="group" aria-label={t('partition.calendar')} onKeyDown={move}>
          {['', ...hours].map((hour) => (
            <span key={hour} aria-hidden>
              {hour}
            </span>
          ))}
          {starts.flatMap((date) => [
            <span key={date}>{date.slice(5)}</span>,
            ...hours.map((hour) => <div key={date + hour}>{slots(`${date}T${hour}`)}</div>),
          ])}
        </div>
      </div>
    );
  }
  const monthName = new Intl.DateTimeFormat(language, { year: 'numeric', month: 'long', timeZone: 'UTC' });
  return (
    <div className="columns months" role="group" aria-label={t('partition.calendar')} onKeyDown={move}>
      {starts.map((start) => {
        const { dates, lead } = monthOf(start);
        return (
          <div key={start}>
            <h3>{monthName.format(new Date(start))}</h3>
            <div className="month">
              {options('weekday', Partitioning_Weekday).map((weekday) => (
                <span key={weekday.value} aria-hidden>
                  {weekday.label}
                </span>
              ))}
              {dates.map((date, index) => (
                <div key={date} style={index ? undefined : { gridColumnStart: lead + 1 }}>
                  {slots(date, String(index + 1))}
                </div>
              ))}
            </div>
          </div>
        );
      })}
    </div>
  );
}

export function Legend({ cells }: { cells: CalendarCell[] }) {
  const { options } = useText();
  return (
    <ul className="plain row legend small">
      {options('partition', Status).map(({ value, label }) => (
        <li key={value} className="row tight">
          <span aria-hidden className={classOf(value)} data-sign={looks[value].sign} />
          {label} <span className="muted figure">{cells.filter(({ status }) => status === value).length}</span>
        </li>
      ))}
    </ul>
  );
}
