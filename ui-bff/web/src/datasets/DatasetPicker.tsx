import { Select, type SelectProps } from 'antd';
import { useState } from 'react';
import { DatasetService } from '@proto/dataset_pb';
import { useRead } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { useListState } from '@/lists/useListState';
import { useDebounced } from '@/widgets/useDebounced';

/** Picks datasets by name. There may be thousands, so the master does the searching. */
export function DatasetPicker<Value>({
  except,
  source,
  ...props
}: SelectProps<Value> & { except?: string; source?: string }) {
  const { t } = useText();
  const [typed, setTyped] = useState('');
  const [isOpen, setOpen] = useState(false);
  const input = { search: useDebounced(typed), dataSourceName: source, pageSize: 50, omitColumns: true };
  const query = useRead(DatasetService.method.listDatasets, input, { enabled: isOpen, keepPrevious: true });
  const names = query.data?.datasets.map(({ datasetName }) => datasetName) ?? [];
  return (
    <Select<Value>
      showSearch={{ filterOption: false, onSearch: setTyped }}
      placeholder={t('dataset.search')}
      popupMatchSelectWidth={false}
      loading={query.isFetching}
      options={names.filter((name) => name !== except).map((value) => ({ value }))}
      onOpenChange={setOpen}
      {...props}
    />
  );
}

export function DatasetFilter() {
  const { t } = useText();
  const list = useListState();
  return (
    <DatasetPicker<string | undefined>
      allowClear
      style={{ minWidth: 220 }}
      aria-label={t('field.dataset')}
      placeholder={t('field.dataset')}
      value={list.get('dataset') || undefined}
      onChange={(name) => list.set('dataset', name)}
    />
  );
}
