import { Link } from 'react-router';
import { Incident_Kind as Kind, Incident_State as State, type Incident } from '@proto/incident_pb';
import { DatasetLink } from '@/datasets/DatasetLink';
import { formatTime } from '@/i18n/format';
import { useText, type Translator } from '@/i18n/translate';
import { paths } from '@/shell/paths';
import { Badge, type Tone } from '@/widgets/Badge';

export function incidentTitle({ t }: Translator, incident: Incident): string {
  switch (incident.kind) {
    case Kind.KIND_UNSPECIFIED:
    case Kind.CHECK:
      return incident.checkName;
    case Kind.PARTITION:
      return t('incident.ofPartition', { name: incident.checkName, date: formatTime(incident.executionDate) });
    case Kind.SOURCE_UNREACHABLE:
      return t('incident.unreachable', { name: incident.dataSourceName });
    case Kind.RUN_OVERDUE:
      return t('incident.overdue');
    case Kind.NO_WORKER:
      return t('incident.noWorker');
  }
}

export function IncidentName({ incident }: { incident: Incident }) {
  const text = useText();
  const isOfPartition = incident.kind === Kind.PARTITION;
  return (
    <>
      <Link className="name" to={paths.incident(incident.id)}>
        {isOfPartition ? incident.checkName : incidentTitle(text, incident)}
      </Link>
      {isOfPartition && (
        <p className="small">{text.t('incident.partition', { date: formatTime(incident.executionDate) })}</p>
      )}
      {incident.datasetName && <DatasetLink muted name={incident.datasetName} />}
    </>
  );
}

const tones: Record<State, Tone> = {
  [State.STATE_UNSPECIFIED]: 'muted',
  [State.OPEN]: 'fail',
  [State.ACKNOWLEDGED]: 'accent',
  [State.RESOLVED]: 'pass',
};

export function IncidentState({ incident: { state, silencedUntilTime } }: { incident: Incident }) {
  const { t, label } = useText();
  return (
    <>
      <Badge tone={tones[state]}>{label('incidentState', State, state)}</Badge>
      {silencedUntilTime && state !== State.RESOLVED && (
        <p className="muted small">{t('incident.silencedUntil', { time: formatTime(silencedUntilTime) })}</p>
      )}
    </>
  );
}
