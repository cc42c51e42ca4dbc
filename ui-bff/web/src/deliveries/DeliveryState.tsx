import { AlertMessage_Outcome as Outcome, Delivery_State as State, type Delivery } from '@proto/delivery_pb';
import { formatTime } from '@/i18n/format';
import { useText, type Language } from '@/i18n/translate';
import { Badge, type Tone } from '@/widgets/Badge';

const stateTones: Record<State, Tone> = {
  [State.STATE_UNSPECIFIED]: 'muted',
  [State.PENDING]: 'accent',
  [State.SENT]: 'pass',
  [State.FAILED]: 'fail',
  [State.CANCELED]: 'muted',
};

const outcomeTones: Record<Outcome, Tone> = {
  [Outcome.OUTCOME_UNSPECIFIED]: 'muted',
  [Outcome.SENDING]: 'accent',
  [Outcome.SENT]: 'pass',
  [Outcome.DEFERRED]: 'warn',
  [Outcome.REFUSED]: 'fail',
  [Outcome.UNKNOWN]: 'error',
};

export function deliveryTitle(language: Language, { title }: Delivery): string {
  return (language === 'zh-CN' && title?.chinese) || title?.english || '';
}

function isHeld({ state, notBeforeTime, attemptCount }: Delivery) {
  return state === State.PENDING && attemptCount === 0 && Number(notBeforeTime?.seconds) > Date.now() / 1000;
}

export function DeliveryState({ delivery }: { delivery: Delivery }) {
  const { t, label } = useText();
  return (
    <>
      <Badge tone={stateTones[delivery.state]}>{label('deliveryState', State, delivery.state)}</Badge>
      {isHeld(delivery) && (
        <p className="muted small">{t('delivery.heldUntil', { time: formatTime(delivery.notBeforeTime) })}</p>
      )}
    </>
  );
}

export function AttemptOutcome({ outcome }: { outcome: Outcome }) {
  const { label } = useText();
  return <Badge tone={outcomeTones[outcome]}>{label('outcome', Outcome, outcome)}</Badge>;
}
