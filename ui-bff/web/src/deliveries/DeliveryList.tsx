import { Link } from 'react-router';
import { DeliveryService } from '@proto/delivery_pb';
import { useRead } from '@/api/queries';
import type { Input } from '@/api/routes';
import { useText } from '@/i18n/translate';
import { List } from '@/lists/List';
import { useListState } from '@/lists/useListState';
import { paths } from '@/shell/paths';
import { Blank } from '@/widgets/Blank';
import { Time } from '@/widgets/Time';
import { DeliveryState, deliveryTitle } from './DeliveryState';
import { RetryButton } from './RetryButton';

const { listDeliveries } = DeliveryService.method;

export function DeliveryList({ title, of }: { title?: string; of: Input<typeof listDeliveries> }) {
  const { t, language } = useText();
  const query = useRead(listDeliveries, { ...useListState().walked, ...of }, { keepPrevious: true, poll: 3000 });
  return (
    <List
      title={title}
      query={query}
      rows={(reply) => reply.deliveries}
      empty={<Blank title={t('delivery.none')} hint={t('delivery.noneHint')} />}
      columns={[
        { title: t('field.state'), width: 120, render: (delivery) => <DeliveryState delivery={delivery} /> },
        {
          title: t('result.alert'),
          render: (delivery) => (
            <>
              <Link className="name" to={paths.delivery(delivery.id)}>
                {deliveryTitle(language, delivery)}
              </Link>
              <p className="problem small verbatim">{delivery.lastError}</p>
            </>
          ),
        },
        { title: t('delivery.to'), render: ({ destination }) => <span className="word">{destination}</span> },
        { title: t('delivery.attempts'), align: 'right', render: ({ attemptCount }) => attemptCount },
        { title: t('delivery.queued'), render: ({ createTime }) => <Time value={createTime} /> },
        {
          title: t('field.actions'),
          isActions: true,
          render: (delivery) => <RetryButton size="small" delivery={delivery} />,
        },
      ]}
    />
  );
}
