import type { SelectProps } from 'antd';
import { readDates } from './dates';
import { ListInput } from './ListInput';

type Props = Omit<SelectProps<string[]>, 'onChange'> & { onChange?: (dates: string[]) => void };

/** Days, typed or pasted one by one or as ranges. */
export function DatesInput({ onChange, ...props }: Props) {
  return (
    <ListInput
      placeholder="2026-05-01, 2026-10-01..2026-10-07"
      {...props}
      onChange={(words) => onChange?.([...new Set(words.flatMap(readDates))].toSorted())}
    />
  );
}
