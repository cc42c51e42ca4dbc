import { Alert } from 'antd';
import { Channel_Health, ChannelService } from '@proto/channel_pb';
import { useRead } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { LinkButton } from '@/widgets/LinkButton';

const MOST_NAMED = 5;

/** Stands above every page, since a dead channel cannot tell of itself. */
export function DeadChannels() {
  const { t } = useText();
  const channels = useRead(ChannelService.method.listChannels, { pageSize: 1000 }, { poll: 20_000 }).data?.channels;
  const dead = channels?.filter(({ health }) => health === Channel_Health.FAILING).map(({ name }) => name) ?? [];
  if (!dead.length) return null;
  const names = dead.slice(0, MOST_NAMED).join(', ') + (dead.length > MOST_NAMED ? ', …' : '');
  return (
    <Alert
      type="error"
      showIcon
      style={{ marginBottom: 16 }}
      title={t('channel.dead', { names })}
      action={
        <LinkButton size="small" to="/channels">
          {t('channel.seeWhy')}
        </LinkButton>
      }
    />
  );
}
