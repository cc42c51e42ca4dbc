import { Rule_Condition_Operator as Operator, type Rule_Condition } from '@proto/rule_pb';

const opposites: Record<Operator, Operator> = {
  [Operator.OPERATOR_UNSPECIFIED]: Operator.EQUAL,
  [Operator.LESS]: Operator.GREATER_OR_EQUAL,
  [Operator.LESS_OR_EQUAL]: Operator.GREATER,
  [Operator.EQUAL]: Operator.NOT_EQUAL,
  [Operator.NOT_EQUAL]: Operator.EQUAL,
  [Operator.GREATER_OR_EQUAL]: Operator.LESS,
  [Operator.GREATER]: Operator.LESS_OR_EQUAL,
  [Operator.BETWEEN]: Operator.NOT_BETWEEN,
  [Operator.NOT_BETWEEN]: Operator.BETWEEN,
};

/** Holds exactly where the condition does not. */
export function opposite(condition: Rule_Condition): Rule_Condition {
  return { ...condition, operator: opposites[condition.operator] };
}
