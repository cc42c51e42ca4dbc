import { IncidentService } from '@proto/incident_pb';
import { useRead } from '@/api/queries';
import { useText } from '@/i18n/translate';

/** The incidents that nobody has taken up, for the menu. */
export function OpenCount() {
  const { t } = useText();
  const count = useRead(IncidentService.method.listIncidents, { pageSize: 1 }, { poll: 15_000 }).data?.openCount;
  if (!count) return null;
  return (
    <span className="count figure" title={t('incident.openCount', { count })}>
      {count}
    </span>
  );
}
