import { Link } from 'react-router';
import { DataSourceService, type DataSource } from '@proto/data_source_pb';
import { call, useRead } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { List } from '@/lists/List';
import { useListState } from '@/lists/useListState';
import { useUser } from '@/session/session';
import { paths } from '@/shell/paths';
import { ActionButton } from '@/widgets/ActionButton';
import { Badge } from '@/widgets/Badge';
import { Blank } from '@/widgets/Blank';
import { LinkButton } from '@/widgets/LinkButton';
import { Page } from '@/widgets/Page';
import { Ago } from '@/widgets/Time';
import { productName, productOf } from './sourceValues';

function LastScan({ source }: { source: DataSource }) {
  const { t } = useText();
  if (source.isActive === false) return <Badge tone="muted">{t('source.inactive')}</Badge>;
  if (!source.lastScanTime && !source.lastScanError) return <Badge tone="accent">{t('source.notScanned')}</Badge>;
  return (
    <>
      <Badge tone={source.lastScanError ? 'fail' : 'pass'}>
        <Ago value={source.lastScanTime} />
      </Badge>
      <p className="small wrap">{source.lastScanError}</p>
    </>
  );
}

export default function SourcesPage() {
  const text = useText();
  const { t } = text;
  const { isAdmin, canEdit, canEditIn } = useUser();
  const query = useRead(DataSourceService.method.listDataSources, useListState().numbered, {
    poll: 5000,
    keepPrevious: true,
  });

  async function scan(name: string) {
    const source = await call(DataSourceService.method.scanDataSource, { name });
    return source.lastScanError ? undefined : t('source.scanned', { count: source.datasetCount });
  }

  const add = isAdmin && (
    <LinkButton type="primary" to="/sources/new">
      {t('source.add')}
    </LinkButton>
  );
  return (
    <Page title={t('nav.sources')} actions={add}>
      <List
        query={query}
        rows={(reply) => reply.dataSources}
        empty={<Blank title={t('source.none')} hint={t('start.sourceHint')} />}
        columns={[
          {
            title: t('field.name'),
            render: ({ name, host, port, workerLabels }) => (
              <>
                <Link className="name" to={paths.datasetsOf(name)}>
                  {name}
                </Link>
                <span className="muted small">{`${host}:${port}`}</span>
                {workerLabels.length > 0 && (
                  <p className="muted small">{t('source.onWorkers', { labels: workerLabels.join(', ') })}</p>
                )}
              </>
            ),
          },
          { title: t('source.engine'), render: (source) => productName(text, productOf(source)) },
          { title: t('nav.datasets'), render: ({ datasetCount }) => t('dataset.count', { count: datasetCount }) },
          { title: t('source.lastScan'), render: (source) => <LastScan source={source} /> },
          canEdit && {
            title: t('field.actions'),
            isActions: true,
            render: ({ name, isActive }) => (
              <>
                <ActionButton size="small" disabled={isActive === false || !canEditIn(name)} action={() => scan(name)}>
                  {t('source.scan')}
                </ActionButton>
                {isAdmin && (
                  <LinkButton size="small" to={paths.source(name)}>
                    {t('action.edit')}
                  </LinkButton>
                )}
              </>
            ),
          },
        ]}
      />
    </Page>
  );
}
