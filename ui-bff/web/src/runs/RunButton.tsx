import { useMutation } from '@tanstack/react-query';
import { App, Button } from 'antd';
import { useEffect } from 'react';
import { RunService, type RunProgress } from '@proto/run_pb';
import { call, refresh, useRead } from '@/api/queries';
import { describeError } from '@/i18n/problems';
import { useText } from '@/i18n/translate';

interface Props {
  datasetName: string;
  checkId?: bigint;
  disabled?: boolean;
  /** A run that was started on the way to this page. */
  startedRunIds?: bigint[];
}

const isOver = (progress: RunProgress | undefined) => !!progress && progress.queued + progress.running === 0;

export async function startRun(datasetName: string, checkId?: bigint) {
  const { runs } = await call(RunService.method.triggerRun, { datasetName, checkIds: checkId ? [checkId] : [] });
  return runs.map(({ id }) => id);
}

/** Starts a run, spins until it is over, and then has the page read again. */
export function RunButton({ datasetName, checkId, disabled, startedRunIds }: Props) {
  const text = useText();
  const { message } = App.useApp();
  const start = useMutation({
    mutationFn: () => startRun(datasetName, checkId),
    onError: (error) => void message.error(describeError(text, error), 8),
  });
  const runIds = start.data ?? startedRunIds;
  const progress = useRead(
    RunService.method.getRunProgress,
    { runIds },
    { enabled: !!runIds, poll: (reply) => !isOver(reply) && 700 },
  );
  const isDone = isOver(progress.data);
  useEffect(() => {
    if (isDone) refresh();
  }, [isDone]);
  const isRunning = start.isPending || (!!runIds && !isDone && !progress.isError);
  return (
    <Button disabled={disabled} loading={isRunning} onClick={() => start.mutate()}>
      {text.t(!isRunning ? 'run.now' : progress.data?.running ? 'task.RUNNING' : 'task.QUEUED')}
    </Button>
  );
}
