import { Link } from 'react-router';
import { Channel_Health, type Channel } from '@proto/channel_pb';
import { formatTime } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { paths } from '@/shell/paths';
import { Badge } from '@/widgets/Badge';

export function ChannelHealth({ channel }: { channel: Channel }) {
  const { t } = useText();
  const { name, health, failingSinceTime, lastError, pendingCount } = channel;
  return (
    <>
      {health === Channel_Health.FAILING ? (
        <Badge tone="fail">{t('channel.failingSince', { time: formatTime(failingSinceTime) })}</Badge>
      ) : health === Channel_Health.WORKING ? (
        <Badge tone="pass">{t('channel.working')}</Badge>
      ) : (
        <Badge tone="muted">{t('channel.untried')}</Badge>
      )}
      <p className="small verbatim">{lastError}</p>
      {pendingCount > 0 && (
        <Link className="small" to={`${paths.deliveriesTo(name)}&state=pending`}>
          {t('channel.waiting', { count: pendingCount })}
        </Link>
      )}
    </>
  );
}
