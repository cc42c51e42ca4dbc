import { Button, Form, Input, Radio } from 'antd';
import { useState } from 'react';
import { AccountService, User_Role, type User } from '@proto/account_pb';
import { call, useRead } from '@/api/queries';
import { FormDialog } from '@/forms/FormDialog';
import { useText } from '@/i18n/translate';
import { List } from '@/lists/List';
import { useListState } from '@/lists/useListState';
import { DeleteButton } from '@/widgets/DeleteButton';
import { Page } from '@/widgets/Page';
import { Time } from '@/widgets/Time';

const methods = AccountService.method;

function UserDialog({ saved, onClose }: { saved?: User; onClose: () => void }) {
  const { t, label, options } = useText();
  const save = ({ name, role, password }: Pick<User, 'name' | 'role' | 'password'>) =>
    saved
      ? call(methods.updateUser, { name, user: { role, password } })
      : call(methods.createUser, { user: { name: name.trim(), role, password } });
  const roles = options('role', User_Role).map(({ value, label: name }) => ({
    value,
    label: (
      <>
        {name} <span className="muted">{label('roleHint', User_Role, value)}</span>
      </>
    ),
  }));
  return (
    <FormDialog
      title={saved?.name ?? t('user.add')}
      initialValues={{ name: saved?.name, role: saved?.role ?? User_Role.EDITOR }}
      onSubmit={save}
      onClose={onClose}
    >
      <Form.Item name="name" label={t('user.name')} rules={[{ required: true, whitespace: true }]}>
        <Input autoFocus autoComplete="off" disabled={!!saved} />
      </Form.Item>
      <Form.Item name="password" label={t('field.password')} rules={[{ required: !saved }]}>
        <Input type="password" autoComplete="new-password" placeholder={saved && t('field.keptIfEmpty')} />
      </Form.Item>
      <Form.Item name="role" label={t('user.role')}>
        <Radio.Group vertical aria-label={t('user.role')} options={roles} />
      </Form.Item>
    </FormDialog>
  );
}

export default function UsersPage() {
  const { t, label } = useText();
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
          { title: t('user.name'), render: ({ name }) => <strong className="name">{name}</strong> },
          { title: t('user.role'), render: ({ role }) => label('role', User_Role, role) },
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
