import { timestampDate } from '@bufbuild/protobuf/wkt';
import { CalendarCell_Status as Status, type CalendarCell } from '@proto/partition_pb';
import { formatValue, NONE } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { ResultList } from '@/results/ResultList';
import { RunButton } from '@/runs/RunButton';
import { useUser } from '@/session/session';
import { Badge } from '@/widgets/Badge';
import { Facts } from '@/widgets/Facts';
import { Panel } from '@/widgets/Panel';
import { Time } from '@/widgets/Time';
import { looks } from './statuses';

/** One partition, with all its results: also those that a later check replaced. */
export function PartitionPanel({ datasetName, cell }: { datasetName: string; cell: CalendarCell }) {
  const { t, label, language } = useText();
  const { canEditIn } = useUser();
  const { partition, status } = cell;
  if (!partition?.executionDate) return null;
  const date = timestampDate(partition.executionDate).toISOString();
  return (
    <>
      <Panel
        title={t('partition.one', { name: partition.partition.replace('T', ' ') })}
        actions={canEditIn(datasetName) && <RunButton key={date} datasetName={datasetName} date={date} />}
      >
        <Facts
          items={[
            [t('field.state'), <Badge tone={looks[status].tone}>{label('partition', Status, status)}</Badge>],
            [t('metric.ROW_COUNT'), partition.state ? formatValue(language, Number(partition.rowCount)) : NONE],
            [t('partition.updated'), <Time value={partition.lastUpdatedAt} />],
            [t('partition.processed'), <Time value={partition.processedAt} />],
          ]}
        />
      </Panel>
      <ResultList key={date} datasetName={datasetName} executionDate={date} />
    </>
  );
}
