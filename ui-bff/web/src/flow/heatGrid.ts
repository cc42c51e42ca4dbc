import { timestampMs } from '@bufbuild/protobuf/wkt';
import type { Arrivals_Cell } from '@proto/result_pb';

export interface Heat {
  rows: number;
  late: number;
}

/** Stands for all the event times that are too old to get a column. */
export const EARLIER = -Infinity;

const timesOf = (cell: Arrivals_Cell) => ({
  event: cell.eventTime ? timestampMs(cell.eventTime) : 0,
  arrival: cell.arrivalTime ? timestampMs(cell.arrivalTime) : 0,
});

/** Newest first. */
export function arrivalTimes(cells: Arrivals_Cell[]): number[] {
  return [...new Set(cells.map((cell) => timesOf(cell).arrival))].toSorted((a, b) => b - a);
}

/** The cells of some arrivals, in at most `mostColumns` columns. No row goes uncounted. */
export function heatGrid(cells: Arrivals_Cell[], arrivals: number[], mostColumns: number) {
  const shown = cells.filter((cell) => arrivals.includes(timesOf(cell).arrival));
  const all = [...new Set(shown.map((cell) => timesOf(cell).event))].toSorted((a, b) => a - b);
  const events = all.length > mostColumns ? [EARLIER, ...all.slice(1 - mostColumns)] : all;
  const heats = new Map<string, Heat>();
  for (const cell of shown) {
    const { event, arrival } = timesOf(cell);
    const key = `${arrival} ${events.includes(event) ? event : EARLIER}`;
    const { rows, late } = heats.get(key) ?? { rows: 0, late: 0 };
    heats.set(key, { rows: rows + Number(cell.rowCount), late: late + Number(cell.lateCount) });
  }
  return {
    events,
    most: Math.max(1, ...[...heats.values()].map(({ rows }) => rows)),
    at: (arrival: number, event: number) => heats.get(`${arrival} ${event}`),
  };
}
