import { expect, test } from 'vitest';
import { Rule_Change_Baseline as Baseline } from '@proto/rule_pb';
import { judgedBy, judgementOf } from './judgement';

test.each(['fixed', 'anomaly', Baseline.SAME_DAY_LAST_WEEK] as const)('the judgement %s reads back', (judgement) => {
  expect(judgementOf(judgedBy(judgement))).toBe(judgement);
});

test('limits on a change carry over to another baseline', () => {
  const daily = judgedBy(Baseline.PREVIOUS);
  const narrowed = { ...daily, pass: daily.pass && { ...daily.pass, upper: 5 } };
  expect(judgedBy(Baseline.AVG, narrowed)).toMatchObject({ pass: { upper: 5 }, history: { value: { last: 7 } } });
});

test('a limit on the value does not become one on its change', () => {
  expect(judgedBy(Baseline.PREVIOUS, judgedBy('fixed')).pass).toMatchObject({ value: -20, upper: 20 });
});
