import { Button } from 'antd';
import { useState } from 'react';
import { AccountService, User_Role, type User } from '@proto/account_pb';
import { call, useRead } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { List } from '@/lists/List';
import { useListState } from '@/lists/useListState';
import { DeleteButton } from '@/widgets/DeleteButton';
import { Page } from '@/widgets/Page';
import { Time } from '@/widgets/Time';
import { UserDialog } from './UserDialog';

const methods = AccountService.method;

function Role({ user: { role, isLimited, dataSourceNames } }: { user: User }) {
  const { t, label } = useText();
  return (
    <>
      {label('role', User_Role, role)}
      {isLimited && role === User_Role.EDITOR && (
        <p className="muted small word">
          {dataSourceNames.length ? t('user.limitedTo', { names: dataSourceNames.join(', ') }) : t('user.noSources')}
        </p>
      )}
    </>
  );
}

export default function UsersPage() {
  const { t } = useText();
  const [dialog, setDialog] = useState<{ saved?: User }>();
  const query = useRead(methods.listUsers, useListState().walked, { keepPrevious: true });
  const add = (
    <Button type="primary" onClick={() => setDialog({})}>
      {t('user.add')}
    </Button>
  );
  return (
    <Page title={t('nav.users')} actions={add}>
      <List
        query={query}
        rows={(reply) => reply.users}
        empty={null}
        columns={[
          {
            title: t('user.name'),
            render: ({ name, isExternal }) => (
              <>
                <strong className="name">{name}</strong>
                {isExternal && <p className="muted small">{t('user.external')}</p>}
              </>
            ),
          },
          { title: t('user.role'), render: (user) => <Role user={user} /> },
          { title: t('field.created'), render: ({ createTime }) => <Time value={createTime} /> },
          {
            title: t('field.actions'),
            isActions: true,
            render: (user) => (
              <>
                <Button size="small" onClick={() => setDialog({ saved: user })}>
                  {t('action.edit')}
                </Button>
                <DeleteButton name={user.name} action={() => call(methods.deleteUser, { name: user.name })} />
              </>
            ),
          },
        ]}
      />
      {dialog && <UserDialog saved={dialog.saved} onClose={() => setDialog(undefined)} />}
    </Page>
  );
}
