import { DataSource_Engine, DataSource_Tls, DataSource_Type, type DataSource } from '@proto/data_source_pb';

export type SourceValues = ReturnType<typeof toValues>;

export const engines: Record<DataSource_Engine, { type: DataSource_Type; port: number; hasCatalog?: boolean }> = {
  [DataSource_Engine.ENGINE_UNSPECIFIED]: { type: DataSource_Type.RDS, port: 0 },
  [DataSource_Engine.MYSQL]: { type: DataSource_Type.RDS, port: 3306 },
  [DataSource_Engine.POSTGRES]: { type: DataSource_Type.RDS, port: 5432, hasCatalog: true },
  [DataSource_Engine.TRINO]: { type: DataSource_Type.DATALAKE, port: 8080, hasCatalog: true },
  [DataSource_Engine.STARROCKS]: { type: DataSource_Type.MPP, port: 9030 },
  [DataSource_Engine.DORIS]: { type: DataSource_Type.MPP, port: 9030 },
};

export function toValues(source?: DataSource) {
  return {
    name: source?.name ?? '',
    engine: source?.engine ?? DataSource_Engine.MYSQL,
    type: source?.type,
    host: source?.host ?? '',
    port: source?.port ?? null,
    user: source?.user ?? '',
    password: '',
    catalog: source?.catalog ?? '',
    dbName: source?.dbName ?? '',
    includeDbList: source?.includeDbList ?? [],
    excludeDbList: source?.excludeDbList ?? [],
    tls: source?.tls || DataSource_Tls.PREFERRED,
    caCert: source?.caCert ?? '',
    maxConcurrency: source?.maxConcurrency ?? null,
    queryTimeout: source?.queryTimeout ? Number(source.queryTimeout.seconds) : null,
    scheduleInterval: source?.scheduleInterval || '@daily',
    isActive: source?.isActive ?? true,
    collectSamples: source?.collectSamples ?? true,
  };
}

/** `{type}_{catalog}`, from what has been typed so far. */
export function suggestName(values: SourceValues): string {
  const type = DataSource_Type[values.type ?? engines[values.engine].type];
  const subject =
    values.catalog || values.dbName || values.includeDbList[0] || DataSource_Engine[values.engine].toLowerCase();
  return `${type.toLowerCase()}_${subject.trim().replace(/[^\p{L}\p{N}_-]+/gu, '_')}`;
}

export function fromValues(values: SourceValues, saved?: DataSource) {
  return {
    ...values,
    name: values.name.trim() || suggestName(values),
    host: values.host.trim(),
    port: values.port ?? 0,
    // Left out, the stored password is kept.
    password: saved && !values.password ? undefined : values.password,
    maxConcurrency: values.maxConcurrency ?? 0,
    queryTimeout: values.queryTimeout === null ? undefined : { seconds: BigInt(values.queryTimeout) },
    etag: saved?.etag,
  };
}
