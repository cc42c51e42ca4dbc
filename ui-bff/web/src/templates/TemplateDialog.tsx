import { App, Form, Input, Select } from 'antd';
import { TemplateParameter_Kind, TemplateService } from '@proto/template_pb';
import { call } from '@/api/queries';
import { FormDialog } from '@/forms/FormDialog';
import { useText } from '@/i18n/translate';
import { blanksIn } from './blanks';

const example = `failed rows:
  fail query: |
    SELECT * FROM {{table}}
    WHERE {{column}} > {{limit}}
`;

interface Values {
  name: string;
  description?: string;
  checkYml: string;
  kinds?: Record<string, TemplateParameter_Kind>;
}

function ParameterKinds() {
  const { t, options } = useText();
  const checkYml = Form.useWatch<string | undefined>('checkYml') ?? '';
  return (
    <div className="columns" style={{ '--column': '160px' }}>
      {blanksIn(checkYml).map((name) => (
        <Form.Item
          key={name}
          name={['kinds', name]}
          label={t('template.kindOf', { name })}
          initialValue={/col/i.test(name) ? TemplateParameter_Kind.COLUMN : TemplateParameter_Kind.NUMBER}
        >
          <Select options={options('parameter', TemplateParameter_Kind)} />
        </Form.Item>
      ))}
    </div>
  );
}

export function TemplateDialog({ checkYml = example, onClose }: { checkYml?: string; onClose: () => void }) {
  const { t } = useText();
  const { message } = App.useApp();
  async function save({ kinds, ...template }: Values) {
    const parameters = blanksIn(template.checkYml).map((name) => ({ name, kind: kinds?.[name] }));
    await call(TemplateService.method.createTemplate, { template: { ...template, parameters } });
    message.success(t('template.saved'));
  }
  return (
    <FormDialog title={t('template.add')} width={620} initialValues={{ checkYml }} onSubmit={save} onClose={onClose}>
      <Form.Item name="name" label={t('field.name')} rules={[{ required: true, whitespace: true }]}>
        <Input autoFocus />
      </Form.Item>
      <Form.Item name="description" label={t('template.description')}>
        <Input />
      </Form.Item>
      <Form.Item
        name="checkYml"
        label={t('field.sodacl')}
        extra={t('template.blanksHint', { braces: '{{limit}}', table: '{{table}}' })}
        rules={[{ required: true }]}
      >
        <Input.TextArea className="source-text" spellCheck={false} autoSize={{ minRows: 5 }} />
      </Form.Item>
      <ParameterKinds />
    </FormDialog>
  );
}
