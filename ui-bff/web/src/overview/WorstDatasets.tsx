import { Link } from 'react-router';
import type { DatasetScore } from '@proto/overview_pb';
import { formatScore } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { Rows } from '@/lists/Rows';
import { paths } from '@/shell/paths';
import { DottedName } from '@/widgets/DottedName';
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
                <Link className="name" to={paths.dataset(datasetName)}>
                  <DottedName name={datasetName} />
                </Link>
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
