import { Rule_Metric_Type, Rule_MetricSchema, Rule_SamplesSchema, type Rule, type Rule_Measure } from '@proto/rule_pb';
import { useText } from '@/i18n/translate';
import { at, orEmpty, type Bound } from './bound';
import { ColumnsField, NumberField, SqlField } from './fields';
import { FreshnessFields } from './FreshnessFields';
import { FunnelFields } from './FunnelFields';
import { judgedBy } from './judgement';
import { JudgementFields } from './JudgementFields';
import { MetricFields } from './MetricFields';
import { ComparisonFields, ReferenceFields } from './OtherTableFields';
import { SchemaFields } from './SchemaFields';
import { Section } from './Section';
import { FailedRowsFields, GroupByFields, GroupEvolutionFields } from './SqlKindFields';

function MeasureFields({ bound }: { bound: Bound<Rule_Measure> }) {
  const metric = orEmpty(at(bound, 'metric'), Rule_MetricSchema);
  const isAge = metric.value.type === Rule_Metric_Type.FRESHNESS;
  const { threshold } = bound.value;
  // A fixed limit on an age is a kind of its own.
  const set: typeof metric.set = (next) => {
    const lacksHistory = next.type === Rule_Metric_Type.FRESHNESS && !threshold?.history.case;
    bound.set({ ...bound.value, metric: next, threshold: lacksHistory ? judgedBy('anomaly') : threshold });
  };
  return (
    <MetricFields bound={{ ...metric, set }}>
      <JudgementFields
        bound={at(bound, 'threshold')}
        isDuration={isAge || metric.value.type === Rule_Metric_Type.LATENESS_PERCENTILE}
        needsHistory={isAge}
      />
    </MetricFields>
  );
}

function KindFields({ bound }: { bound: Bound<Rule> }) {
  const { kind } = bound.value;
  function part<T>(value: T): Bound<T> {
    return {
      value,
      path: kind.case ?? '',
      set: (next) => bound.set({ ...bound.value, kind: { case: kind.case, value: next } as Rule['kind'] }),
    };
  }
  switch (kind.case) {
    case 'measure':
      return <MeasureFields bound={part(kind.value)} />;
    case 'freshness':
      return <FreshnessFields bound={part(kind.value)} />;
    case 'reference':
      return <ReferenceFields bound={part(kind.value)} />;
    case 'comparison':
      return <ComparisonFields bound={part(kind.value)} />;
    case 'schema':
      return <SchemaFields bound={part(kind.value)} />;
    case 'failedRows':
      return <FailedRowsFields bound={part(kind.value)} />;
    case 'groupBy':
      return <GroupByFields bound={part(kind.value)} />;
    case 'groupEvolution':
      return <GroupEvolutionFields bound={part(kind.value)} />;
    case 'funnel':
      return <FunnelFields bound={part(kind.value)} />;
    case undefined:
      return null;
  }
}

function takesFilter({ kind }: Rule) {
  if (kind.case === 'measure') return kind.value.metric?.type !== Rule_Metric_Type.QUERY;
  if (kind.case === 'failedRows') return kind.value.sql.case !== 'query';
  return ['freshness', 'reference', 'comparison', 'funnel'].includes(kind.case ?? '');
}

export function RuleFields({ bound }: { bound: Bound<Rule> }) {
  const { t } = useText();
  const rule = bound.value;
  const samples = orEmpty(at(bound, 'samples'), Rule_SamplesSchema);
  const { limit, columns, query } = samples.value;
  const hasRows = rule.kind.case === 'measure' || rule.kind.case === 'reference' || rule.kind.case === 'failedRows';
  return (
    <div className="fields">
      <KindFields bound={bound} />
      {(takesFilter(rule) || rule.filter) && (
        <Section title={t('rule.someRows')} open={!!rule.filter}>
          <SqlField label={t('rule.filter')} placeholder="order_date = '${ds}'" bound={at(bound, 'filter')} />
        </Section>
      )}
      {hasRows && (
        <Section title={t('rule.samples')} open={limit !== undefined || columns.length > 0 || !!query}>
          <NumberField isWhole label={t('rule.sampleLimit')} placeholder="100" bound={at(samples, 'limit')} />
          <ColumnsField
            label={t('rule.sampleColumns')}
            placeholder={t('rule.allColumns')}
            bound={at(samples, 'columns')}
          />
          <SqlField label={t('rule.sampleQuery')} bound={at(samples, 'query')} />
        </Section>
      )}
    </div>
  );
}
