import { SearchOutlined } from '@ant-design/icons';
import { Input, Select } from 'antd';
import { useEffect, useRef, useState } from 'react';
import { useListState } from './useListState';

export function SearchFilter({ name, label }: { name: string; label: string }) {
  const list = useListState();
  // Typing runs ahead of the address, which catches up after a pause.
  const [typed, setTyped] = useState<string>();
  const timer = useRef<number>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);
  function type(text: string) {
    setTyped(text);
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => list.set(name, text.trim()), 250);
  }
  return (
    <Input
      type="search"
      style={{ width: 220 }}
      prefix={<SearchOutlined aria-hidden />}
      aria-label={label}
      placeholder={label}
      maxLength={200}
      value={typed ?? list.get(name)}
      onChange={(event) => type(event.target.value)}
      onBlur={() => setTyped(undefined)}
    />
  );
}

interface Props<Value> {
  name: string;
  label: string;
  options: { value: Value; label: string }[];
  multiple?: boolean;
}

export function ChoiceFilter({ name, label, options, multiple }: Props<string>) {
  const list = useListState();
  const value = list.get(name);
  return (
    <Select<string | string[] | undefined>
      allowClear
      style={{ minWidth: 160 }}
      popupMatchSelectWidth={false}
      showSearch={{ optionFilterProp: 'label' }}
      mode={multiple ? 'multiple' : undefined}
      aria-label={label}
      placeholder={label}
      options={options}
      value={value ? (multiple ? value.split(',') : value) : undefined}
      onChange={(chosen) => list.set(name, Array.isArray(chosen) ? chosen.join(',') : chosen)}
    />
  );
}

/** Chooses among an enum's values, which the address shows by name. */
export function EnumFilter({ type, options, ...props }: Props<number> & { type: Record<number, string> }) {
  return (
    <ChoiceFilter
      {...props}
      options={options.map(({ value, label }) => ({ value: type[value]?.toLowerCase() ?? '', label }))}
    />
  );
}
