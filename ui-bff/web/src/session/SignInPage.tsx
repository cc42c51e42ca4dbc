import { Button, Form, Input } from 'antd';
import { useSubmit } from '@/forms/useSubmit';
import { useText } from '@/i18n/translate';
import { AppearanceButtons } from '@/shell/AppearanceButtons';
import { Brand } from '@/shell/Brand';
import { Panel } from '@/widgets/Panel';
import { signIn } from './session';

export default function SignInPage() {
  const { t } = useText();
  const [form] = Form.useForm<{ name: string; password: string }>();
  const submit = useSubmit(form, signIn);
  return (
    <main className="sign-in stack">
      <div className="row spread">
        <h1>
          <Brand />
        </h1>
        <AppearanceButtons />
      </div>
      <Panel>
        <Form {...submit.formProps}>
          <Form.Item name="name" label={t('user.name')} rules={[{ required: true }]}>
            <Input autoFocus autoComplete="username" autoCapitalize="none" />
          </Form.Item>
          <Form.Item name="password" label={t('field.password')} rules={[{ required: true }]}>
            <Input type="password" autoComplete="current-password" />
          </Form.Item>
          {submit.alert}
          <Button block type="primary" htmlType="submit" loading={submit.isPending}>
            {t('session.signIn')}
          </Button>
        </Form>
      </Panel>
      <p className="muted small">{t('session.firstPassword')}</p>
    </main>
  );
}
