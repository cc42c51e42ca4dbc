import { DownloadOutlined } from '@ant-design/icons';
import { Alert, Button } from 'antd';
import { Link } from 'react-router';
import { Result_AlertTag, Result_State, ResultService, type Result } from '@proto/result_pb';
import { API } from '@/api/http';
import { useRead } from '@/api/queries';
import { withSegment } from '@/checks/CheckName';
import { FunnelPanel } from '@/flow/FunnelPanel';
import { useText } from '@/i18n/translate';
import { IncidentNotice } from '@/incidents/IncidentNotice';
import { ExpectedButton } from '@/series/ExpectedButton';
import { paths, usePathId } from '@/shell/paths';
import { Code } from '@/widgets/Code';
import { Facts } from '@/widgets/Facts';
import { LinkButton } from '@/widgets/LinkButton';
import { Loaded } from '@/widgets/Loaded';
import { More } from '@/widgets/More';
import { Page } from '@/widgets/Page';
import { Panel } from '@/widgets/Panel';
import { Ago, Time } from '@/widgets/Time';
import { HistoryChart } from './HistoryChart';
import { Outcome } from './Outcome';
import { SampleRows } from './SampleRows';

/** The alert goes out, and the failing rows come in, a moment after the verdict. */
function mayStillChange(result: Result | undefined) {
  if (!result) return false;
  const isFresh = Date.now() / 1000 - Number(result.createTime?.seconds) < 120;
  const lacksRows = [Result_State.FAIL, Result_State.WARN].includes(result.state) && !result.detail?.sample;
  return result.alertTag === Result_AlertTag.PENDING || (isFresh && lacksRows);
}

function FailingRows({ result }: { result: Result }) {
  const { t } = useText();
  const sample = result.detail?.sample;
  if (!sample?.rows.length) return null;
  const download = (
    <Button size="small" icon={<DownloadOutlined aria-hidden />} href={`${API}/results/${result.id}/failing-rows.csv`}>
      {t('result.download')}
    </Button>
  );
  return (
    <Panel flush title={t('result.failingRows', { count: sample.rows.length })} actions={download}>
      <SampleRows sample={sample} />
    </Panel>
  );
}

function Statements({ result: { detail } }: { result: Result }) {
  const { t } = useText();
  const parts = [
    ['field.sodacl', detail?.checkYml],
    ['result.sql', detail?.sql],
    ['result.failedRowsSql', detail?.failedRowsSql],
  ] as const;
  return (
    <Panel title={t('result.how')}>
      <div className="stack">
        {parts.map(
          ([key, code]) =>
            code && (
              <More key={key} title={t(key)} open>
                <Code>{code}</Code>
              </More>
            ),
        )}
      </div>
    </Panel>
  );
}

function AlertTag({ result: { id, alertTag } }: { result: Result }) {
  const name = useText().label('alertTag', Result_AlertTag, alertTag);
  const hasDeliveries = alertTag !== Result_AlertTag.NONE && alertTag !== Result_AlertTag.SUPPRESSED;
  return hasDeliveries ? <Link to={`/deliveries?result=${id}`}>{name}</Link> : name;
}

export default function ResultPage() {
  const { t } = useText();
  const id = usePathId();
  const query = useRead(ResultService.method.getResult, { id }, { poll: (result) => mayStillChange(result) && 2000 });
  return (
    <Loaded query={query}>
      {(result) => (
        <Page
          title={withSegment(result.checkName, result.segment)}
          trail={[
            [t('nav.results'), '/results'],
            [result.datasetName, paths.dataset(result.datasetName)],
          ]}
          actions={
            <>
              <ExpectedButton follows result={result} />
              <LinkButton to={paths.check(result.checkId)}>{t('result.openCheck')}</LinkButton>
            </>
          }
        >
          {!result.isCurrent && <Alert type="info" showIcon title={t('result.replacedHint')} />}
          <IncidentNotice checkId={result.checkId} />
          <Panel>
            <div className="stack">
              <Outcome result={result} />
              <Facts
                items={[
                  [t('field.executionDate'), <Time value={result.executionDate} />],
                  [t('result.ran'), <Ago value={result.createTime} />],
                  [t('field.owner'), result.owner],
                  [t('result.alert'), <AlertTag result={result} />],
                  [t('field.alertList'), result.alertList.join(', ')],
                ]}
              />
            </div>
          </Panel>
          <FailingRows result={result} />
          {result.isCurrent && result.detail?.funnelStage && (
            <FunnelPanel key={id} checkId={result.checkId} resultId={id} title={t('funnel.title')} />
          )}
          <HistoryChart checkId={result.checkId} resultId={id} segment={result.segment} />
          <Statements result={result} />
        </Page>
      )}
    </Loaded>
  );
}
