import { Checkbox, Form, Input, Radio, Select } from 'antd';
import { AccountService, User_Role, type User } from '@proto/account_pb';
import { call } from '@/api/queries';
import { FormDialog } from '@/forms/FormDialog';
import { useText } from '@/i18n/translate';
import { useSourceNames } from '@/sources/useSourceNames';

const methods = AccountService.method;

type Values = Pick<User, 'name' | 'role'> & Partial<Pick<User, 'password' | 'isLimited' | 'dataSourceNames'>>;

function LimitFields() {
  const { t } = useText();
  const role = Form.useWatch<User_Role | undefined>('role');
  const isLimited = Form.useWatch<boolean | undefined>('isLimited');
  const sources = useSourceNames().map((value) => ({ value }));
  if (role !== User_Role.EDITOR) return null;
  return (
    <>
      <Form.Item name="isLimited" valuePropName="checked" style={{ marginBottom: 8 }}>
        <Checkbox>{t('user.limit')}</Checkbox>
      </Form.Item>
      {isLimited && (
        <Form.Item name="dataSourceNames" label={t('user.sources')} extra={t('user.sourcesHint')}>
          <Select mode="multiple" options={sources} />
        </Form.Item>
      )}
    </>
  );
}

export function UserDialog({ saved, onClose }: { saved?: User; onClose: () => void }) {
  const { t, label, options } = useText();

  function save({ name, ...user }: Values) {
    if (!saved) return call(methods.createUser, { user: { ...user, name: name.trim() } });
    const paths = ['data_source_names', 'is_limited'];
    if (!saved.isExternal) paths.push('role');
    if (user.password) paths.push('password');
    return call(methods.updateUser, { name, user, updateMask: { paths } });
  }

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
      initialValues={{
        name: saved?.name,
        role: saved?.role ?? User_Role.EDITOR,
        isLimited: saved?.isLimited,
        dataSourceNames: saved?.dataSourceNames,
      }}
      onSubmit={save}
      onClose={onClose}
    >
      <Form.Item name="name" label={t('user.name')} rules={[{ required: true, whitespace: true }]}>
        <Input autoFocus autoComplete="off" disabled={!!saved} />
      </Form.Item>
      {!saved?.isExternal && (
        <Form.Item name="password" label={t('field.password')} rules={[{ required: !saved }]}>
          <Input type="password" autoComplete="new-password" placeholder={saved && t('field.keptIfEmpty')} />
        </Form.Item>
      )}
      <Form.Item name="role" label={t('user.role')} extra={saved?.isExternal && t('user.externalHint')}>
        <Radio.Group vertical aria-label={t('user.role')} disabled={saved?.isExternal} options={roles} />
      </Form.Item>
      <LimitFields />
    </FormDialog>
  );
}
