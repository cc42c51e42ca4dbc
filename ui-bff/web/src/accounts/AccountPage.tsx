import { App, Button, Form, Input } from 'antd';
import { AccountService, User_Role } from '@proto/account_pb';
import { call } from '@/api/queries';
import { useSubmit } from '@/forms/useSubmit';
import { useText } from '@/i18n/translate';
import { useUser } from '@/session/session';
import { Page } from '@/widgets/Page';
import { Panel } from '@/widgets/Panel';

export default function AccountPage() {
  const { t, label } = useText();
  const { message } = App.useApp();
  const { name, role, isExternal } = useUser();
  const [form] = Form.useForm<{ currentPassword: string; newPassword: string }>();
  const submit = useSubmit(form, async (passwords) => {
    await call(AccountService.method.changePassword, passwords);
    form.resetFields();
    message.success(t('user.passwordChanged'));
  });
  if (isExternal) {
    return (
      <Page title={name} subtitle={label('role', User_Role, role)}>
        <p className="muted">{t('user.externalHint')}</p>
      </Page>
    );
  }
  return (
    <Page title={name} subtitle={label('role', User_Role, role)}>
      <div style={{ maxWidth: 420 }}>
        <Panel title={t('user.changePassword')}>
          <Form {...submit.formProps}>
            <Form.Item name="currentPassword" label={t('user.currentPassword')} rules={[{ required: true }]}>
              <Input type="password" autoComplete="current-password" />
            </Form.Item>
            <Form.Item name="newPassword" label={t('user.newPassword')} rules={[{ required: true }]}>
              <Input type="password" autoComplete="new-password" />
            </Form.Item>
            {submit.alert}
            <Button type="primary" htmlType="submit" loading={submit.isPending}>
              {t('action.save')}
            </Button>
          </Form>
        </Panel>
      </div>
    </Page>
  );
}
