import { Alert, Button, Form, Input } from 'antd';
import { useLocation } from 'react-router';
import { API } from '@/api/http';
import { useSubmit } from '@/forms/useSubmit';
import { isMessageKey, useText } from '@/i18n/translate';
import { AppearanceButtons } from '@/shell/AppearanceButtons';
import { Brand } from '@/shell/Brand';
import { Panel } from '@/widgets/Panel';
import { signIn, useHasSingleSignOn } from './session';

const REFUSAL = 'sso_error';

function SingleSignOn() {
  const { t } = useText();
  const { pathname, search } = useLocation();
  const query = new URLSearchParams(search);
  const refusal = query.has(REFUSAL) && `singleSignOn.${query.get(REFUSAL) ?? ''}`;
  query.delete(REFUSAL);
  const next = query.size ? `${pathname}?${query.toString()}` : pathname;
  return (
    <div className="stack" style={{ marginBottom: 16 }}>
      {refusal && <Alert type="error" showIcon title={t(isMessageKey(refusal) ? refusal : 'singleSignOn.failed')} />}
      <Button block type="primary" href={`${API}/session/oidc?next=${encodeURIComponent(next)}`}>
        {t('session.singleSignOn')}
      </Button>
      <p className="muted small" style={{ textAlign: 'center' }}>
        {t('session.orPassword')}
      </p>
    </div>
  );
}

export default function SignInPage() {
  const { t } = useText();
  const [form] = Form.useForm<{ name: string; password: string }>();
  const submit = useSubmit(form, signIn);
  const hasSingleSignOn = useHasSingleSignOn();
  return (
    <main className="sign-in stack">
      <div className="row spread">
        <h1>
          <Brand />
        </h1>
        <AppearanceButtons />
      </div>
      <Panel>
        {hasSingleSignOn && <SingleSignOn />}
        <Form {...submit.formProps}>
          <Form.Item name="name" label={t('user.name')} rules={[{ required: true }]}>
            <Input autoFocus autoComplete="username" autoCapitalize="none" />
          </Form.Item>
          <Form.Item name="password" label={t('field.password')} rules={[{ required: true }]}>
            <Input type="password" autoComplete="current-password" />
          </Form.Item>
          {submit.alert}
          <Button block type={hasSingleSignOn ? 'default' : 'primary'} htmlType="submit" loading={submit.isPending}>
            {t('session.signIn')}
          </Button>
        </Form>
      </Panel>
      {!hasSingleSignOn && <p className="muted small">{t('session.firstPassword')}</p>}
    </main>
  );
}
