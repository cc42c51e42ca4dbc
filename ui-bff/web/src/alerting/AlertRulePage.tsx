import { Button, Form, Input } from 'antd';
import { useNavigate, useParams } from 'react-router';
import { AlertRuleService, type AlertRule } from '@proto/alert_rule_pb';
import { call, useRead } from '@/api/queries';
import { useSubmit } from '@/forms/useSubmit';
import { browserZone } from '@/forms/ZoneSelect';
import { useText } from '@/i18n/translate';
import { useUser } from '@/session/session';
import { usePathId } from '@/shell/paths';
import { LinkButton } from '@/widgets/LinkButton';
import { Loaded } from '@/widgets/Loaded';
import { Page } from '@/widgets/Page';
import { Panel } from '@/widgets/Panel';
import { MessagePanel } from './MessagePanel';
import { MatchFields, TellingFields } from './RuleFields';
import { fromValues, toValues, type RuleValues } from './ruleValues';

const methods = AlertRuleService.method;
const LIST = '/alert-rules';

function RuleForm({ saved }: { saved?: AlertRule }) {
  const { t } = useText();
  const navigate = useNavigate();
  const { canEditAll } = useUser();
  const [form] = Form.useForm<RuleValues>();
  const submit = useSubmit(form, async () => {
    const alertRule = { ...fromValues(form.getFieldsValue(true) as RuleValues), etag: saved?.etag };
    await (saved
      ? call(methods.updateAlertRule, { id: saved.id, alertRule, updateMask: { paths: ['*'] } })
      : call(methods.createAlertRule, { alertRule }));
    await navigate(LIST);
  });
  return (
    <Form {...submit.formProps} initialValues={toValues(saved, browserZone)} className="stack">
      <div className="split">
        <div className="stack">
          <Panel>
            <Form.Item
              name="name"
              label={t('field.name')}
              rules={[{ required: true, whitespace: true }]}
              style={{ margin: 0 }}
            >
              <Input autoFocus={!saved} />
            </Form.Item>
          </Panel>
          <Panel title={t('alertRule.match')}>
            <MatchFields />
          </Panel>
          <Panel title={t('alertRule.telling')}>
            <TellingFields />
          </Panel>
        </div>
        <MessagePanel />
      </div>
      {submit.alert}
      {canEditAll && (
        <div className="row">
          <Button type="primary" htmlType="submit" loading={submit.isPending}>
            {t('action.save')}
          </Button>
          <LinkButton to={LIST}>{t('action.cancel')}</LinkButton>
        </div>
      )}
    </Form>
  );
}

export default function AlertRulePage() {
  const { t } = useText();
  const isNew = !useParams().id;
  const query = useRead(methods.getAlertRule, { id: usePathId() }, { enabled: !isNew, forEditing: true });
  return (
    <Page
      title={isNew ? t('alertRule.add') : (query.data?.name ?? t('nav.alertRules'))}
      trail={[[t('nav.alertRules'), LIST]]}
    >
      {isNew ? <RuleForm /> : <Loaded query={query}>{(rule) => <RuleForm key={rule.id} saved={rule} />}</Loaded>}
    </Page>
  );
}
