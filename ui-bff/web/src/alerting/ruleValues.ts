import type { AlertRule } from '@proto/alert_rule_pb';
import { fromSeconds, toSeconds } from '@/forms/durations';

export type RuleValues = ReturnType<typeof toValues>;

export function toValues(rule: AlertRule | undefined, usualZone: string) {
  const { match, quietHours, escalation } = rule ?? {};
  return {
    name: rule?.name ?? '',
    sources: match?.sources ?? [],
    datasets: match?.datasets ?? [],
    owners: match?.owners ?? [],
    dimensions: match?.dimensions ?? [],
    states: match?.states ?? [],
    minWeight: match?.minWeight || null,
    maxWeight: match?.maxWeight || null,
    alertList: rule?.alertList ?? [],
    afterFailures: rule?.afterFailures || null,
    groupBy: rule?.groupBy ?? [],
    groupWait: toSeconds(rule?.groupWait),
    repeatInterval: toSeconds(rule?.repeatInterval),
    hasQuietHours: !!quietHours,
    start: quietHours?.start ?? '22:00',
    end: quietHours?.end ?? '08:00',
    timeZone: quietHours?.timeZone ?? usualZone,
    escalates: !!escalation,
    after: escalation ? toSeconds(escalation.after) : 1800,
    escalationAlertList: escalation?.alertList ?? [],
    template: rule?.template ?? '',
  };
}

export function fromValues(values: RuleValues) {
  const { sources, datasets, owners, dimensions, states, alertList, groupBy, start, end, timeZone, template } = values;
  const weights = { minWeight: values.minWeight ?? 0, maxWeight: values.maxWeight ?? 0 };
  return {
    name: values.name.trim(),
    match: { sources, datasets, owners, dimensions, states, ...weights },
    alertList,
    afterFailures: values.afterFailures ?? 0,
    groupBy,
    groupWait: fromSeconds(values.groupWait),
    repeatInterval: fromSeconds(values.repeatInterval),
    quietHours: values.hasQuietHours ? { start, end, timeZone } : undefined,
    escalation: values.escalates
      ? { after: fromSeconds(values.after), alertList: values.escalationAlertList }
      : undefined,
    template,
  };
}
