import { create } from '@bufbuild/protobuf';
import { expect, test } from 'vitest';
import { AlertRule_GroupBy, AlertRuleSchema } from '@proto/alert_rule_pb';
import { Dimension, Result_State } from '@proto/result_pb';
import { fromValues, toValues } from './ruleValues';

const rule = create(AlertRuleSchema, {
  name: 'payments',
  match: {
    sources: ['rds_*'],
    datasets: ['rds_shop.shop.orders'],
    owners: ['growth-team'],
    dimensions: [Dimension.TIMELINESS],
    states: [Result_State.FAIL],
    minWeight: 3,
    maxWeight: 9,
  },
  alertList: ['oncall'],
  afterFailures: 2,
  groupBy: [AlertRule_GroupBy.DATASET],
  groupWait: { seconds: 30n },
  repeatInterval: { seconds: 7200n },
  quietHours: { start: '23:00', end: '07:30', timeZone: 'Asia/Shanghai' },
  escalation: { after: { seconds: 900n }, alertList: ['managers'] },
  template: '{{check}}',
});

test('a rule passes through the form unchanged', () => {
  expect(create(AlertRuleSchema, fromValues(toValues(rule, 'UTC')))).toEqual(rule);
});

test('quiet hours and escalation that are switched off are left out', () => {
  const saved = fromValues({ ...toValues(rule, 'UTC'), hasQuietHours: false, escalates: false });
  expect([saved.quietHours, saved.escalation]).toEqual([undefined, undefined]);
});
