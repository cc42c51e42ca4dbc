import { timestampMs } from '@bufbuild/protobuf/wkt';
import { Unit, type Result } from '@proto/result_pb';
import type { ChartOption } from '@/charts/EChart';
import { seriesColors, timeChart } from '@/charts/timeChart';
import { formatValue } from '@/i18n/format';
import type { Translator } from '@/i18n/translate';
import type { Palette } from '@/shell/palette';
import { resultTones } from '@/widgets/Badge';

const MOST_SEGMENTS = 6;
const MINUTE = 60_000;
const DAY = 1440 * MINUTE;

/** Ticks at round ages, which round numbers of milliseconds are not. */
function ageAxis(oldest: number) {
  const round = [1, 5, 15, 60, 180, 360, 720].map((minutes) => minutes * MINUTE).find((step) => oldest <= 5 * step);
  const interval = round ?? Math.ceil(oldest / 5 / DAY) * DAY;
  return { interval, max: Math.max(1, Math.ceil(oldest / interval)) * interval };
}

/** A line for each segment, a dot in its verdict's colour for each result, and the thresholds of `shown`. */
export function historyOption(
  { t, language }: Translator,
  colors: Palette,
  newestFirst: Result[],
  shown: Result,
): ChartOption {
  const unit = newestFirst.find(({ resultValue }) => resultValue !== undefined)?.unit;
  const format = (value: number) => formatValue(language, value, unit);
  const segments = [...new Set([shown, ...newestFirst].map(({ segment }) => segment))]
    .filter((name) => newestFirst.some(({ segment }) => segment === name))
    .slice(0, MOST_SEGMENTS);
  const bounds = [
    ...(shown.detail?.failBounds ?? []).map((value) => ({ value, color: colors.fail, name: t('state.FAIL') })),
    ...(shown.detail?.warnBounds ?? []).map((value) => ({ value, color: colors.warn, name: t('state.WARN') })),
  ];
  const timeOf = ({ executionDate }: Result) => (executionDate ? timestampMs(executionDate) : 0);
  const oldest = Math.max(
    0,
    ...newestFirst.map(({ resultValue }) => resultValue ?? 0),
    ...bounds.map(({ value }) => value),
  );
  const base = timeChart(colors, format, segments.length > 1);
  return {
    ...base,
    color: [colors.accent, ...seriesColors],
    yAxis: { ...base.yAxis, ...(unit === Unit.MILLISECONDS ? ageAxis(oldest) : { scale: true }) },
    series: [
      ...segments.map((name) => ({
        type: 'line' as const,
        name: name || t('field.value'),
        symbol: 'circle',
        lineStyle: { width: 1.5 },
        data: newestFirst
          .filter(({ segment }) => segment === name)
          .toReversed()
          .map((result) => ({
            id: String(result.id),
            value: [timeOf(result), result.resultValue ?? null],
            symbolSize: result.id === shown.id ? 11 : 7,
            itemStyle: { color: colors[resultTones[result.state]] },
          })),
      })),
      // An unseen point at each threshold makes the axis reach it.
      ...bounds.map(({ value, color, name }) => ({
        type: 'line' as const,
        data: [[timeOf(newestFirst[0] ?? shown), value]],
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
