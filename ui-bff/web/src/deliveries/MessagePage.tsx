import { Link } from 'react-router';
import { Delivery_Kind, DeliveryService, type Delivery } from '@proto/delivery_pb';
import { useRead } from '@/api/queries';
import { CheckName } from '@/checks/CheckName';
import { NONE } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { List } from '@/lists/List';
import { useListState } from '@/lists/useListState';
import { paths, usePathId } from '@/shell/paths';
import { Badge, Verdict } from '@/widgets/Badge';
import { Blank } from '@/widgets/Blank';
import { Facts } from '@/widgets/Facts';
import { LinkButton } from '@/widgets/LinkButton';
import { Loaded } from '@/widgets/Loaded';
import { Page } from '@/widgets/Page';
import { Panel } from '@/widgets/Panel';
import { Time } from '@/widgets/Time';
import { AttemptOutcome, deliveryTitle } from './DeliveryState';

const methods = DeliveryService.method;

function Subject({ delivery }: { delivery: Delivery }) {
  const { language } = useText();
  return delivery.checkName && delivery.resultId > 0n ? (
    <CheckName of={delivery} to={paths.result(delivery.resultId)} />
  ) : (
    <Link className="name" to={paths.delivery(delivery.id)}>
      {deliveryTitle(language, delivery)}
    </Link>
  );
}

function Covered({ messageId }: { messageId: bigint }) {
  const { t } = useText();
  const input = { ...useListState().walked, pageSize: 100, messageId };
  const query = useRead(methods.listDeliveries, input, { keepPrevious: true });
  return (
    <List
      query={query}
      rows={(reply) => reply.deliveries}
      empty={<Blank title={t('delivery.gone')} />}
      columns={[
        {
          title: t('field.state'),
          width: 130,
          render: ({ kind, resultState }) =>
            kind === Delivery_Kind.RECOVERY ? (
              <Badge tone="pass">{t('delivery.recovered')}</Badge>
            ) : resultState ? (
              <Verdict state={resultState} />
            ) : (
              NONE
            ),
        },
        { title: t('result.alert'), render: (delivery) => <Subject delivery={delivery} /> },
        { title: t('field.time'), render: ({ createTime }) => <Time value={createTime} /> },
        {
          title: t('field.actions'),
          isActions: true,
          render: ({ incidentId }) =>
            incidentId > 0n && (
              <Link className="figure" to={paths.incident(incidentId)}>
                {t('incident.one')}
              </Link>
            ),
        },
      ]}
    />
  );
}

/** Where a digest's link leads: every alert that the message stands for, however few it had room to name. */
export default function MessagePage() {
  const { t } = useText();
  const id = usePathId();
  const query = useRead(methods.getMessage, { id });
  return (
    <Loaded query={query}>
      {({ deliveryCount, destination, outcome, startTime, error }) => (
        <Page
          title={t('delivery.inOneMessage', { count: deliveryCount })}
          trail={[[t('nav.deliveries'), '/deliveries']]}
          actions={<LinkButton to="/incidents">{t('incident.seeUnresolved')}</LinkButton>}
        >
          <Panel>
            <Facts
              items={[
                [t('delivery.to'), destination],
                [t('field.time'), <Time exact value={startTime} />],
                [t('delivery.outcome'), <AttemptOutcome outcome={outcome} />],
              ]}
            />
            <p className="problem verbatim">{error}</p>
          </Panel>
          <Covered messageId={id} />
        </Page>
      )}
    </Loaded>
  );
}
