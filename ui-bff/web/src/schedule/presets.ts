import type { Translator } from '@/i18n/translate';

export const presets = ['@hourly', '@daily', '@weekly', '@monthly'] as const;

export function describeSchedule({ t }: Translator, schedule: string): string {
  const preset = presets.find((known) => known === schedule);
  if (preset) return t(`schedule.${preset}`);
  const time = dailyTime(schedule);
  return time ? t('schedule.dailyAt', { time }) : schedule;
}

/** `30 8 * * *` gives `08:30`. */
export function dailyTime(schedule: string): string | undefined {
  const [, minute, hour] = /^([0-5]?\d) ([01]?\d|2[0-3]) \* \* \*$/.exec(schedule) ?? [];
  return minute && hour && `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}`;
}

export function dailyAt(time: string): string {
  const [hour = 0, minute = 0] = time.split(':').map(Number);
  return `${minute} ${hour} * * *`;
}
