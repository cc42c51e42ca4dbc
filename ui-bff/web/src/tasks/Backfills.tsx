import { Progress } from 'antd';
import { RunService } from '@proto/run_pb';
import { call, useRead } from '@/api/queries';
import { formatTime } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { Rows } from '@/lists/Rows';
import { useUser } from '@/session/session';
import { ActionButton } from '@/widgets/ActionButton';
import { Panel } from '@/widgets/Panel';

export function Backfills() {
  const { t } = useText();
  const { canEdit, canEditIn } = useUser();
  const backfills = useRead(RunService.method.listBackfills, {}, { poll: 2000 }).data?.backfills;
  if (!backfills?.length) return null;
  return (
    <Panel flush title={t('run.backfills')}>
      <Rows
        rows={backfills}
        rowKey={({ id }) => id}
        columns={[
          { title: t('field.dataset'), render: ({ datasetName }) => <span className="name">{datasetName}</span> },
          {
            title: t('field.executionDate'),
            render: ({ firstDate, lastDate }) => `${formatTime(firstDate)} – ${formatTime(lastDate)}`,
          },
          {
            title: t('run.progress'),
            width: 280,
            render: ({ runCount, finishedRunCount }) => (
              <Progress
                aria-label={t('run.progress')}
                percent={(100 * finishedRunCount) / runCount}
                format={() => `${finishedRunCount} / ${runCount}`}
              />
            ),
          },
          canEdit && {
            title: t('field.actions'),
            isActions: true,
            render: ({ id, datasetName }) =>
              canEditIn(datasetName) && (
                <ActionButton size="small" action={() => call(RunService.method.cancelRuns, { backfillId: id })}>
                  {t('action.cancel')}
                </ActionButton>
              ),
          },
        ]}
      />
    </Panel>
  );
}
