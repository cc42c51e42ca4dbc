import { ProfileService } from '@proto/profile_pb';
import { call } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { useUser } from '@/session/session';
import { ActionButton } from '@/widgets/ActionButton';

export function ProfileButton({ datasetName, isFirst }: { datasetName: string; isFirst: boolean }) {
  const { t } = useText();
  if (!useUser().canEditIn(datasetName)) return null;
  return (
    <ActionButton action={() => call(ProfileService.method.computeProfile, { datasetName })}>
      {t(isFirst ? 'profile.compute' : 'profile.refresh')}
    </ActionButton>
  );
}
