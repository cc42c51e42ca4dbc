import { Button, Checkbox, Segmented } from 'antd';
import { Incident_State as State, IncidentService, type Incident } from '@proto/incident_pb';
import { call, useRead } from '@/api/queries';
import { DatasetFilter } from '@/datasets/DatasetPicker';
import { NONE } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { SearchFilter } from '@/lists/Filters';
import { List } from '@/lists/List';
import { useListState } from '@/lists/useListState';
import { useUser } from '@/session/session';
import { toId } from '@/shell/paths';
import { SourceFilter } from '@/sources/SourceFilter';
import { ActionButton } from '@/widgets/ActionButton';
import { Verdict } from '@/widgets/Badge';
import { Blank } from '@/widgets/Blank';
import { Page } from '@/widgets/Page';
import { Ago } from '@/widgets/Time';
import { IncidentName } from './IncidentName';
import { IncidentState } from './IncidentState';

const methods = IncidentService.method;
const UNRESOLVED = 'open,acknowledged';

function Filters() {
  const { t } = useText();
  const { name } = useUser();
  const list = useListState();
  const views = [
    { value: UNRESOLVED, label: t('incident.unresolved') },
    { value: 'open', label: t('incidentState.OPEN') },
    { value: 'acknowledged', label: t('incidentState.ACKNOWLEDGED') },
    { value: 'resolved', label: t('incidentState.RESOLVED') },
    { value: 'all', label: t('list.all') },
  ];
  return (
    <>
      <div className="row spread">
        <Segmented
          className="scrolls"
          aria-label={t('field.state')}
          value={list.get('state') || UNRESOLVED}
          options={views}
          onChange={(view) => list.set('state', view === UNRESOLVED ? '' : view)}
        />
        <Checkbox
          checked={list.get('assignee') === name}
          onChange={(event) => list.set('assignee', event.target.checked ? name : '')}
        >
          {t('incident.mine')}
        </Checkbox>
      </div>
      <div className="row">
        <SourceFilter />
        <DatasetFilter />
        <SearchFilter name="owner" label={t('field.owner')} />
        <SearchFilter name="assignee" label={t('incident.assignee')} />
        {list.get('check') && <Button onClick={() => list.set('check', '')}>{t('incident.allChecks')}</Button>}
      </div>
    </>
  );
}

export default function IncidentsPage() {
  const { t } = useText();
  const { canEdit, canEditIn } = useUser();
  const list = useListState();
  const query = useRead(
    methods.listIncidents,
    {
      ...list.walked,
      states: list.get('state') ? list.getChoices<State>('state', State) : [State.OPEN, State.ACKNOWLEDGED],
      dataSourceName: list.get('source'),
      datasetName: list.get('dataset'),
      checkId: toId(list.get('check')),
      owner: list.get('owner'),
      assignee: list.get('assignee'),
    },
    { keepPrevious: true, poll: 5000 },
  );
  const canTake = ({ state, dataSourceName }: Incident) => state === State.OPEN && canEditIn(dataSourceName);
  const waiting = query.data?.incidents.filter(canTake) ?? [];
  const acknowledge = ({ id }: Incident) => call(methods.acknowledgeIncident, { incidentId: id });
  const takeAll = waiting.length > 1 && (
    <ActionButton action={() => Promise.all(waiting.map(acknowledge))}>
      {t('incident.acknowledgeAll', { count: waiting.length })}
    </ActionButton>
  );
  const { openCount: open = 0, acknowledgedCount: acknowledged = 0 } = query.data ?? {};
  return (
    <Page title={t('nav.incidents')} subtitle={t('incident.counts', { open, acknowledged })} actions={takeAll}>
      <Filters />
      <List
        query={query}
        rows={(reply) => reply.incidents}
        empty={<Blank title={t('incident.none')} hint={t('incident.noneHint')} />}
        columns={[
          { title: t('field.state'), width: 150, render: (incident) => <IncidentState incident={incident} /> },
          { title: t('incident.one'), render: (incident) => <IncidentName incident={incident} /> },
          {
            title: t('incident.severity'),
            render: ({ severity, failureCount }) => (
              <>
                {severity ? <Verdict state={severity} /> : NONE}
                {failureCount > 1 && (
                  <p className="muted small figure">{t('incident.inARow', { count: failureCount })}</p>
                )}
              </>
            ),
          },
          { title: t('incident.opened'), render: ({ openTime }) => <Ago value={openTime} /> },
          { title: t('field.owner'), render: ({ owner }) => <span className="handle ellipsis">{owner || NONE}</span> },
          {
            title: t('incident.assignee'),
            render: ({ assignee }) => <span className="handle ellipsis">{assignee || NONE}</span>,
          },
          canEdit && {
            title: t('field.actions'),
            isActions: true,
            render: (incident) =>
              canTake(incident) && (
                <ActionButton size="small" action={() => acknowledge(incident)}>
                  {t('incident.acknowledge')}
                </ActionButton>
              ),
          },
        ]}
      />
    </Page>
  );
}
