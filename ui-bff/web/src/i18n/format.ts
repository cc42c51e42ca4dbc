import { timestampDate, type Timestamp } from '@bufbuild/protobuf/wkt';
import dayjs from 'dayjs';
import { Unit } from '@proto/result_pb';
import type { Language } from './translate';

export const NONE = '–';

const spans = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000],
  ['second', 1000],
] as const;

function largestSpan(milliseconds: number) {
  return spans.find(([, length]) => Math.abs(milliseconds) >= length) ?? spans[3];
}

export function formatDuration(language: Language, milliseconds: number): string {
  const [unit, length] = largestSpan(milliseconds);
  return (milliseconds / length).toLocaleString(language, { style: 'unit', unit, maximumFractionDigits: 1 });
}

export function formatValue(language: Language, value: number | undefined, unit = Unit.UNSPECIFIED): string {
  if (value === undefined) return NONE;
  if (unit === Unit.MILLISECONDS) return formatDuration(language, value);
  // A tiny value must not read as zero beside a failed `= 0`.
  const digits = Math.abs(value) < 1 ? { maximumSignificantDigits: 4 } : { maximumFractionDigits: 4 };
  return value.toLocaleString(language, digits) + (unit === Unit.PERCENT ? '%' : '');
}

/** An expected range. Its ends are estimates, so they lose the digits that say nothing beside its width. */
export function formatRange(
  language: Language,
  { expectedLower: lower, expectedUpper: upper }: { expectedLower?: number; expectedUpper?: number },
  unit: Unit,
): string {
  const size = Math.abs((upper ?? 0) - (lower ?? 0));
  const decimals = size ? Math.min(20, Math.max(0, 2 - Math.floor(Math.log10(size)))) : 20;
  const end = (value: number) => formatValue(language, Number(value.toFixed(decimals)), unit);
  if (lower === undefined) return upper === undefined ? NONE : `≤ ${end(upper)}`;
  return upper === undefined ? `≥ ${end(lower)}` : `${end(lower)} – ${end(upper)}`;
}

/** A part as a percentage of its whole. Only none reads as 0%, and only all as 100%. */
export function formatShare(language: Language, part: number, whole: number): string {
  if (!whole) return NONE;
  const share = (100 * part) / whole;
  if (part > 0 && share < 0.1) return '<0.1%';
  return `${(part < whole ? Math.min(share, 99.9) : share).toLocaleString(language, { maximumFractionDigits: 1 })}%`;
}

/** Rounds down, so that only a perfect score reads as 100. */
export function formatScore(score: number | undefined): string {
  return score === undefined ? NONE : String(Math.floor(score * 10 + 1e-9) / 10);
}

export function formatTime(time: Timestamp | undefined): string {
  return time ? dayjs(timestampDate(time)).format('YYYY-MM-DD HH:mm') : NONE;
}

export function formatAgo(language: Language, time: Timestamp, now: number): string {
  const distance = timestampDate(time).getTime() - now;
  const [unit, length] = largestSpan(distance);
  return new Intl.RelativeTimeFormat(language, { numeric: 'auto' }).format(Math.trunc(distance / length), unit);
}
