const DAY = 86_400_000;
const LONGEST_RANGE = 366;
const DATE = String.raw`(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?`;
const DATES = new RegExp(String.raw`^${DATE}(?:\s*(?:\.\.|~|～|–|—|-|to|至|到)\s*${DATE})?$`);

function timeOf(parts: (string | undefined)[]): number {
  const iso = parts.map((part = '') => part.padStart(2, '0')).join('-');
  const time = Date.parse(iso);
  // The parser reads 30 February as a day in March.
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(iso) ? time : NaN;
}

/** Reads a date or a range of dates as days like `2026-10-01`. Other text stays, for the master to refuse by name. */
export function readDates(typed: string): string[] {
  const text = typed.trim();
  const parts = DATES.exec(text)?.slice(1) ?? [];
  const first = timeOf(parts.slice(0, 3));
  const count = parts[3] ? (timeOf(parts.slice(3)) - first) / DAY + 1 : 1;
  if (Number.isNaN(first) || !(count >= 1 && count <= LONGEST_RANGE)) return text ? [text] : [];
  return Array.from({ length: count }, (_, index) => new Date(first + index * DAY).toISOString().slice(0, 10));
}
