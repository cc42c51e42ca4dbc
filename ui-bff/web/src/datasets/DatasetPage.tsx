import { Alert, Button } from 'antd';
import { useState } from 'react';
import { NavLink, useParams } from 'react-router';
import { DatasetService, type Dataset } from '@proto/dataset_pb';
import { useRead } from '@/api/queries';
import { DatasetFlow } from '@/flow/DatasetFlow';
import { useText } from '@/i18n/translate';
import { DatasetPartitions } from '@/partitions/DatasetPartitions';
import { Columns } from '@/profile/Columns';
import { Suggestions } from '@/profile/Suggestions';
import { ResultList } from '@/results/ResultList';
import { BackfillDialog } from '@/runs/BackfillDialog';
import { RunButton } from '@/runs/RunButton';
import { describeSchedule } from '@/schedule/presets';
import { ScheduleDialog } from '@/schedule/ScheduleDialog';
import { HolidaysButton } from '@/series/HolidaysButton';
import { useUser } from '@/session/session';
import { paths } from '@/shell/paths';
import { Facts } from '@/widgets/Facts';
import { LinkButton } from '@/widgets/LinkButton';
import { Loaded } from '@/widgets/Loaded';
import { Page } from '@/widgets/Page';
import { Panel } from '@/widgets/Panel';
import { StateCounts, totalOf } from '@/widgets/StateCounts';
import { Ago } from '@/widgets/Time';
import { ActiveSwitch } from './ActiveSwitch';
import { DatasetChecks } from './DatasetChecks';

const tabs = [
  ['', 'nav.checks'],
  ['partitions', 'dataset.partitions'],
  ['flow', 'dataset.flow'],
  ['columns', 'dataset.columns'],
  ['suggestions', 'dataset.suggestions'],
  ['history', 'field.history'],
] as const;

function Summary({ dataset }: { dataset: Dataset }) {
  const text = useText();
  const { t } = text;
  const monitoring = (
    <span className="row">
      <ActiveSwitch dataset={dataset} />
      {t(dataset.isActive ? 'dataset.on' : 'dataset.off')}
    </span>
  );
  return (
    <Panel>
      <Facts
        items={[
          [t('nav.checks'), <StateCounts counts={dataset.checkStates} />],
          [t('dataset.monitoring'), monitoring],
          [t('field.schedule'), `${describeSchedule(text, dataset.scheduleInterval)} (${dataset.timeZone || 'UTC'})`],
          [t('field.lastRun'), <Ago value={dataset.lastRunTime} />],
          [t('dataset.nextRun'), <Ago value={dataset.nextRunTime} />],
        ]}
      />
    </Panel>
  );
}

function Tab({ dataset, tab }: { dataset: Dataset; tab: string }) {
  switch (tab) {
    case 'partitions':
      return <DatasetPartitions dataset={dataset} />;
    case 'flow':
      return <DatasetFlow dataset={dataset} />;
    case 'columns':
      return <Columns dataset={dataset} />;
    case 'suggestions':
      return <Suggestions datasetName={dataset.datasetName} />;
    case 'history':
      return <ResultList datasetName={dataset.datasetName} />;
    default:
      return <DatasetChecks dataset={dataset} />;
  }
}

export default function DatasetPage() {
  const { t } = useText();
  const { name = '', tab = '' } = useParams();
  const canEdit = useUser().canEditIn(name);
  const [dialog, setDialog] = useState<'schedule' | 'backfill'>();
  const query = useRead(DatasetService.method.getDataset, { datasetName: name }, { poll: 15_000 });
  const hasChecks = totalOf(query.data?.checkStates) > 0;
  const close = () => setDialog(undefined);

  const trail: [string, string][] = [[t('nav.datasets'), '/datasets']];
  if (query.data)
    trail.push([`${query.data.dataSourceName} / ${query.data.dbName}`, paths.datasetsOf(query.data.dataSourceName)]);
  const actions = canEdit && query.data && (
    <>
      <Button onClick={() => setDialog('schedule')}>{t('dataset.setSchedule')}</Button>
      <HolidaysButton datasetName={name} />
      <Button disabled={!hasChecks} onClick={() => setDialog('backfill')}>
        {t('run.backfill')}
      </Button>
      <RunButton key={name} datasetName={name} disabled={!hasChecks} />
      <LinkButton type="primary" to={paths.newCheck(name)}>
        {t('check.new')}
      </LinkButton>
    </>
  );

  return (
    <Page title={query.data?.tableName ?? name} trail={trail} actions={actions}>
      <Loaded query={query}>
        {(dataset) => (
          <>
            {dataset.isMissing && <Alert type="error" showIcon title={t('dataset.missingHint')} />}
            <Summary dataset={dataset} />
            <nav className="tabs" aria-label={t('field.dataset')}>
              {tabs.map(([path, key]) => (
                <NavLink
                  key={path}
                  end
                  preventScrollReset
                  to={paths.dataset(name, path)}
                  className={() => (tab === path ? 'active' : '')}
                >
                  {t(key)}
                </NavLink>
              ))}
            </nav>
            <Tab dataset={dataset} tab={tab} />
            {dialog === 'schedule' && <ScheduleDialog datasets={[dataset]} onClose={close} />}
            {dialog === 'backfill' && <BackfillDialog datasetName={name} onClose={close} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
