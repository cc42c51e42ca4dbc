import dayjs from 'dayjs';

const DATE = 'YYYY-MM-DD';
const MONTHS = 3;
const DAYS = 14;

/** The days on show: three months of days, or two weeks of hours. Page 0 ends today, and page 1 is the one before. */
export function rangeOf(today: string, isHourly: boolean, page: number) {
  const unit = isHourly ? 'day' : 'month';
  const length = isHourly ? DAYS : MONTHS;
  const last = dayjs(today)
    .startOf(unit)
    .subtract(page * length, unit);
  const starts = Array.from({ length }, (_, index) => last.subtract(length - 1 - index, unit).format(DATE));
  return { starts, fromDate: starts[0] ?? today, toDate: page ? last.endOf(unit).format(DATE) : '' };
}

/** The page that shows a partition. */
export function pageOf(today: string, isHourly: boolean, partition: string): number {
  const unit = isHourly ? 'day' : 'month';
  const distance = dayjs(today)
    .startOf(unit)
    .diff(dayjs(partition.slice(0, 10)).startOf(unit), unit);
  return Math.max(0, Math.floor(distance / (isHourly ? DAYS : MONTHS))) || 0;
}

/** A month's dates, and how many places before the first stay empty in a week that starts on Monday. */
export function monthOf(start: string) {
  const first = dayjs(start);
  const dates = Array.from({ length: first.daysInMonth() }, (_, index) => first.add(index, 'day').format(DATE));
  return { dates, lead: (first.day() + 6) % 7 };
}
