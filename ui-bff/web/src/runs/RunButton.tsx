import { useMutation } from '@tanstack/react-query';
import { App, Button } from 'antd';
import { useEffect } from 'react';
import { PartitionService, Sweep_State, type Sweep } from '@proto/partition_pb';
import { RunService, type RunProgress } from '@proto/run_pb';
import { call, refresh, useRead } from '@/api/queries';
import { describeError } from '@/i18n/problems';
import { useText } from '@/i18n/translate';

export interface Started {
  runIds: bigint[];
  /** Zero unless the dataset is partitioned. */
  sweepId: bigint;
}

interface Props {
  datasetName: string;
  checkId?: bigint;
  /** Runs this date, in place of the last whole interval. */
  date?: string;
  disabled?: boolean;
  /** A run that was started on the way to this page. */
  started?: Started;
}

const MOST_RUNS = 1000;

const isOver = (progress: RunProgress | undefined) => !!progress && progress.queued + progress.running === 0;
const isSwept = (sweep: Sweep | undefined) => !!sweep && sweep.state > Sweep_State.RUNNING;

export async function startRun(datasetName: string, checkId?: bigint, date?: string): Promise<Started> {
  const checkIds = checkId ? [checkId] : [];
  const { runs, sweepId } = await call(RunService.method.triggerRun, { datasetName, checkIds, date });
  return { runIds: runs.map(({ id }) => id), sweepId };
}

/** Starts a run, spins until it and those of its sweep are over, and then has the page read again. */
export function RunButton({ datasetName, checkId, date, disabled, started: earlier }: Props) {
  const text = useText();
  const { message } = App.useApp();
  const start = useMutation({
    mutationFn: () => startRun(datasetName, checkId, date),
    onError: (error) => void message.error(describeError(text, error), 8),
  });
  const started = start.data ?? earlier;
  const sweep = useRead(
    PartitionService.method.getSweep,
    { id: started?.sweepId ?? 0n },
    { enabled: !!started?.sweepId, poll: (reply) => !isSwept(reply) && 700 },
  );
  const isSweeping = !!started?.sweepId && !isSwept(sweep.data) && !sweep.isError;
  const runIds = [...new Set([...(started?.runIds ?? []), ...(sweep.data?.runIds ?? [])])].slice(0, MOST_RUNS);
  const progress = useRead(
    RunService.method.getRunProgress,
    { runIds },
    { enabled: runIds.length > 0, poll: (reply) => !isOver(reply) && 700 },
  );
  const isDone = !!started && !isSweeping && (!runIds.length || isOver(progress.data));
  useEffect(() => {
    if (isDone) refresh();
  }, [isDone]);
  const isRunning = start.isPending || (!!started && !isDone && !progress.isError);
  const isAtWork = !!progress.data?.running || sweep.data?.state === Sweep_State.RUNNING;
  return (
    <Button disabled={disabled} loading={isRunning} onClick={() => start.mutate()}>
      {text.t(isRunning ? (isAtWork ? 'task.RUNNING' : 'task.QUEUED') : date ? 'partition.check' : 'run.now')}
    </Button>
  );
}
