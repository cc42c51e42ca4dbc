import { DataSourceService } from '@proto/data_source_pb';
import { useRead } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { ChoiceFilter } from '@/lists/Filters';

export function useSourceNames(): string[] {
  const query = useRead(DataSourceService.method.listDataSources, { pageSize: 1000 });
  return query.data?.dataSources.map(({ name }) => name) ?? [];
}

export function SourceFilter() {
  const { t } = useText();
  const options = useSourceNames().map((name) => ({ value: name, label: name }));
  return <ChoiceFilter name="source" label={t('field.source')} options={options} />;
}
