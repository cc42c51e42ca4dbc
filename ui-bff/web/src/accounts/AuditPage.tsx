import { AccountService } from '@proto/account_pb';
import { useRead } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { SearchFilter } from '@/lists/Filters';
import { List } from '@/lists/List';
import { useListState } from '@/lists/useListState';
import { Blank } from '@/widgets/Blank';
import { Page } from '@/widgets/Page';
import { Time } from '@/widgets/Time';

export default function AuditPage() {
  const { t } = useText();
  const list = useListState();
  const query = useRead(
    AccountService.method.listAuditEvents,
    { ...list.walked, actor: list.get('actor') },
    { keepPrevious: true },
  );
  return (
    <Page title={t('nav.audit')}>
      <SearchFilter name="actor" label={t('user.name')} />
      <List
        query={query}
        rows={(reply) => reply.auditEvents}
        empty={<Blank title={t('audit.none')} />}
        columns={[
          { title: t('field.time'), render: ({ createTime }) => <Time value={createTime} /> },
          { title: t('user.name'), render: ({ actor }) => actor },
          { title: t('audit.action'), render: ({ action }) => <code>{action}</code> },
          { title: t('audit.target'), render: ({ target }) => <span className="name">{target}</span> },
          { title: t('audit.detail'), render: ({ detail }) => <code className="muted wrap">{detail}</code> },
        ]}
      />
    </Page>
  );
}
