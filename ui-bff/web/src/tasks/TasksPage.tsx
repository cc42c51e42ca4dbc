import { Button } from 'antd';
import { useState } from 'react';
import { Run_Trigger, RunService } from '@proto/run_pb';
import { Task_State, TaskService, type Task } from '@proto/task_pb';
import { call, useRead } from '@/api/queries';
import { CheckName } from '@/checks/CheckName';
import { DatasetFilter } from '@/datasets/DatasetPicker';
import { NONE } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { EnumFilter } from '@/lists/Filters';
import { List } from '@/lists/List';
import { useListState } from '@/lists/useListState';
import { BackfillDialog } from '@/runs/BackfillDialog';
import { RunButton } from '@/runs/RunButton';
import { useUser } from '@/session/session';
import { paths } from '@/shell/paths';
import { ActionButton } from '@/widgets/ActionButton';
import { Badge, type Tone } from '@/widgets/Badge';
import { Blank } from '@/widgets/Blank';
import { Page } from '@/widgets/Page';
import { Elapsed, Time } from '@/widgets/Time';
import { Backfills } from './Backfills';
import { Workers } from './Workers';

const tones: Record<Task_State, Tone> = {
  [Task_State.STATE_UNSPECIFIED]: 'muted',
  [Task_State.QUEUED]: 'accent',
  [Task_State.RUNNING]: 'accent',
  [Task_State.SUCCESS]: 'pass',
  [Task_State.FAILED]: 'error',
  [Task_State.CANCELED]: 'muted',
};

function TaskAction({ task: { state, runId, datasetName } }: { task: Task }) {
  const { t } = useText();
  const { canEditIn } = useUser();
  if (state === Task_State.SUCCESS || !canEditIn(datasetName)) return null;
  const isOpen = state === Task_State.QUEUED || state === Task_State.RUNNING;
  async function act() {
    if (isOpen) {
      const { canceledTaskCount: count } = await call(RunService.method.cancelRuns, { runIds: [runId] });
      return t('run.canceled', { count });
    }
    await call(RunService.method.retryRun, { runId });
    return t('run.retried');
  }
  return (
    <ActionButton size="small" action={act}>
      {t(isOpen ? 'run.cancel' : 'action.retry')}
    </ActionButton>
  );
}

export default function TasksPage() {
  const { t, label, options } = useText();
  const { canEdit } = useUser();
  const list = useListState();
  const [isBackfilling, setBackfilling] = useState(false);
  const datasetName = list.get('dataset');
  const states = list.getChoices<Task_State>('state', Task_State);
  const query = useRead(
    TaskService.method.listTasks,
    { ...list.walked, datasetName, states },
    { poll: 2000, keepPrevious: true },
  );
  const actions = canEdit && (
    <>
      {datasetName && <RunButton key={datasetName} datasetName={datasetName} />}
      <Button onClick={() => setBackfilling(true)}>{t('run.backfill')}</Button>
    </>
  );
  return (
    <Page title={t('nav.tasks')} actions={actions}>
      <Workers />
      <Backfills />
      <div className="row">
        <DatasetFilter />
        <EnumFilter
          multiple
          name="state"
          label={t('field.state')}
          type={Task_State}
          options={options('task', Task_State)}
        />
      </div>
      <List
        query={query}
        rows={(reply) => reply.tasks}
        empty={<Blank title={t('tasks.none')} hint={t('result.noneHint')} />}
        columns={[
          {
            title: t('field.state'),
            width: 120,
            render: ({ state, retryNumber }) => (
              <>
                <Badge tone={tones[state]}>{label('task', Task_State, state)}</Badge>
                {retryNumber > 0 && <p className="muted small">{t('tasks.retries', { count: retryNumber })}</p>}
              </>
            ),
          },
          {
            title: t('field.check'),
            render: (task) => (
              <>
                <CheckName of={task} to={paths.check(task.checkId)} />
                <p className="small wrap">{task.error}</p>
              </>
            ),
          },
          { title: t('field.executionDate'), render: ({ executionDate }) => <Time value={executionDate} /> },
          { title: t('tasks.trigger'), render: ({ trigger }) => label('trigger', Run_Trigger, trigger) },
          { title: t('tasks.worker'), render: ({ workerName }) => workerName || NONE },
          { title: t('tasks.started'), render: ({ startDate }) => <Time value={startDate} /> },
          {
            title: t('tasks.duration'),
            align: 'right',
            render: ({ startDate, endDate }) => <Elapsed from={startDate} to={endDate} />,
          },
          canEdit && { title: t('field.actions'), isActions: true, render: (task) => <TaskAction task={task} /> },
        ]}
      />
      {isBackfilling && <BackfillDialog datasetName={datasetName || undefined} onClose={() => setBackfilling(false)} />}
    </Page>
  );
}
