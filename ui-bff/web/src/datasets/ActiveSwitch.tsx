import { Switch } from 'antd';
import { DatasetService, type Dataset } from '@proto/dataset_pb';
import { call } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { useUser } from '@/session/session';
import { useAttempt } from '@/widgets/useAttempt';

export function setActive(datasets: Dataset[], isActive: boolean) {
  return call(DatasetService.method.batchUpdateDatasets, {
    datasetNames: datasets.map(({ datasetName }) => datasetName),
    dataset: { isActive },
    updateMask: { paths: ['is_active'] },
  });
}

export function ActiveSwitch({ dataset }: { dataset: Dataset }) {
  const { t } = useText();
  const attempt = useAttempt();
  return (
    <Switch
      size="small"
      aria-label={t('dataset.monitor', { name: dataset.datasetName })}
      disabled={!useUser().canEditIn(dataset.datasetName)}
      checked={dataset.isActive}
      onChange={(isActive) => void attempt(() => setActive([dataset], isActive))}
    />
  );
}
