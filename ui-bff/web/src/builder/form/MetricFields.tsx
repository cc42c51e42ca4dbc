import type { ReactNode } from 'react';
import { Rule_Metric_Type as Type, Rule_ValueRulesSchema, type Rule_Metric } from '@proto/rule_pb';
import { useText } from '@/i18n/translate';
import { at, only, orEmpty, type Bound } from './bound';
import { ChoiceField, ColumnField, ColumnsField, NumberField, SqlField, TextField } from './fields';
import { MeasuredAtField } from './FreshnessFields';
import { LatenessFields } from './LatenessFields';
import { MissingFields, OnlyValidFields, ValidityFields } from './ValueRuleFields';

const duplicates = [Type.DUPLICATE_COUNT, Type.DUPLICATE_PERCENT];
const missing = [Type.MISSING_COUNT, Type.MISSING_PERCENT];
const validity = [Type.INVALID_COUNT, Type.INVALID_PERCENT, Type.VALID_COUNT, Type.VALID_PERCENT];
const custom = [Type.EXPRESSION, Type.QUERY];
export const lateness = [Type.LATE_COUNT, Type.LATE_PERCENT, Type.LATENESS_PERCENTILE];

interface Props {
  bound: Bound<Rule_Metric>;
  except?: Type[];
  /** What the metric is held against. It stands before the options that few need. */
  children: ReactNode;
}

export function MetricFields({ bound, except = [], children }: Props) {
  const { t, options } = useText();
  const { type, columns } = bound.value;
  const hasOneColumn = ![Type.ROW_COUNT, ...duplicates, ...custom, ...lateness].includes(type);
  const hasRules = hasOneColumn && type !== Type.FRESHNESS;
  const rules = { bound: orEmpty(at(bound, 'rules'), Rule_ValueRulesSchema), column: columns[0] ?? '' };
  function setType(next: Type) {
    const most = duplicates.includes(next) ? undefined : lateness.includes(next) ? 2 : 1;
    bound.set({ ...bound.value, type: next, columns: columns.filter(Boolean).slice(0, most) });
  }
  return (
    <>
      <ChoiceField
        wide={lateness.includes(type)}
        label={t('rule.metric')}
        bound={{ ...at(bound, 'type'), set: setType }}
        options={options('metric', Type).filter(({ value }) => !except.includes(value))}
      />
      {hasOneColumn && <ColumnField label={t('field.column')} bound={only(at(bound, 'columns'))} />}
      {duplicates.includes(type) && <ColumnsField label={t('rule.columns')} bound={at(bound, 'columns')} />}
      {lateness.includes(type) && <LatenessFields bound={bound} hasAllowance={type !== Type.LATENESS_PERCENTILE} />}
      {type === Type.FRESHNESS && <MeasuredAtField bound={at(bound, 'variable')} />}
      {(type === Type.PERCENTILE || type === Type.LATENESS_PERCENTILE) && (
        <NumberField label={t('rule.fraction')} placeholder="0.95" bound={at(bound, 'fraction')} />
      )}
      {custom.includes(type) && (
        <>
          <TextField label={t('rule.metricName')} bound={at(bound, 'name')} />
          <SqlField
            label={t(type === Type.QUERY ? 'rule.query' : 'rule.expression')}
            placeholder={type === Type.QUERY ? 'SELECT COUNT(*) FROM orders' : 'SUM(amount - discount)'}
            bound={at(bound, 'sql')}
          />
        </>
      )}
      {validity.includes(type) && <ValidityFields {...rules} />}
      {children}
      {hasRules && ![...validity, ...missing].includes(type) && <OnlyValidFields {...rules} />}
      {hasRules && <MissingFields {...rules} />}
    </>
  );
}
