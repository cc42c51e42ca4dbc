import { Alert } from 'antd';
import { DataSourceService, type DataSource } from '@proto/data_source_pb';
import { useRead } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { LinkButton } from '@/widgets/LinkButton';

function isWaiting(source: DataSource | undefined) {
  return source?.isActive === true && !source.lastScanTime && !source.lastScanError;
}

/** Says why a source's tables are not all here: its first scan is under way, or its last one failed. */
export function ScanNotice({ sourceName }: { sourceName: string }) {
  const { t } = useText();
  const { data: source } = useRead(
    DataSourceService.method.getDataSource,
    { name: sourceName },
    { allowMissing: true, poll: (reply) => isWaiting(reply) && 1000 },
  );
  if (isWaiting(source)) return <Alert type="info" showIcon title={t('source.scanning')} />;
  if (!source?.lastScanError) return null;
  return (
    <Alert
      type="error"
      showIcon
      title={t('source.scanFailed')}
      description={source.lastScanError}
      action={<LinkButton to="/sources">{t('nav.sources')}</LinkButton>}
    />
  );
}
