import { create, type MessageInitShape } from '@bufbuild/protobuf';
import { Dimension } from '@proto/result_pb';
import {
  Rule_Change_Baseline as Baseline,
  Rule_Condition_Operator as Operator,
  Rule_Metric_Type as Type,
  Rule_Schema_Change as Change,
  RuleSchema,
} from '@proto/rule_pb';
import { blankStage } from './form/FunnelFields';
import { judgedBy, type Judgement } from './form/judgement';
import { blankGroupCheck } from './form/SqlKindFields';

type Kind = MessageInitShape<typeof RuleSchema>['kind'];

function measure(type: Type, operator = Operator.EQUAL, name = ''): Kind {
  return { case: 'measure', value: { metric: { type, name }, threshold: { pass: { operator, value: 0 } } } };
}

function swing(judgement: Judgement): Kind {
  return { case: 'measure', value: { metric: { type: Type.ROW_COUNT }, threshold: judgedBy(judgement) } };
}

/** The group of the kinds that compare with the past, whatever their dimension. */
export const OVER_TIME = Dimension.DIMENSION_UNSPECIFIED;

const anyChange = [Change.COLUMN_ADD, Change.COLUMN_DELETE, Change.COLUMN_TYPE_CHANGE, Change.COLUMN_INDEX_CHANGE];

/** What can be checked, in plain words. Each is only a start: the form can change all of it. */
const starts = {
  notMissing: [Dimension.COMPLETENESS, measure(Type.MISSING_COUNT)],
  hasRows: [Dimension.COMPLETENESS, measure(Type.ROW_COUNT, Operator.GREATER)],
  groups: [Dimension.COMPLETENESS, { case: 'groupEvolution', value: { fail: {} } }],
  funnel: [Dimension.COMPLETENESS, { case: 'funnel', value: { stages: [blankStage] } }],
  valid: [Dimension.ACCURACY, measure(Type.INVALID_COUNT)],
  statistic: [Dimension.ACCURACY, measure(Type.AVG, Operator.BETWEEN)],
  badRows: [Dimension.ACCURACY, { case: 'failedRows', value: { sql: { case: 'condition', value: '' } } }],
  custom: [Dimension.ACCURACY, measure(Type.EXPRESSION, Operator.GREATER, 'my_metric')],
  perGroup: [Dimension.ACCURACY, { case: 'groupBy', value: { checks: [blankGroupCheck] } }],
  unique: [Dimension.CONSISTENCY, measure(Type.DUPLICATE_COUNT)],
  reference: [Dimension.CONSISTENCY, { case: 'reference', value: {} }],
  comparison: [Dimension.CONSISTENCY, { case: 'comparison', value: { metric: { type: Type.ROW_COUNT } } }],
  schema: [Dimension.CONSISTENCY, { case: 'schema', value: { fail: {} } }],
  schemaChange: [Dimension.CONSISTENCY, { case: 'schema', value: { fail: { changes: anyChange } } }],
  fresh: [Dimension.TIMELINESS, { case: 'freshness', value: { failAfterSeconds: 86_400 } }],
  late: [Dimension.TIMELINESS, measure(Type.LATE_COUNT)],
  anomaly: [OVER_TIME, swing('anomaly')],
  segmentAnomaly: [OVER_TIME, { case: 'groupBy', value: { checks: [{ threshold: judgedBy('anomaly') }] } }],
  dayOnDay: [OVER_TIME, swing(Baseline.SAME_TIME_YESTERDAY)],
  weekOnWeek: [OVER_TIME, swing(Baseline.SAME_DAY_LAST_WEEK)],
  monthOnMonth: [OVER_TIME, swing(Baseline.SAME_DAY_LAST_MONTH)],
} satisfies Record<string, [Dimension, Kind]>;

export const kinds = (Object.keys(starts) as (keyof typeof starts)[]).map((name) => ({
  name,
  dimension: starts[name][0],
  rule: create(RuleSchema, { kind: starts[name][1] }),
}));
