import { InputNumber, Select } from 'antd';
import { useState } from 'react';
import { Column_Kind } from '@proto/dataset_pb';
import type { Rule_Freshness } from '@proto/rule_pb';
import { useText } from '@/i18n/translate';
import { at, type Bound } from './bound';
import { ChoiceField, ColumnField, Field } from './fields';

const units = [
  ['days', 86_400],
  ['hours', 3600],
  ['minutes', 60],
  ['seconds', 1],
] as const;
const LONGEST = 2 ** 31 - 1;

function AgeField({ label, bound: { value, set, path } }: { label: string; bound: Bound<number | undefined> }) {
  const { t } = useText();
  const [chosen, setChosen] = useState<number>();
  const fits = (length: number) => (value ?? 0) % length === 0;
  const unit = chosen && fits(chosen) ? chosen : (units.find(([, length]) => fits(length))?.[1] ?? 1);
  const amount = value === undefined ? null : value / unit;
  function change(count: number | null, length: number) {
    setChosen(length);
    set(count === null ? undefined : Math.min(LONGEST, Math.round(count * length)));
  }
  return (
    <Field label={label} path={path}>
      {(control) => (
        <div className="row end">
          <InputNumber
            {...control}
            controls={false}
            min={0}
            precision={0}
            placeholder={t('rule.never')}
            value={amount}
            onChange={(count) => change(count, unit)}
          />
          <Select
            aria-label={`${label}: ${t('rule.unit')}`}
            value={unit}
            options={units.map(([name, length]) => ({ value: length, label: t(`rule.${name}`) }))}
            onChange={(length) => change(amount, length)}
          />
        </div>
      )}
    </Field>
  );
}

export function FreshnessFields({ bound }: { bound: Bound<Rule_Freshness> }) {
  const { t } = useText();
  return (
    <>
      <ColumnField
        label={t('field.column')}
        bound={at(bound, 'column')}
        suit={({ kind }) => kind === Column_Kind.TIMESTAMP || kind === Column_Kind.DATE}
      />
      <ChoiceField
        label={t('rule.measuredAt')}
        bound={at(bound, 'variable')}
        options={[
          { value: '', label: t('rule.atRun') },
          { value: 'data_interval_end', label: t('rule.atIntervalEnd') },
          { value: 'data_interval_start', label: t('rule.atIntervalStart') },
        ]}
      />
      <AgeField label={t('rule.warnAfter')} bound={at(bound, 'warnAfterSeconds')} />
      <AgeField label={t('rule.failAfter')} bound={at(bound, 'failAfterSeconds')} />
    </>
  );
}
