import { Incident_State as State, type Incident } from '@proto/incident_pb';
import { formatTime } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { Badge, type Tone } from '@/widgets/Badge';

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
