import { CloseOutlined, PlusOutlined } from '@ant-design/icons';
import { AutoComplete, Button, Checkbox, Input, InputNumber, Select } from 'antd';
import { use, useId, type ReactNode } from 'react';
import type { Column } from '@proto/dataset_pb';
import { ListInput } from '@/forms/ListInput';
import { describeProblem } from '@/i18n/problems';
import { useText } from '@/i18n/translate';
import { formPath, item, type Bound } from './bound';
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

export const wholeNumber = { precision: 0, min: 0, max: 2 ** 31 - 1 };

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
}: Props<T> & { options: { value: T; label: string }[] }) {
  return (
    <Field label={label} path={bound.path}>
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

function columnSelect(columns: Column[]) {
  return {
    showSearch: true,
    options: columns.map(({ name, dataType }) => ({ value: name, dataType })),
    optionRender: ({ data }: { data: { value: string; dataType: string } }) => (
      <span className="row spread">
        <span>{data.value}</span>
        <code className="muted">{data.dataType}</code>
      </span>
    ),
  };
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

/** A list of small forms. `label` is that of the button that adds one. */
export function Repeated<T>({
  label,
  bound,
  blank,
  children,
}: Props<T[]> & { blank: T; children: (entry: Bound<T>) => ReactNode }) {
  const { t } = useText();
  return (
    <>
      {bound.value.map((value, index) => (
        <div key={index} className="entry whole">
          <div className="fields">{children(item(bound, value, index))}</div>
          <Button
            type="text"
            size="small"
            aria-label={t('action.remove')}
            icon={<CloseOutlined aria-hidden />}
            onClick={() => bound.set(bound.value.toSpliced(index, 1))}
          />
        </div>
      ))}
      <div className="whole">
        <Button
          size="small"
          type="dashed"
          icon={<PlusOutlined aria-hidden />}
          onClick={() => bound.set([...bound.value, blank])}
        >
          {label}
        </Button>
      </div>
    </>
  );
}
