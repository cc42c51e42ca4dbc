import { useText } from '@/i18n/translate';
import { ActionButton } from './ActionButton';

export function DeleteButton({ name, action }: { name: string; action: () => Promise<unknown> }) {
  const { t } = useText();
  return (
    <ActionButton size="small" confirm={t('action.confirmDelete', { name })} action={action}>
      {t('action.delete')}
    </ActionButton>
  );
}
