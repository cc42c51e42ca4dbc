import { Delivery_State as State, DeliveryService, type Delivery } from '@proto/delivery_pb';
import { call } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { useUser } from '@/session/session';
import { ActionButton } from '@/widgets/ActionButton';

export function RetryButton({ delivery, size }: { delivery: Delivery; size?: 'small' }) {
  const { t } = useText();
  const { canEditIn } = useUser();
  const { id, state, attemptCount, datasetName } = delivery;
  const isStuck = state === State.FAILED || (state === State.PENDING && attemptCount > 0);
  if (!isStuck || !canEditIn(datasetName)) return null;
  async function retry() {
    await call(DeliveryService.method.retryDelivery, { id });
    return t('delivery.retried');
  }
  return (
    <ActionButton size={size} action={retry}>
      {t('action.retry')}
    </ActionButton>
  );
}
