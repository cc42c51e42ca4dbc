import type { Incident } from '@proto/incident_pb';
import { useText } from '@/i18n/translate';
import { Panel } from '@/widgets/Panel';
import './downstream.css';

/** What dbt builds from the incident's table. */
export function Downstream({ incident: { downstream, downstreamTotal } }: { incident: Incident }) {
  const { t } = useText();
  if (downstreamTotal === 0) return null;
  const rest = downstreamTotal - downstream.length;
  return (
    <Panel title={t('incident.downstream', { count: downstreamTotal })}>
      <ul className="plain downstream">
        {downstream.map(({ name, kind, owner }, index) => (
          <li key={index}>
            <div className="wrap">{name}</div>
            <div className="muted small wrap">{owner ? `${kind} · ${owner}` : kind}</div>
          </li>
        ))}
        {rest > 0 && <li className="muted">{t('incident.more', { count: rest })}</li>}
      </ul>
    </Panel>
  );
}
