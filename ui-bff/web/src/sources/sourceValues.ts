import { DataSource_Engine, DataSource_Tls, DataSource_Type, type DataSource } from '@proto/data_source_pb';
import type { Translator } from '@/i18n/translate';

export type SourceValues = ReturnType<typeof toValues>;

export const GREENPLUM = 'greenplum';

/** What people choose from. To the master, Greenplum is PostgreSQL of the type MPP. */
export type Product = DataSource_Engine | typeof GREENPLUM;

export const products: Record<
  Product,
  { type: DataSource_Type; port: number; catalog?: 'database' | 'lake' | 'external' }
> = {
  [DataSource_Engine.ENGINE_UNSPECIFIED]: { type: DataSource_Type.RDS, port: 0 },
  [DataSource_Engine.MYSQL]: { type: DataSource_Type.RDS, port: 3306 },
  [DataSource_Engine.POSTGRES]: { type: DataSource_Type.RDS, port: 5432, catalog: 'database' },
  [DataSource_Engine.TRINO]: { type: DataSource_Type.DATALAKE, port: 8080, catalog: 'lake' },
  [DataSource_Engine.STARROCKS]: { type: DataSource_Type.MPP, port: 9030, catalog: 'external' },
  [DataSource_Engine.DORIS]: { type: DataSource_Type.MPP, port: 9030, catalog: 'external' },
  [GREENPLUM]: { type: DataSource_Type.MPP, port: 5432, catalog: 'database' },
};

export function productOf({ engine, type }: DataSource): Product {
  return engine === DataSource_Engine.POSTGRES && type === DataSource_Type.MPP ? GREENPLUM : engine;
}

export function productName({ t, label }: Translator, product: Product): string {
  return product === GREENPLUM ? t('source.greenplum') : label('engine', DataSource_Engine, product);
}

export function toValues(source?: DataSource) {
  return {
    name: source?.name ?? '',
    engine: source ? productOf(source) : DataSource_Engine.MYSQL,
    host: source?.host ?? '',
    port: source?.port ?? null,
    user: source?.user ?? '',
    password: '',
    passwordIsToken: source?.passwordIsToken ?? false,
    workerLabels: source?.workerLabels ?? [],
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
  const type = DataSource_Type[products[values.engine].type];
  const product = values.engine === GREENPLUM ? GREENPLUM : DataSource_Engine[values.engine].toLowerCase();
  const subject = values.catalog || values.dbName || values.includeDbList[0] || product;
  return `${type.toLowerCase()}_${subject.trim().replace(/[^\p{L}\p{N}_-]+/gu, '_')}`;
}

export function fromValues(values: SourceValues, saved?: DataSource) {
  return {
    ...values,
    engine: values.engine === GREENPLUM ? DataSource_Engine.POSTGRES : values.engine,
    type: saved && productOf(saved) === values.engine ? saved.type : products[values.engine].type,
    passwordIsToken: values.passwordIsToken && values.engine === DataSource_Engine.TRINO,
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
