import { Link } from 'react-router';
import { IncidentService, type Incident } from '@proto/incident_pb';
import { ResultService } from '@proto/result_pb';
import { useRead } from '@/api/queries';
import { DeliveryList } from '@/deliveries/DeliveryList';
import { NONE } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { HistoryChart } from '@/results/HistoryChart';
import { Outcome } from '@/results/Outcome';
import { ExpectedButton } from '@/series/ExpectedButton';
import { useUser } from '@/session/session';
import { paths, usePathId } from '@/shell/paths';
import { Verdict } from '@/widgets/Badge';
import { Facts } from '@/widgets/Facts';
import { Loaded } from '@/widgets/Loaded';
import { Page } from '@/widgets/Page';
import { Panel } from '@/widgets/Panel';
import { Ago, Elapsed } from '@/widgets/Time';
import { Downstream } from './Downstream';
import { IncidentActions } from './IncidentActions';
import { incidentTitle } from './IncidentName';
import { IncidentState } from './IncidentState';
import { Timeline } from './Timeline';

function Summary({ incident }: { incident: Incident }) {
  const { t } = useText();
  const { openTime, resolveTime, severity, failureCount } = incident;
  const lasted = openTime && resolveTime && <Elapsed from={openTime} to={resolveTime} />;
  return (
    <Panel>
      <div className="stack">
        <Facts
          items={[
            [t('field.state'), <IncidentState incident={incident} />],
            [t('incident.severity'), severity ? <Verdict state={severity} /> : NONE],
            [t('incident.opened'), <Ago value={openTime} />],
            lasted ? [t('incident.lasted'), lasted] : [t('incident.failures'), failureCount || NONE],
            [t('field.owner'), incident.owner],
            [t('incident.assignee'), incident.assignee],
          ]}
        />
        {incident.reason && <p className="problem verbatim">{incident.reason}</p>}
      </div>
    </Panel>
  );
}

function LatestResult({ incident: { lastResultId: id, checkId } }: { incident: Incident }) {
  const { t } = useText();
  const query = useRead(ResultService.method.getResult, { id });
  const links = (
    <>
      {query.data && <ExpectedButton size="small" result={query.data} />}
      <Link to={paths.result(id)}>{t('check.seeResult')}</Link>
      <Link to={paths.check(checkId)}>{t('result.openCheck')}</Link>
    </>
  );
  return (
    <>
      <Panel title={t('incident.latestResult')} actions={links}>
        <Loaded query={query}>
          {(result) => (
            <>
              <h3 className="wrap">{result.segment}</h3>
              <Outcome result={result} />
            </>
          )}
        </Loaded>
      </Panel>
      <HistoryChart checkId={checkId} resultId={id} />
    </>
  );
}

export default function IncidentPage() {
  const text = useText();
  const { t } = text;
  const { canEditIn } = useUser();
  const incidentId = usePathId();
  const query = useRead(IncidentService.method.getIncident, { incidentId }, { poll: 5000 });
  return (
    <Loaded query={query}>
      {(incident) => {
        const trail: [string, string][] = [[t('nav.incidents'), '/incidents']];
        if (incident.datasetName) trail.push([incident.datasetName, paths.dataset(incident.datasetName)]);
        const hasResult = incident.checkId > 0n && incident.lastResultId > 0n;
        return (
          <Page
            key={incident.id}
            title={incidentTitle(text, incident)}
            trail={trail}
            actions={canEditIn(incident.dataSourceName) && <IncidentActions incident={incident} />}
          >
            <Summary incident={incident} />
            <Downstream incident={incident} />
            <div className={hasResult ? 'split' : undefined}>
              {hasResult && (
                <div className="stack">
                  <LatestResult incident={incident} />
                </div>
              )}
              <Timeline incident={incident} />
            </div>
            <DeliveryList title={t('nav.deliveries')} of={{ incidentId }} />
          </Page>
        );
      }}
    </Loaded>
  );
}
