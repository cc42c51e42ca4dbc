import { Button } from 'antd';
import { useState } from 'react';
import { CheckService } from '@proto/check_pb';
import type { Dataset } from '@proto/dataset_pb';
import { call } from '@/api/queries';
import { CheckFilters, CheckList } from '@/checks/CheckList';
import { ImportDialog } from '@/checks/ImportDialog';
import { useText } from '@/i18n/translate';
import { useUser } from '@/session/session';
import { paths } from '@/shell/paths';
import { ActionButton } from '@/widgets/ActionButton';
import { Blank } from '@/widgets/Blank';
import { LinkButton } from '@/widgets/LinkButton';
import { totalOf } from '@/widgets/StateCounts';

async function exportChecks({ datasetName, tableName }: Dataset) {
  const { sodacl } = await call(CheckService.method.exportChecks, { datasetName });
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([sodacl], { type: 'application/yaml' }));
  link.download = `${tableName}.checks.yml`;
  link.click();
  URL.revokeObjectURL(link.href);
}

export function DatasetChecks({ dataset }: { dataset: Dataset }) {
  const { t } = useText();
  const canEdit = useUser().canEditIn(dataset.datasetName);
  const [isImporting, setImporting] = useState(false);
  const { datasetName } = dataset;
  const hasChecks = totalOf(dataset.checkStates) > 0;
  return (
    <>
      <div className="row spread">
        <div className="row">{hasChecks && <CheckFilters />}</div>
        <div className="row">
          {canEdit && <Button onClick={() => setImporting(true)}>{t('import.action')}</Button>}
          {hasChecks && <ActionButton action={() => exportChecks(dataset)}>{t('import.export')}</ActionButton>}
        </div>
      </div>
      <CheckList
        datasetName={datasetName}
        empty={
          <Blank title={t('check.none')} hint={t('check.noneHint')}>
            {canEdit && <LinkButton to={paths.dataset(datasetName, 'suggestions')}>{t('suggest.see')}</LinkButton>}
          </Blank>
        }
      />
      {isImporting && <ImportDialog datasetName={datasetName} onClose={() => setImporting(false)} />}
    </>
  );
}
