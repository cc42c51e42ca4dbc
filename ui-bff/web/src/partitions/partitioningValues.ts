import { Partitioning_Grain, type Partitioning } from '@proto/dataset_pb';
import { fromSeconds, toSeconds } from '@/forms/durations';

export type PartitioningValues = ReturnType<typeof toValues>;

export function toValues(saved: Partitioning | undefined) {
  return {
    column: saved?.column,
    grain: saved?.grain || Partitioning_Grain.DAY,
    format: saved?.format ?? '',
    columnTimeZone: saved?.columnTimeZone || undefined,
    updatedAtColumn: saved?.updatedAtColumn || undefined,
    lookback: saved?.lookback || null,
    allowedLateness: toSeconds(saved?.allowedLateness),
    emptyWeekdays: saved?.emptyWeekdays ?? [],
    emptyDates: saved?.emptyDates ?? [],
    reprocessChannel: saved?.reprocessChannel || undefined,
  };
}

export function fromValues({ lookback, allowedLateness, ...rest }: PartitioningValues) {
  return { ...rest, lookback: lookback ?? 0, allowedLateness: fromSeconds(allowedLateness) };
}
