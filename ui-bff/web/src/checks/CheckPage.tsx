import { Alert, Button } from 'antd';
import { useState } from 'react';
import { Link, useLocation, useNavigate } from 'react-router';
import { CheckService, type Check } from '@proto/check_pb';
import { DatasetService } from '@proto/dataset_pb';
import { Dimension } from '@proto/result_pb';
import { call, useRead } from '@/api/queries';
import { setActive } from '@/datasets/ActiveSwitch';
import { formatValue } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { HistoryChart } from '@/results/HistoryChart';
import { ResultList } from '@/results/ResultList';
import { RunButton } from '@/runs/RunButton';
import { useUser } from '@/session/session';
import { paths, usePathId } from '@/shell/paths';
import { ActionButton } from '@/widgets/ActionButton';
import { Verdict } from '@/widgets/Badge';
import { Facts } from '@/widgets/Facts';
import { LinkButton } from '@/widgets/LinkButton';
import { Loaded } from '@/widgets/Loaded';
import { Page } from '@/widgets/Page';
import { Panel } from '@/widgets/Panel';
import { CopyDialog } from './CopyDialog';
import { Revisions } from './Revisions';

function Summary({ check }: { check: Check }) {
  const { t, label, language } = useText();
  const { status } = check;
  const latest = (
    <span className="row">
      <Verdict state={status?.state} />
      {status && <Link to={paths.result(status.resultId)}>{t('check.seeResult')}</Link>}
    </span>
  );
  return (
    <Panel>
      <Facts
        items={[
          [t('check.latest'), latest],
          [t('field.value'), formatValue(language, status?.resultValue, status?.unit)],
          [t('field.dimension'), label('dimension', Dimension, check.dimension)],
          [t('field.weight'), check.weight],
          [t('field.owner'), check.owner],
          [t('field.alertList'), check.alertList.join(', ')],
        ]}
      />
    </Panel>
  );
}

function ScheduleNotice({ datasetName }: { datasetName: string }) {
  const { t } = useText();
  const { canEdit } = useUser();
  const dataset = useRead(DatasetService.method.getDataset, { datasetName }).data;
  if (!dataset || dataset.isActive) return null;
  const action = canEdit && (
    <ActionButton size="small" action={() => setActive([dataset], true)}>
      {t('dataset.switchOn')}
    </ActionButton>
  );
  return <Alert type="info" showIcon title={t('check.notScheduled')} action={action} />;
}

export default function CheckPage() {
  const { t } = useText();
  const id = usePathId();
  const navigate = useNavigate();
  const { canEdit } = useUser();
  const started = useLocation().state as { runIds?: bigint[] } | null;
  const [isCopying, setCopying] = useState(false);
  const query = useRead(CheckService.method.getCheck, { id }, { poll: 15_000 });

  async function remove({ datasetName }: Check) {
    await call(CheckService.method.deleteCheck, { id });
    await navigate(paths.dataset(datasetName), { flushSync: true });
  }

  return (
    <Loaded query={query}>
      {(check) => (
        <Page
          key={check.id}
          title={check.checkName}
          trail={[
            [t('nav.checks'), '/checks'],
            [check.datasetName, paths.dataset(check.datasetName)],
          ]}
          actions={
            canEdit && (
              <>
                <ActionButton
                  type="text"
                  confirm={t('check.confirmDelete', { name: check.checkName })}
                  action={() => remove(check)}
                >
                  {t('action.delete')}
                </ActionButton>
                <Button onClick={() => setCopying(true)}>{t('check.copy')}</Button>
                <RunButton datasetName={check.datasetName} checkId={id} startedRunIds={started?.runIds} />
                <LinkButton type="primary" to={paths.editCheck(id)}>
                  {t('action.edit')}
                </LinkButton>
              </>
            )
          }
        >
          <ScheduleNotice datasetName={check.datasetName} />
          <Summary check={check} />
          {check.status && <HistoryChart checkId={id} resultId={check.status.resultId} />}
          <div className="split">
            <ResultList checkId={id} />
            <Revisions checkId={id} />
          </div>
          {isCopying && <CopyDialog check={check} onClose={() => setCopying(false)} />}
        </Page>
      )}
    </Loaded>
  );
}
