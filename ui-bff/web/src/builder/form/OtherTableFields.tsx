import { use } from 'react';
import { DatasetService } from '@proto/dataset_pb';
import { Rule_Metric_Type, Rule_MetricSchema, type Rule_Comparison, type Rule_Reference } from '@proto/rule_pb';
import { useRead } from '@/api/queries';
import { DatasetPicker } from '@/datasets/DatasetPicker';
import { useText } from '@/i18n/translate';
import { at, orEmpty, type Bound } from './bound';
import { RuleContext } from './context';
import { joinDatasetName, splitDatasetName } from './datasetName';
import { ColumnsField, Field, FlagField, NumberField } from './fields';
import { lateness, MetricFields } from './MetricFields';
import { AllowanceFields } from './ThresholdFields';

type Other = Pick<Rule_Comparison, 'otherDb' | 'otherTable' | 'otherColumns'> & { otherSource?: string };

/** The other table and its columns. A source or db that is this table's own is left out of the rule. */
function OtherTable<T extends Other>({ bound, hasColumns }: { bound: Bound<T>; hasColumns: boolean }) {
  const { t } = useText();
  const context = use(RuleContext);
  const { dataSourceName = '', dbName = '' } = context.dataset ?? {};
  const { otherSource, otherDb, otherTable } = bound.value;
  const crossesSources = otherSource !== undefined;
  const datasetName = otherTable && joinDatasetName(otherSource || dataSourceName, otherDb || dbName, otherTable);
  const other = useRead(
    DatasetService.method.getDataset,
    { datasetName },
    { enabled: !!datasetName, allowMissing: true },
  ).data;

  function choose(name: string) {
    const [source = '', db = '', table = ''] = splitDatasetName(name);
    const isHere = source === dataSourceName;
    const place = { otherDb: isHere && db === dbName ? '' : db, otherTable: table, otherColumns: [] };
    bound.set({ ...bound.value, ...place, ...(crossesSources && { otherSource: isHere ? '' : source }) });
  }

  return (
    <>
      <Field label={t('rule.otherTable')} path={`${bound.path}.otherTable`}>
        {(control) => (
          <DatasetPicker<string>
            {...control}
            source={crossesSources ? '' : dataSourceName}
            value={datasetName || undefined}
            onChange={choose}
          />
        )}
      </Field>
      {hasColumns && (
        <RuleContext value={{ ...context, dataset: other }}>
          <ColumnsField
            label={t('rule.otherColumns')}
            placeholder={crossesSources ? t('rule.sameNames') : ''}
            bound={at(bound, 'otherColumns')}
          />
        </RuleContext>
      )}
    </>
  );
}

export function ReferenceFields({ bound }: { bound: Bound<Rule_Reference> }) {
  const { t } = useText();
  return (
    <>
      <div className="whole">
        <ColumnsField label={t('rule.columns')} bound={at(bound, 'columns')} />
      </div>
      <OtherTable bound={bound} hasColumns />
      <FlagField label={t('rule.mustNotExist')} bound={at(bound, 'mustNotExist')} />
      <AllowanceFields bound={at(bound, 'threshold')} />
    </>
  );
}

export function ComparisonFields({ bound }: { bound: Bound<Rule_Comparison> }) {
  const { t } = useText();
  const metric = orEmpty(at(bound, 'metric'), Rule_MetricSchema);
  const tolerance = at(bound, 'tolerance');
  const hasColumns = ![Rule_Metric_Type.ROW_COUNT, Rule_Metric_Type.EXPRESSION].includes(metric.value.type);
  return (
    <MetricFields bound={metric} except={[Rule_Metric_Type.QUERY, Rule_Metric_Type.FRESHNESS, ...lateness]}>
      <OtherTable bound={bound} hasColumns={hasColumns} />
      <NumberField label={t('rule.tolerance')} bound={{ ...tolerance, set: (amount) => tolerance.set(amount ?? 0) }} />
      <FlagField label={t('rule.tolerancePercent')} bound={at(bound, 'tolerancePercent')} />
    </MetricFields>
  );
}
