import { InputNumber, Select } from 'antd';
import { useState } from 'react';
import { useText } from '@/i18n/translate';

const units = [
  ['days', 86_400],
  ['hours', 3600],
  ['minutes', 60],
  ['seconds', 1],
] as const;
const LONGEST = 2 ** 31 - 1;

interface Props {
  id?: string;
  /** Names the choice of unit for screen readers. */
  label: string;
  placeholder?: string;
  /** The unit's length in seconds while there is no value. */
  usualUnit?: number;
  isSigned?: boolean;
  /** In seconds. */
  value?: number;
  onChange?: (seconds: number | undefined) => void;
}

export function DurationInput({ label, usualUnit = 86_400, isSigned, value, onChange, ...control }: Props) {
  const { t } = useText();
  const [chosen, setChosen] = useState<number>();
  const fits = (length: number) => (value ?? 0) % length === 0;
  const largest = value ? (units.find(([, length]) => fits(length))?.[1] ?? 1) : usualUnit;
  const unit = chosen && fits(chosen) ? chosen : largest;
  const amount = value === undefined ? null : value / unit;
  function change(count: number | null, length: number) {
    setChosen(length);
    onChange?.(count === null ? undefined : Math.min(LONGEST, Math.round(count * length)));
  }
  return (
    <div className="duration">
      <InputNumber
        {...control}
        controls={false}
        min={isSigned ? undefined : 0}
        precision={0}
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
  );
}
