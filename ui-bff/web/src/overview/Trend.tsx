import { useMemo } from 'react';
import type { DailyScore } from '@proto/overview_pb';
import { Dimension } from '@proto/result_pb';
import { Chart } from '@/charts/Chart';
import type { ChartOption } from '@/charts/EChart';
import { seriesColors, timeChart } from '@/charts/timeChart';
import { formatScore } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { usePalette } from '@/shell/palette';
import { Blank } from '@/widgets/Blank';

export function Trend({ days }: { days: DailyScore[] }) {
  const { t, options } = useText();
  const colors = usePalette();
  const option = useMemo((): ChartOption => {
    const base = timeChart(colors, formatScore, true);
    const line = (name: string, score: (day: DailyScore) => number | undefined) => ({
      type: 'line' as const,
      name,
      showSymbol: days.filter((day) => score(day) !== undefined).length < 3,
      data: days.map((day) => [day.date, score(day) ?? null]),
    });
    return {
      ...base,
      color: [colors.accent, ...seriesColors],
      xAxis: { ...base.xAxis, minInterval: 86_400_000 },
      yAxis: { ...base.yAxis, scale: true, max: 100 },
      series: [
        { ...line(t('overview.overall'), (day) => day.score), lineStyle: { width: 2.5 }, z: 3 },
        ...options('dimension', Dimension).map(({ value, label }) => ({
          ...line(label, (day) => day.dimensions.find(({ dimension }) => dimension === value)?.score),
          lineStyle: { width: 1, opacity: 0.7 },
        })),
      ],
    };
  }, [colors, days, options, t]);
  if (days.every(({ score }) => score === undefined)) return <Blank title={t('overview.noTrend')} />;
  return <Chart option={option} label={t('overview.trend')} height={230} />;
}
