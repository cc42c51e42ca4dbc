import { CheckService } from '@proto/check_pb';
import type { Dataset } from '@proto/dataset_pb';
import { useRead } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { FunnelPanel, isFunnel } from './FunnelPanel';
import { LateDataPanel } from './LateDataPanel';

/** How rows come in, and how many of them each filter lets through. */
export function DatasetFlow({ dataset }: { dataset: Dataset }) {
  const { t } = useText();
  const query = useRead(CheckService.method.listChecks, { datasetName: dataset.datasetName, pageSize: 1000 });
  return (
    <>
      <LateDataPanel dataset={dataset} />
      {query.data?.checks.filter(isFunnel).map(({ id, checkName }) => (
        <FunnelPanel key={id} checkId={id} title={t('funnel.titleOf', { name: checkName })} />
      ))}
    </>
  );
}
