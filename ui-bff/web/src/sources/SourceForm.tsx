import { useMutation } from '@tanstack/react-query';
import { Alert, Button, Form } from 'antd';
import { useNavigate } from 'react-router';
import { DataSourceService, type DataSource } from '@proto/data_source_pb';
import { Refusal } from '@/api/http';
import { call } from '@/api/queries';
import { useSubmit } from '@/forms/useSubmit';
import { describeProblem } from '@/i18n/problems';
import { useText } from '@/i18n/translate';
import { paths } from '@/shell/paths';
import { LinkButton } from '@/widgets/LinkButton';
import { Panel } from '@/widgets/Panel';
import { AdvancedFields, ConnectionFields, ScopeFields } from './SourceFields';
import { fromValues, toValues, type SourceValues } from './sourceValues';

const methods = DataSourceService.method;

export function SourceForm({ saved }: { saved?: DataSource }) {
  const text = useText();
  const { t } = text;
  const navigate = useNavigate();
  const [form] = Form.useForm<SourceValues>();
  const values = Form.useWatch((all: SourceValues) => ({ ...toValues(saved), ...all }), { form, preserve: true }) as
    SourceValues | undefined;
  const typed = () => fromValues(form.getFieldsValue(true) as SourceValues, saved);

  const submit = useSubmit(form, async () => {
    if (saved) {
      await call(methods.updateDataSource, { name: saved.name, dataSource: typed(), updateMask: { paths: ['*'] } });
      await navigate('/sources');
    } else {
      const { name, isActive } = await call(methods.createDataSource, { dataSource: typed() });
      await navigate(isActive === false ? '/sources' : paths.datasetsOf(name));
    }
  });

  const test = useMutation({
    onMutate: submit.clear,
    onError: submit.showError,
    mutationFn: async () => {
      const found = await call(methods.testConnection, { name: saved?.name, dataSource: typed() });
      if (found.problem) throw new Refusal('FAILED_PRECONDITION', '', [found.problem]);
      return found;
    },
  });

  const shown = { values: values ?? toValues(saved), isSaved: !!saved, dbNames: test.data?.dbNames ?? [] };
  return (
    <Form {...submit.formProps} initialValues={toValues(saved)} className="stack">
      <Panel title={t('source.connection')}>
        <ConnectionFields {...shown} />
      </Panel>
      <Panel title={t('source.scope')}>
        <ScopeFields {...shown} />
      </Panel>
      <Panel>
        <AdvancedFields {...shown} />
      </Panel>
      {test.data && (
        <Alert
          showIcon
          type={test.data.warnings.length ? 'warning' : 'success'}
          title={t('source.connected', { version: test.data.serverVersion, count: test.data.dbNames.length })}
          description={test.data.warnings.map((warning) => describeProblem(text, warning)).join(' ') || undefined}
        />
      )}
      {submit.alert}
      <div className="row spread">
        <Button loading={test.isPending} onClick={() => test.mutate()}>
          {t('source.test')}
        </Button>
        <div className="row">
          <LinkButton to="/sources">{t('action.cancel')}</LinkButton>
          <Button type="primary" htmlType="submit" loading={submit.isPending}>
            {t('action.save')}
          </Button>
        </div>
      </div>
    </Form>
  );
}
