import { AutoComplete, Checkbox, Input, InputNumber, Select } from 'antd';
import { use, useId, type ReactNode } from 'react';
import type { Column } from '@proto/dataset_pb';
import { columnSelect } from '@/datasets/columnSelect';
import { DurationInput } from '@/forms/DurationInput';
import { ListInput } from '@/forms/ListInput';
import { describeProblem } from '@/i18n/problems';
import { useText } from '@/i18n/translate';
import { formPath, type Bound } from './bound';
import { RuleContext } from './context';

interface Props<T> {
  label: string;
  bound: Bound<T>;
  placeholder?: string;
}

interface Control {
  id: string;
  status?: 'error';
  'aria-describedby'?: string;
}

export function Field({
  label,
  path,
  wide,
  children,
}: {
  label: string;
  path: string;
  wide?: boolean;
  children: (control: Control) => ReactNode;
}) {
  const id = useId();
  const text = useText();
  const problems = use(RuleContext).problems.filter(({ field }) => formPath(field) === path);
  return (
    <div className={wide ? 'field whole' : 'field'}>
      <label htmlFor={id}>{label}</label>
      {children(problems.length ? { id, status: 'error', 'aria-describedby': `${id}-problem` } : { id })}
      <p id={`${id}-problem`} className="problem">
        {problems.map((problem) => describeProblem(text, problem)).join('\n')}
      </p>
    </div>
  );
}

export function TextField({
  label,
  bound: { value, set, path },
  placeholder,
  choices,
}: Props<string> & { choices?: string[] }) {
  return (
    <Field label={label} path={path}>
      {(control) =>
        choices ? (
          <AutoComplete
            {...control}
            value={value}
            placeholder={placeholder}
            options={choices.map((choice) => ({ value: choice }))}
            onChange={set}
          />
        ) : (
          <Input {...control} value={value} placeholder={placeholder} onChange={(event) => set(event.target.value)} />
        )
      }
    </Field>
  );
}

export function SqlField({ label, bound: { value, set, path }, placeholder }: Props<string>) {
  return (
    <Field wide label={label} path={path}>
      {(control) => (
        <Input.TextArea
          {...control}
          className="source-text"
          spellCheck={false}
          autoSize={{ minRows: 2 }}
          value={value}
          placeholder={placeholder}
          onChange={(event) => set(event.target.value)}
        />
      )}
    </Field>
  );
}

const wholeNumber = { precision: 0, min: 0, max: 2 ** 31 - 1 };

export function NumberField({
  label,
  bound: { value, set, path },
  placeholder,
  isWhole,
}: Props<number | undefined> & { isWhole?: boolean }) {
  return (
    <Field label={label} path={path}>
      {(control) => (
        <InputNumber
          {...control}
          {...(isWhole && wholeNumber)}
          controls={false}
          value={value ?? null}
          placeholder={placeholder}
          onChange={(number) => set(number ?? undefined)}
        />
      )}
    </Field>
  );
}

export function ChoiceField<T extends string | number>({
  label,
  bound,
  options,
  wide,
}: Props<T> & { options: { value: T; label: string }[]; wide?: boolean }) {
  return (
    <Field wide={wide} label={label} path={bound.path}>
      {(control) => (
        <Select<T>
          {...control}
          showSearch={{ optionFilterProp: 'label' }}
          popupMatchSelectWidth={false}
          value={bound.value}
          options={options}
          onChange={bound.set}
        />
      )}
    </Field>
  );
}

export function ChoicesField<T extends number>({
  label,
  bound,
  options,
}: Props<T[]> & { options: { value: T; label: string }[] }) {
  return (
    <div className="whole">
      <p style={{ marginBottom: 4 }}>{label}</p>
      <Checkbox.Group<T> aria-label={label} value={bound.value} options={options} onChange={bound.set} />
    </div>
  );
}

/** In seconds. */
export function DurationField({ bound, ...props }: Props<number | undefined> & { usualUnit?: number }) {
  return (
    <Field label={props.label} path={bound.path}>
      {(control) => <DurationInput {...control} {...props} value={bound.value} onChange={bound.set} />}
    </Field>
  );
}

export function FlagField({ label, bound: { value, set } }: Props<boolean>) {
  return (
    <Checkbox className="whole" checked={value} onChange={(event) => set(event.target.checked)}>
      {label}
    </Checkbox>
  );
}

export function WordsField({
  label,
  bound: { value, set, path },
  placeholder,
  choices,
}: Props<string[]> & { choices?: string[] }) {
  const { t } = useText();
  return (
    <Field wide label={label} path={path}>
      {(control) => (
        <ListInput
          {...control}
          tokenSeparators={['\n']}
          choices={choices}
          value={value}
          placeholder={placeholder ?? t('rule.listHint')}
          onChange={set}
        />
      )}
    </Field>
  );
}

/** Columns that `suit` the rule are listed first. */
export function ColumnField({
  label,
  bound,
  suit = () => true,
}: Props<string> & { suit?: (column: Column) => boolean }) {
  const columns = (use(RuleContext).dataset?.columns ?? []).toSorted((a, b) => Number(suit(b)) - Number(suit(a)));
  return (
    <Field label={label} path={bound.path}>
      {(control) => (
        <Select {...control} {...columnSelect(columns)} value={bound.value || undefined} onChange={bound.set} />
      )}
    </Field>
  );
}

export function ColumnsField({ label, bound, placeholder }: Props<string[]>) {
  const columns = use(RuleContext).dataset?.columns ?? [];
  return (
    <Field label={label} path={bound.path}>
      {(control) => (
        <Select
          {...control}
          {...columnSelect(columns)}
          mode="multiple"
          placeholder={placeholder}
          value={bound.value}
          onChange={bound.set}
        />
      )}
    </Field>
  );
}
