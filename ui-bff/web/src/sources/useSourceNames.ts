import { DataSourceService } from '@proto/data_source_pb';
import { useRead } from '@/api/queries';

export function useSourceNames(): string[] {
  const query = useRead(DataSourceService.method.listDataSources, { pageSize: 1000 });
  return query.data?.dataSources.map(({ name }) => name) ?? [];
}
