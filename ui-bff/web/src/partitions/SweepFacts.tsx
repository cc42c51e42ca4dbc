import { Alert } from 'antd';
import { Partitioning_Grain, type Partitioning } from '@proto/dataset_pb';
import { Sweep_Signal, type PartitionCalendar } from '@proto/partition_pb';
import { formatValue, NONE } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { Badge } from '@/widgets/Badge';
import { Facts } from '@/widgets/Facts';
import { Ago } from '@/widgets/Time';

const USUAL_LOOKBACK = 14;

/** What the last sweep could and could not see. */
export function SweepFacts({ partitioning, calendar }: { partitioning: Partitioning; calendar: PartitionCalendar }) {
  const { t, label, language } = useText();
  const { lastSweep: sweep, sweepError } = calendar;
  const isHourly = partitioning.grain === Partitioning_Grain.HOUR;
  const strays = (count: bigint | undefined) =>
    count ? <Badge tone="warn">{formatValue(language, Number(count))}</Badge> : count === undefined ? NONE : 0;
  const lookback = (
    <>
      {t(isHourly ? 'late.hours' : 'late.days', { count: partitioning.lookback || USUAL_LOOKBACK })}
      {sweep?.watchesOlder && <p className="muted small">{t('sweep.watchesOlder')}</p>}
    </>
  );
  const lastSweep = (
    <>
      <Ago value={sweep?.endTime} />
      <p className="muted small">{label('signal', Sweep_Signal, sweep?.signal ?? 0)}</p>
    </>
  );
  return (
    <>
      {sweepError && (
        <Alert type="error" showIcon title={t('problem.detail', { summary: t('sweep.failed'), detail: sweepError })} />
      )}
      {!sweep && !sweepError && <Alert type="info" showIcon title={t('sweep.none')} />}
      {sweep?.signal === Sweep_Signal.ROW_COUNT && <Alert type="warning" showIcon title={t('sweep.updatesUnseen')} />}
      <Facts
        items={[
          [t('partitioning.column'), <code>{partitioning.column}</code>],
          [t('partitioning.lookback'), lookback],
          [t('sweep.last'), lastSweep],
          [t('sweep.nullRows'), strays(sweep?.strayRows?.nullCount)],
          [t('sweep.unparseableRows'), strays(sweep?.strayRows?.unparseableCount)],
          [t('sweep.futureRows'), strays(sweep?.strayRows?.futureCount)],
        ]}
      />
    </>
  );
}
