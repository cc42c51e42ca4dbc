import { Button } from 'antd';
import { useState, type ReactNode } from 'react';
import { DatasetService, Partitioning_Grain, type Dataset, type Partitioning } from '@proto/dataset_pb';
import { CalendarCell_Status as Status, PartitionService } from '@proto/partition_pb';
import { call, useRead } from '@/api/queries';
import { clockIn } from '@/i18n/clock';
import { useText } from '@/i18n/translate';
import { useListState } from '@/lists/useListState';
import { useUser } from '@/session/session';
import { ActionButton } from '@/widgets/ActionButton';
import { Blank } from '@/widgets/Blank';
import { Loaded } from '@/widgets/Loaded';
import { Panel } from '@/widgets/Panel';
import { Calendar, Legend, nameOf } from './Calendar';
import { pageOf, rangeOf } from './calendarRange';
import { PartitioningDialog } from './PartitioningDialog';
import { PartitionPanel } from './PartitionPanel';
import { SweepFacts } from './SweepFacts';

interface Props {
  dataset: Dataset;
  partitioning: Partitioning;
  actions: ReactNode;
}

function Partitions({ dataset: { datasetName, timeZone }, partitioning, actions }: Props) {
  const { t } = useText();
  const view = useListState();
  const isHourly = partitioning.grain === Partitioning_Grain.HOUR;
  const [openedAt] = useState(Date.now);
  const today = clockIn(timeZone)(openedAt).date;
  const [page, setPage] = useState(() => pageOf(today, isHourly, view.get('partition')));
  const { starts, fromDate, toDate } = rangeOf(today, isHourly, page);
  const query = useRead(
    PartitionService.method.getPartitionCalendar,
    { datasetName, fromDate, toDate },
    { poll: 5000, keepPrevious: true },
  );
  const cells = query.data?.cells ?? [];
  // Until someone chooses, it is the newest partition that needs a look.
  const chosen =
    cells.find((cell) => nameOf(cell) === view.get('partition')) ??
    cells.findLast(({ status }) => status === Status.FAILING || status === Status.MISSING) ??
    cells.findLast(({ status }) => status === Status.OK);
  return (
    <>
      <Panel title={t('partition.calendarIn', { zone: timeZone || 'UTC' })} actions={actions}>
        <Loaded query={query}>
          {(calendar) => (
            <div className="stack">
              <SweepFacts partitioning={partitioning} calendar={calendar} />
              <Calendar
                cells={cells}
                starts={starts}
                isHourly={isHourly}
                chosen={nameOf(chosen)}
                onChoose={(name) => view.set('partition', name)}
              />
              <div className="row spread">
                <Legend cells={cells} />
                <div className="row">
                  <Button size="small" onClick={() => setPage(page + 1)}>
                    {t('list.older')}
                  </Button>
                  <Button size="small" disabled={!page} onClick={() => setPage(page - 1)}>
                    {t('list.newer')}
                  </Button>
                </div>
              </div>
            </div>
          )}
        </Loaded>
      </Panel>
      {chosen && <PartitionPanel datasetName={datasetName} cell={chosen} />}
    </>
  );
}

export function DatasetPartitions({ dataset }: { dataset: Dataset }) {
  const { t } = useText();
  const { datasetName, partitioning } = dataset;
  const canEdit = useUser().canEditIn(datasetName);
  const [isEditing, setEditing] = useState(false);
  const stop = () =>
    call(DatasetService.method.updateDataset, { datasetName, dataset: {}, updateMask: { paths: ['partitioning'] } });
  const actions = canEdit && (
    <>
      <ActionButton size="small" type="text" confirm={t('partitioning.confirmStop')} action={stop}>
        {t('partitioning.stop')}
      </ActionButton>
      <Button size="small" onClick={() => setEditing(true)}>
        {t('partitioning.settings')}
      </Button>
    </>
  );
  return (
    <>
      {partitioning ? (
        <Partitions key={partitioning.grain} dataset={dataset} partitioning={partitioning} actions={actions} />
      ) : (
        <Panel>
          <Blank title={t('partitioning.none')} hint={t('partitioning.noneHint')}>
            {canEdit && <Button onClick={() => setEditing(true)}>{t('partitioning.start')}</Button>}
          </Blank>
        </Panel>
      )}
      {isEditing && <PartitioningDialog dataset={dataset} onClose={() => setEditing(false)} />}
    </>
  );
}
