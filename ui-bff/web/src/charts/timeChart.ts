import { FONT, type Palette } from '@/shell/palette';
import type { ChartOption } from './EChart';

/** What all charts over time share. */
export function timeChart(colors: Palette, format: (value: number) => string, hasLegend: boolean) {
  const labels = { color: colors.muted, hideOverlap: true };
  const day = '{MM}-{dd}';
  return {
    animation: false,
    textStyle: { fontFamily: FONT },
    grid: { left: 4, right: 20, top: 16, bottom: hasLegend ? 64 : 24 },
    legend: {
      show: hasLegend,
      bottom: 0,
      icon: 'roundRect',
      itemHeight: 3,
      itemWidth: 14,
      textStyle: labels,
      inactiveColor: colors.border,
    },
    tooltip: {
      trigger: 'axis',
      // Drawn, not set as HTML: the name of a series can be a value from the user's data.
      renderMode: 'richText',
      confine: true,
      backgroundColor: colors.surface,
      borderColor: colors.border,
      textStyle: { color: colors.text, fontSize: 12 },
      valueFormatter: (value) => (typeof value === 'number' ? format(value) : '–'),
    },
    xAxis: {
      type: 'time',
      axisLine: { lineStyle: { color: colors.border } },
      axisTick: { show: false },
      axisLabel: { ...labels, formatter: { year: day, month: day, day } },
    },
    yAxis: {
      type: 'value',

      splitLine: { lineStyle: { color: colors.border } },
      axisLabel: { ...labels, formatter: format },
    },
  } satisfies ChartOption;
}

/** For lines after the first. They avoid the colours of verdicts, and show on both backgrounds. */
export const seriesColors = ['#1fa2b8', '#d9822b', '#c765b0', '#8a93a3', '#7d9c36'];
