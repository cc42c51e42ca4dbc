import { create } from '@bufbuild/protobuf';
import {
  Rule_Change_Baseline as Baseline,
  Rule_Condition_Operator as Operator,
  Rule_ThresholdSchema,
  type Rule_Threshold,
} from '@proto/rule_pb';

/** What a metric is held against: a fixed threshold, one of its earlier values, or its expected range. */
export type Judgement = 'fixed' | 'anomaly' | Baseline;

/** The baselines that are taken over several of the last runs. */
export const overLastRuns = [Baseline.AVG, Baseline.MIN, Baseline.MAX];

export function judgementOf({ history }: Rule_Threshold): Judgement {
  return history.case === 'change' ? history.value.baseline : (history.case ?? 'fixed');
}

/** Limits carry over from one baseline to another. They would mean something else for any other switch. */
export function judgedBy(judgement: Judgement, before?: Rule_Threshold): Rule_Threshold {
  if (judgement === 'fixed') return create(Rule_ThresholdSchema, { pass: { operator: Operator.GREATER, value: 0 } });
  if (judgement === 'anomaly') return create(Rule_ThresholdSchema, { history: { case: 'anomaly', value: {} } });
  const earlier = before?.history.case === 'change' ? before.history.value : undefined;
  const { pass, warn, fail } = before ?? {};
  const last = overLastRuns.includes(judgement) ? earlier?.last || 7 : 0;
  return create(Rule_ThresholdSchema, {
    ...(earlier ? { pass, warn, fail } : { pass: { operator: Operator.BETWEEN, value: -20, upper: 20 } }),
    history: { case: 'change', value: { baseline: judgement, last, percent: earlier?.percent ?? true } },
  });
}
