import { Alert, Button } from 'antd';
import { useState } from 'react';
import { Link, useLocation, useNavigate } from 'react-router';
import { CheckService, type Check } from '@proto/check_pb';
import { DatasetService } from '@proto/dataset_pb';
import { Dimension } from '@proto/result_pb';
import { call, useRead } from '@/api/queries';
import { setActive } from '@/datasets/ActiveSwitch';
import { FunnelPanel, isFunnel } from '@/flow/FunnelPanel';
import { isOnLateness, LateDataPanel } from '@/flow/LateDataPanel';
import { formatValue } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { IncidentNotice } from '@/incidents/IncidentNotice';
import { HistoryChart } from '@/results/HistoryChart';
import { ResultList } from '@/results/ResultList';
import { RunButton, type Started } from '@/runs/RunButton';
import { HolidaysButton } from '@/series/HolidaysButton';
import { useUser } from '@/session/session';
import { paths, usePathId } from '@/shell/paths';
import { SilenceDialog } from '@/silences/SilenceDialog';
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
  const canEdit = useUser().canEditIn(datasetName);
  const dataset = useRead(DatasetService.method.getDataset, { datasetName }).data;
  if (!dataset || dataset.isActive) return null;
  const action = canEdit && (
    <ActionButton size="small" action={() => setActive([dataset], true)}>
      {t('dataset.switchOn')}
    </ActionButton>
  );
  return <Alert type="info" showIcon title={t('check.notScheduled')} action={action} />;
}

function Charts({ check }: { check: Check }) {
  const { t } = useText();
  const { id, datasetName, status } = check;
  const dataset = useRead(DatasetService.method.getDataset, { datasetName }).data;
  if (!status) return null;
  if (isFunnel(check)) return <FunnelPanel checkId={id} title={t('funnel.title')} />;
  return (
    <>
      <HistoryChart checkId={id} resultId={status.resultId} />
      {dataset && isOnLateness(check) && <LateDataPanel dataset={dataset} checkId={id} />}
    </>
  );
}

export default function CheckPage() {
  const { t } = useText();
  const id = usePathId();
  const navigate = useNavigate();
  const { canEditIn } = useUser();
  const arrival = useLocation().state as { started?: Started } | null;
  const [dialog, setDialog] = useState<'copy' | 'silence'>();
  const close = () => setDialog(undefined);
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
            canEditIn(check.datasetName) && (
              <>
                <ActionButton
                  type="text"
                  confirm={t('check.confirmDelete', { name: check.checkName })}
                  action={() => remove(check)}
                >
                  {t('action.delete')}
                </ActionButton>
                {check.checkYml.includes('anomaly') && <HolidaysButton datasetName={check.datasetName} />}
                <Button onClick={() => setDialog('silence')}>{t('silence.action')}</Button>
                {!check.isExternal && (
                  <>
                    <Button onClick={() => setDialog('copy')}>{t('check.copy')}</Button>
                    <RunButton datasetName={check.datasetName} checkId={id} started={arrival?.started} />
                  </>
                )}
                <LinkButton type="primary" to={paths.editCheck(id)}>
                  {t('action.edit')}
                </LinkButton>
              </>
            )
          }
        >
          <ScheduleNotice datasetName={check.datasetName} />
          <IncidentNotice checkId={id} />
          <Summary check={check} />
          <Charts check={check} />
          <div className="split mostly-first">
            <ResultList checkId={id} />
            <Revisions checkId={id} />
          </div>
          {dialog === 'copy' && <CopyDialog check={check} onClose={close} />}
          {dialog === 'silence' && <SilenceDialog about={check} onClose={close} />}
        </Page>
      )}
    </Loaded>
  );
}
