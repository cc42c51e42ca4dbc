import { Alert } from 'antd';
import { Incident_State, IncidentService } from '@proto/incident_pb';
import { useRead } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { paths } from '@/shell/paths';
import { LinkButton } from '@/widgets/LinkButton';

const states = [Incident_State.OPEN, Incident_State.ACKNOWLEDGED];

/** Leads from a check, or from the result that an alert links to, to where it can be acknowledged. */
export function IncidentNotice({ checkId }: { checkId: bigint }) {
  const { t } = useText();
  const query = useRead(IncidentService.method.listIncidents, { checkId, states, pageSize: 2 }, { poll: 5000 });
  const [incident, another] = query.data?.incidents ?? [];
  if (!incident) return null;
  const isOpen = incident.state === Incident_State.OPEN;
  const summary = isOpen ? t('incident.noticeOpen') : t('incident.noticeTaken', { name: incident.assignee });
  return (
    <Alert
      type={isOpen ? 'warning' : 'info'}
      showIcon
      title={another ? t('incident.noticeSeveral') : summary}
      action={
        <LinkButton size="small" to={another ? `/incidents?check=${checkId}` : paths.incident(incident.id)}>
          {t('incident.see')}
        </LinkButton>
      }
    />
  );
}
