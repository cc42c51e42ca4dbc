import { App, Form } from 'antd';
import { AuthoringService } from '@proto/authoring_pb';
import { CheckService, type Check } from '@proto/check_pb';
import { call } from '@/api/queries';
import { DatasetPicker } from '@/datasets/DatasetPicker';
import { FormDialog } from '@/forms/FormDialog';
import { describeProblem } from '@/i18n/problems';
import { useText } from '@/i18n/translate';
import { Code } from '@/widgets/Code';

/** A check that is a whole `checks for` file names its table. Through the form's model it becomes a bare one. */
async function withoutTable({ checkYml, datasetName }: Check) {
  const { rule } = await call(AuthoringService.method.parseRule, { checkYml, datasetName });
  return rule ? (await call(AuthoringService.method.printRule, { rule })).checkYml : checkYml;
}

export function CopyDialog({ check, onClose }: { check: Check; onClose: () => void }) {
  const text = useText();
  const { t } = text;
  const { message, modal } = App.useApp();

  async function copy({ datasetName: names }: { datasetName: string[] }) {
    const { checkName, weight, owner, alertList, dimension } = check;
    const checkYml = await withoutTable(check);
    const { checks } = await call(CheckService.method.batchCreateChecks, {
      checks: names.map((datasetName) => ({ datasetName, checkName, checkYml, weight, owner, alertList, dimension })),
    });
    const title = t('check.added', { count: checks.length });
    const warnings = checks.flatMap((made) =>
      made.warnings.map((warning) => `${made.datasetName}: ${describeProblem(text, warning)}`),
    );
    if (warnings.length) modal.warning({ title, content: <p className="wrap">{warnings.join('\n')}</p> });
    else message.success(title);
  }

  return (
    <FormDialog title={t('check.copy')} onSubmit={copy} onClose={onClose}>
      <div className="stack">
        <Code>{check.checkYml}</Code>
        <Form.Item name="datasetName" label={t('nav.datasets')} rules={[{ required: true }]}>
          <DatasetPicker mode="multiple" except={check.datasetName} />
        </Form.Item>
      </div>
    </FormDialog>
  );
}
