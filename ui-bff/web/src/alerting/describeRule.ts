import { durationMs, type Duration } from '@bufbuild/protobuf/wkt';
import { AlertRule_GroupBy, type AlertMatch, type AlertRule } from '@proto/alert_rule_pb';
import { Dimension, Result_State } from '@proto/result_pb';
import { formatDuration } from '@/i18n/format';
import type { Translator } from '@/i18n/translate';

/** A line for each condition that is set. */
export function describeMatch({ t, label }: Translator, match: AlertMatch | undefined): string[] {
  const { minWeight = 0, maxWeight = 0 } = match ?? {};
  const parts = [
    ['field.source', match?.sources],
    ['field.dataset', match?.datasets],
    ['field.owner', match?.owners],
    ['field.dimension', match?.dimensions.map((value) => label('dimension', Dimension, value))],
    ['field.state', match?.states.map((value) => label('state', Result_State, value))],
    ['field.weight', [minWeight ? `≥ ${minWeight}` : '', maxWeight ? `≤ ${maxWeight}` : ''].filter(Boolean)],
  ] as const;
  const lines = parts.flatMap(([key, values]) =>
    values?.length ? [t('problem.detail', { summary: t(key), detail: values.join(', ') })] : [],
  );
  return lines.length ? lines : [t('alertRule.everyCheck')];
}

export function describeTelling({ t, label, language }: Translator, rule: AlertRule): string[] {
  const { afterFailures, groupBy, repeatInterval, quietHours, escalation } = rule;
  const span = (duration: Duration | undefined) => formatDuration(language, duration ? durationMs(duration) : 0);
  const groups = groupBy.map((value) => label('groupBy', AlertRule_GroupBy, value)).join(', ');
  return [
    afterFailures > 1 ? t('alertRule.saysAfter', { count: afterFailures }) : t('alertRule.saysFirst'),
    groups && t('alertRule.saysGroup', { groups }),
    repeatInterval && t('alertRule.saysRepeat', { span: span(repeatInterval) }),
    quietHours && t('alertRule.saysQuiet', { start: quietHours.start, end: quietHours.end, zone: quietHours.timeZone }),
    escalation && t('alertRule.saysEscalate', { span: span(escalation.after), to: escalation.alertList.join(', ') }),
  ].filter((line): line is string => !!line);
}
