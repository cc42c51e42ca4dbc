import { Alert } from 'antd';
import { TaskService } from '@proto/task_pb';
import { useRead } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { Badge } from '@/widgets/Badge';
import { Facts } from '@/widgets/Facts';
import { Loaded } from '@/widgets/Loaded';
import { More } from '@/widgets/More';
import { Panel } from '@/widgets/Panel';

export function Workers() {
  const { t } = useText();
  const query = useRead(TaskService.method.listWorkers, { pageSize: 1000 }, { poll: 2000 });
  const big = (count: number) => <span className="big figure">{count}</span>;
  return (
    <Panel>
      <Loaded query={query}>
        {({ workers, queuedJobCount, runningJobCount }) => (
          <div className="stack">
            <Facts
              items={[
                [t('tasks.queuedJobs'), big(queuedJobCount)],
                [t('tasks.runningJobs'), big(runningJobCount)],
                [t('tasks.workers'), big(workers.length)],
              ]}
            />
            {workers.length ? (
              <More title={t('tasks.load')} open={workers.length <= 8}>
                <div className="row" style={{ gap: '4px 24px' }}>
                  {workers.map(({ name, labels, capacity, runningJobCount: count }) => (
                    <span key={name} className="row">
                      <Badge tone="pass">{name}</Badge>
                      {labels.map((label) => (
                        <code key={label} className="tag">
                          {label}
                        </code>
                      ))}
                      <span className="muted">{t('tasks.busy', { count, capacity })}</span>
                    </span>
                  ))}
                </div>
              </More>
            ) : (
              <Alert type="warning" showIcon title={t('reason.NO_WORKER')} />
            )}
          </div>
        )}
      </Loaded>
    </Panel>
  );
}
