import { Link } from 'react-router';
import { DeliveryService } from '@proto/delivery_pb';
import { useRead } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { List } from '@/lists/List';
import { useListState } from '@/lists/useListState';
import { paths, usePathId } from '@/shell/paths';
import { Blank } from '@/widgets/Blank';
import { Facts } from '@/widgets/Facts';
import { LinkButton } from '@/widgets/LinkButton';
import { Loaded } from '@/widgets/Loaded';
import { Page } from '@/widgets/Page';
import { Panel } from '@/widgets/Panel';
import { Elapsed, Time } from '@/widgets/Time';
import { AttemptOutcome, DeliveryState, deliveryTitle } from './DeliveryState';
import { RetryButton } from './RetryButton';

const methods = DeliveryService.method;

function Attempts({ deliveryId }: { deliveryId: bigint }) {
  const { t } = useText();
  const query = useRead(methods.listMessages, { ...useListState().walked, deliveryId }, { poll: 3000 });
  return (
    <List
      title={t('delivery.attempts')}
      query={query}
      rows={(reply) => reply.messages}
      empty={<Blank title={t('delivery.noAttempts')} />}
      columns={[
        { title: t('field.time'), render: ({ startTime }) => <Time exact value={startTime} /> },
        {
          title: t('delivery.outcome'),
          render: ({ outcome, error }) => (
            <>
              <AttemptOutcome outcome={outcome} />
              <p className="small verbatim">{error}</p>
            </>
          ),
        },
        {
          title: t('delivery.message'),
          render: ({ id, deliveryCount: count }) => (
            <Link className="figure" to={paths.message(id)}>
              {t('delivery.alertCount', { count })}
            </Link>
          ),
        },
        {
          title: t('tasks.duration'),
          align: 'right',
          render: ({ startTime, endTime }) => <Elapsed from={startTime} to={endTime} />,
        },
      ]}
    />
  );
}

export default function DeliveryPage() {
  const { t, language } = useText();
  const id = usePathId();
  const query = useRead(methods.getDelivery, { id }, { poll: 3000 });
  return (
    <Loaded query={query}>
      {(delivery) => (
        <Page
          title={deliveryTitle(language, delivery)}
          trail={[[t('nav.deliveries'), '/deliveries']]}
          actions={
            <>
              {delivery.resultId > 0n && (
                <LinkButton to={paths.result(delivery.resultId)}>{t('incident.result')}</LinkButton>
              )}
              {delivery.incidentId > 0n && (
                <LinkButton to={paths.incident(delivery.incidentId)}>{t('incident.one')}</LinkButton>
              )}
              <RetryButton delivery={delivery} />
            </>
          }
        >
          <Panel>
            <Facts
              items={[
                [t('field.state'), <DeliveryState delivery={delivery} />],
                [t('delivery.to'), delivery.destination],
                [t('delivery.queued'), <Time exact value={delivery.createTime} />],
                [t('delivery.finished'), <Time exact value={delivery.finishTime} />],
                [t('delivery.key'), <code>{delivery.idempotencyKey}</code>],
              ]}
            />
          </Panel>
          <Attempts deliveryId={id} />
        </Page>
      )}
    </Loaded>
  );
}
