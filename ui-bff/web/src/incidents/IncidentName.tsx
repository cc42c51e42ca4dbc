import { Link } from 'react-router';
import { Incident_Kind as Kind, type Incident } from '@proto/incident_pb';
import { DatasetLink } from '@/datasets/DatasetLink';
import { formatTime } from '@/i18n/format';
import { useText, type Translator } from '@/i18n/translate';
import { paths } from '@/shell/paths';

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
