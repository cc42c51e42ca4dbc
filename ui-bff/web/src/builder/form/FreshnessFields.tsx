import type { Rule_Freshness } from '@proto/rule_pb';
import { holdsTime } from '@/datasets/columnSelect';
import { useText } from '@/i18n/translate';
import { at, type Bound } from './bound';
import { ChoiceField, ColumnField, DurationField } from './fields';

export function MeasuredAtField({ bound }: { bound: Bound<string> }) {
  const { t } = useText();
  return (
    <ChoiceField
      label={t('rule.measuredAt')}
      bound={bound}
      options={[
        { value: '', label: t('rule.atRun') },
        { value: 'data_interval_end', label: t('rule.atIntervalEnd') },
        { value: 'data_interval_start', label: t('rule.atIntervalStart') },
      ]}
    />
  );
}

export function FreshnessFields({ bound }: { bound: Bound<Rule_Freshness> }) {
  const { t } = useText();
  return (
    <>
      <ColumnField label={t('field.column')} bound={at(bound, 'column')} suit={holdsTime} />
      <MeasuredAtField bound={at(bound, 'variable')} />
      <DurationField label={t('rule.warnAfter')} placeholder={t('rule.never')} bound={at(bound, 'warnAfterSeconds')} />
      <DurationField label={t('rule.failAfter')} placeholder={t('rule.never')} bound={at(bound, 'failAfterSeconds')} />
    </>
  );
}
