import { timestampMs } from '@bufbuild/protobuf/wkt';
import { Unit, type Result } from '@proto/result_pb';
import type { ChartOption } from '@/charts/EChart';
import { seriesColors, timeChart } from '@/charts/timeChart';
import { formatRange, formatValue } from '@/i18n/format';
import type { Translator } from '@/i18n/translate';
import type { Palette } from '@/shell/palette';
import { resultTones } from '@/widgets/Badge';

export const MOST_SEGMENTS = 6;
const MINUTE = 60_000;
const DAY = 1440 * MINUTE;
// Beyond this, only the points that need a look get a dot.
const MOST_DOTS = 60;

/** A result, or what a backtest says that one would have been. */
export type Point = Pick<
  Result,
  'executionDate' | 'segment' | 'state' | 'resultValue' | 'expectedLower' | 'expectedUpper'
> & { id?: bigint };

export interface History {
  oldestFirst: Point[];
  unit: Unit;
  /** The result that stands out. */
  shownId?: bigint;
  failBounds?: number[];
  warnBounds?: number[];
}

const timeOf = (point: Point | undefined) => (point?.executionDate ? timestampMs(point.executionDate) : 0);

export function hasBand({ expectedLower, expectedUpper }: Point) {
  return expectedLower !== undefined || expectedUpper !== undefined;
}

/** That of the shown result comes first, then those at fault on the newest date, then those that were so most often. */
export function segmentsOf(oldestFirst: Point[], shownId?: bigint): string[] {
  const newest = timeOf(oldestFirst.at(-1));
  const scores = new Map<string, number>();
  for (const point of oldestFirst) {
    const isAtFault = ['fail', 'warn'].includes(resultTones[point.state]);
    const score = !isAtFault ? 0 : timeOf(point) === newest ? oldestFirst.length : 1;
    const isShown = shownId !== undefined && point.id === shownId;
    scores.set(point.segment, isShown ? Infinity : (scores.get(point.segment) ?? 0) + score);
  }
  return [...scores].toSorted(([a, first], [b, second]) => second - first || a.localeCompare(b)).map(([name]) => name);
}

/** Ticks at round ages, which round numbers of milliseconds are not. */
function ageAxis(oldest: number) {
  const round = [1, 5, 15, 60, 180, 360, 720].map((minutes) => minutes * MINUTE).find((step) => oldest <= 5 * step);
  const interval = round ?? Math.ceil(oldest / 5 / DAY) * DAY;
  return { interval, max: Math.max(1, Math.ceil(oldest / interval)) * interval };
}

function extentOf(points: Point[]) {
  const values = points
    .flatMap(({ resultValue, expectedLower, expectedUpper }) => [resultValue, expectedLower, expectedUpper])
    .filter((value) => value !== undefined);
  return { least: Math.min(...values), most: Math.max(...values) };
}

/** The band's bottom, and its height stacked on that. A side that is not watched reaches past every value. */
function band({ t, language }: Translator, colors: Palette, points: Point[], unit: Unit) {
  if (!points.some(hasBand)) return [];
  const { least, most } = extentOf(points);
  const edge = (value: (point: Point) => number) => ({
    type: 'line' as const,
    stack: 'band',
    stackStrategy: 'all' as const,
    symbol: 'none',
    silent: true,
    z: 1,
    color: colors.selected,
    lineStyle: { opacity: 0 },
    emphasis: { disabled: true },
    data: points.map((point) => [timeOf(point), hasBand(point) ? value(point) : null]),
  });
  const valueFormatter = (_: unknown, index: number) => formatRange(language, points[index] ?? {}, unit);
  return [
    { ...edge(({ expectedLower = least }) => expectedLower), tooltip: { show: false } },
    {
      ...edge(({ expectedLower = least, expectedUpper = most }) => expectedUpper - expectedLower),
      name: t('series.expected'),
      areaStyle: { color: colors.accent, opacity: 0.16 },
      tooltip: { valueFormatter },
    },
  ];
}

/** A line for each segment, a dot in its verdict's colour for each point, the thresholds, and the expected range. */
export function historyOption(text: Translator, colors: Palette, history: History): ChartOption {
  const { t, language } = text;
  const { oldestFirst, unit, shownId, failBounds = [], warnBounds = [] } = history;
  const format = (value: number) => formatValue(language, value, unit);
  const segments = segmentsOf(oldestFirst, shownId).slice(0, MOST_SEGMENTS);
  const bounds = [
    ...failBounds.map((value) => ({ value, color: colors.fail, name: t('state.FAIL') })),
    ...warnBounds.map((value) => ({ value, color: colors.warn, name: t('state.WARN') })),
  ];
  const { least, most } = extentOf(oldestFirst);
  const isAge = unit === Unit.MILLISECONDS && Math.min(least, ...failBounds, ...warnBounds) >= 0;
  const base = timeChart(colors, format, segments.length > 1);
  const lineColors = [colors.accent, ...seriesColors];

  function dot(point: Point, isCrowded: boolean) {
    const tone = resultTones[point.state];
    const isQuiet = isCrowded && (tone === 'pass' || tone === 'muted');
    return {
      id: point.id?.toString(),
      value: [timeOf(point), point.resultValue ?? null],
      symbolSize: point.id !== undefined && point.id === shownId ? 11 : isQuiet ? 3 : 7,
      itemStyle: { color: colors[tone] },
    };
  }

  return {
    ...base,
    legend: { ...base.legend, data: segments },
    yAxis: { ...base.yAxis, ...(isAge ? ageAxis(Math.max(0, most, ...failBounds, ...warnBounds)) : { scale: true }) },
    series: [
      ...segments.map((name, index) => ({
        type: 'line' as const,
        name: name || t('field.value'),
        color: lineColors[index],
        symbol: 'circle',
        lineStyle: { width: 1.5 },
        data: oldestFirst
          .filter(({ segment }) => segment === name)
          .map((point, _, all) => dot(point, all.length * segments.length > MOST_DOTS)),
      })),
      ...(segments.length === 1 ? band(text, colors, oldestFirst, unit) : []),
      // An unseen point at each threshold makes the axis reach it.
      ...bounds.map(({ value, color, name }) => ({
        type: 'line' as const,
        data: [[timeOf(oldestFirst.at(-1)), value]],
        symbol: 'none',
        tooltip: { show: false },
        markLine: {
          silent: true,
          symbol: 'none',
          precision: 10,
          lineStyle: { color, type: 'dashed' as const },
          label: {
            color,
            position: 'insideStartTop' as const,
            formatter: () => t('result.bound', { verdict: name, value: format(value) }),
          },
          data: [{ yAxis: value }],
        },
      })),
    ],
  };
}
