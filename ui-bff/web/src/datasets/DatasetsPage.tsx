import { Button, Checkbox } from 'antd';
import { useState } from 'react';
import { Link } from 'react-router';
import { DatasetService, type Dataset } from '@proto/dataset_pb';
import { useRead } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { ChoiceFilter, SearchFilter } from '@/lists/Filters';
import { List } from '@/lists/List';
import { useListState } from '@/lists/useListState';
import { describeSchedule } from '@/schedule/presets';
import { ScheduleDialog } from '@/schedule/ScheduleDialog';
import { useUser } from '@/session/session';
import { paths } from '@/shell/paths';
import { SourceFilter } from '@/sources/SourceFilter';
import { ActionButton } from '@/widgets/ActionButton';
import { Badge } from '@/widgets/Badge';
import { Blank } from '@/widgets/Blank';
import { LinkButton } from '@/widgets/LinkButton';
import { Page } from '@/widgets/Page';
import { StateCounts } from '@/widgets/StateCounts';
import { Ago } from '@/widgets/Time';
import { ActiveSwitch, setActive } from './ActiveSwitch';
import { ScanNotice } from './ScanNotice';

export default function DatasetsPage() {
  const text = useText();
  const { t } = text;
  const { canEdit } = useUser();
  const list = useListState();
  const [chosen, setChosen] = useState<Dataset[]>([]);
  const [isScheduling, setScheduling] = useState(false);
  const query = useRead(
    DatasetService.method.listDatasets,
    {
      ...list.numbered,
      search: list.get('search'),
      dataSourceName: list.get('source'),
      isActive: list.get('active') ? list.get('active') === 'on' : undefined,
      orderBy: list.get('order'),
      omitColumns: true,
    },
    // An empty list is most often waiting for a new source's first scan.
    { keepPrevious: true, poll: (reply) => (reply?.totalSize ? 15_000 : 1500) },
  );

  const shown = query.data?.datasets ?? [];
  const isChosen = ({ id }: Dataset) => chosen.some((dataset) => dataset.id === id);
  function chooser(datasets: Dataset[], label: string) {
    const others = chosen.filter(({ id }) => !datasets.some((dataset) => dataset.id === id));
    const hasAll = datasets.every(isChosen);
    return (
      <Checkbox
        aria-label={label}
        checked={hasAll}
        indeterminate={!hasAll && datasets.some(isChosen)}
        onChange={() => setChosen(hasAll ? others : [...others, ...datasets])}
      />
    );
  }

  return (
    <Page title={t('nav.datasets')} subtitle={t('dataset.listHint')}>
      <div className="row spread">
        <div className="row">
          <SearchFilter name="search" label={t('dataset.search')} />
          <SourceFilter />
          <ChoiceFilter
            name="active"
            label={t('dataset.monitoring')}
            options={(['on', 'off'] as const).map((value) => ({ value, label: t(`dataset.${value}`) }))}
          />
        </div>
        {chosen.length > 0 && (
          <div className="row">
            <span className="muted">{t('list.chosen', { count: chosen.length })}</span>
            <ActionButton action={() => setActive(chosen, true)}>{t('dataset.switchOn')}</ActionButton>
            <ActionButton action={() => setActive(chosen, false)}>{t('dataset.switchOff')}</ActionButton>
            <Button onClick={() => setScheduling(true)}>{t('dataset.setSchedule')}</Button>
            <Button type="text" onClick={() => setChosen([])}>
              {t('list.clear')}
            </Button>
          </div>
        )}
      </div>
      {list.get('source') && <ScanNotice sourceName={list.get('source')} />}
      <List
        query={query}
        rows={(reply) => reply.datasets}
        empty={
          <Blank title={t('dataset.none')} hint={t('dataset.noneHint')}>
            <LinkButton to="/sources">{t('nav.sources')}</LinkButton>
          </Blank>
        }
        columns={[
          canEdit && {
            title: t('list.chooseAll'),
            width: 40,
            heading: chooser(shown, t('list.chooseAll')),
            render: (dataset) => chooser([dataset], t('list.choose', { name: dataset.datasetName })),
          },
          {
            title: t('field.dataset'),
            order: 'dataset_name',
            render: (dataset) => (
              <>
                <Link className="name" to={paths.dataset(dataset.datasetName)}>
                  {dataset.tableName}
                </Link>
                <span className="muted small wrap">{`${dataset.dataSourceName} / ${dataset.dbName} `}</span>
                {dataset.isMissing && <Badge tone="error">{t('dataset.missing')}</Badge>}
              </>
            ),
          },
          { title: t('nav.checks'), render: ({ checkStates }) => <StateCounts counts={checkStates} /> },
          { title: t('field.lastRun'), render: ({ lastRunTime }) => <Ago value={lastRunTime} /> },
          { title: t('field.schedule'), render: ({ scheduleInterval }) => describeSchedule(text, scheduleInterval) },
          {
            title: t('dataset.nextRun'),
            order: 'next_run_time',
            render: ({ nextRunTime }) => <Ago value={nextRunTime} />,
          },
          {
            title: t('dataset.monitoring'),
            order: 'is_active',
            render: (dataset) => <ActiveSwitch dataset={dataset} />,
          },
        ]}
      />
      {isScheduling && <ScheduleDialog datasets={chosen} onClose={() => setScheduling(false)} />}
    </Page>
  );
}
