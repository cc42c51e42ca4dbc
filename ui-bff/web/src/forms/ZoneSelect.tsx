import { Select, type SelectProps } from 'antd';

export const browserZone = Intl.DateTimeFormat().resolvedOptions().timeZone;

const zones = [...new Set(['UTC', ...Intl.supportedValuesOf('timeZone')])].map((value) => ({ value }));

export function ZoneSelect(props: SelectProps<string>) {
  return <Select showSearch options={zones} {...props} />;
}
