import { Form, Input, Select } from 'antd';
import type { Dataset } from '@proto/dataset_pb';
import { TemplateParameter_Kind, TemplateService, type Template } from '@proto/template_pb';
import { call } from '@/api/queries';
import { FormDialog } from '@/forms/FormDialog';
import { useText } from '@/i18n/translate';

interface Props {
  template: Template;
  dataset: Dataset;
  onFilled: (checkYml: string) => void;
  onClose: () => void;
}

export function FillDialog({ template, dataset, onFilled, onClose }: Props) {
  const { t } = useText();
  async function fill(values: Record<string, string>) {
    const { checkYml } = await call(TemplateService.method.fillTemplate, {
      id: template.id,
      datasetName: dataset.datasetName,
      values,
    });
    onFilled(checkYml);
  }
  return (
    <FormDialog title={template.name} submitLabel={t('template.use')} onSubmit={fill} onClose={onClose}>
      <p className="muted wrap" style={{ marginBottom: 16 }}>
        {template.description}
      </p>
      {template.parameters.map(({ name, kind }) => (
        <Form.Item key={name} name={name} label={name} rules={[{ required: true }]}>
          {kind === TemplateParameter_Kind.COLUMN ? (
            <Select showSearch options={dataset.columns.map((column) => ({ value: column.name }))} />
          ) : (
            <Input inputMode={kind === TemplateParameter_Kind.NUMBER ? 'decimal' : 'text'} />
          )}
        </Form.Item>
      ))}
    </FormDialog>
  );
}
