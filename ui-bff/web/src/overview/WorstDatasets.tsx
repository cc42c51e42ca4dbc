import type { DatasetScore } from '@proto/overview_pb';
import { DatasetLink } from '@/datasets/DatasetLink';
import { formatScore } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { Rows } from '@/lists/Rows';
import { Panel } from '@/widgets/Panel';
import { StateCounts } from '@/widgets/StateCounts';

export function WorstDatasets({ datasets }: { datasets: DatasetScore[] }) {
  const { t } = useText();
  if (!datasets.length) return null;
  return (
    <Panel flush title={t('overview.worst')}>
      <Rows
        rows={datasets}
        columns={[
          {
            title: t('field.dataset'),
            render: ({ datasetName, checkStates }) => (
              <>
                <DatasetLink name={datasetName} />
                <StateCounts counts={checkStates} />
              </>
            ),
          },
          {
            title: t('overview.score'),
            align: 'right',
            render: ({ score }) => <span className="figure">{formatScore(score)}</span>,
          },
        ]}
      />
    </Panel>
  );
}
