import { Select, type SelectProps } from 'antd';

/** A list of words: typed, pasted with commas, or picked from `choices`. */
export function ListInput({ choices = [], ...props }: SelectProps<string[]> & { choices?: string[] }) {
  return (
    <Select
      mode="tags"
      tokenSeparators={[',', '，', '\n']}
      options={choices.map((value) => ({ value }))}
      notFoundContent={null}
      suffix={choices.length ? undefined : null}
      {...props}
    />
  );
}
