import { Form, Input } from 'antd';
import { useNavigate } from 'react-router';
import { RunService } from '@proto/run_pb';
import { call } from '@/api/queries';
import { DatasetPicker } from '@/datasets/DatasetPicker';
import { FormDialog } from '@/forms/FormDialog';
import { useText } from '@/i18n/translate';

interface Values {
  datasetName: string;
  fromDate: string;
  toDate: string;
}

const required = [{ required: true }];

export function BackfillDialog({ datasetName, onClose }: { datasetName?: string; onClose: () => void }) {
  const { t } = useText();
  const navigate = useNavigate();
  async function start(values: Values) {
    await call(RunService.method.triggerRun, values);
    await navigate(`/tasks?dataset=${encodeURIComponent(values.datasetName)}`);
  }
  return (
    <FormDialog
      title={t('run.backfill')}
      submitLabel={t('run.start')}
      initialValues={{ datasetName }}
      onSubmit={start}
      onClose={onClose}
    >
      <Form.Item name="datasetName" label={t('field.dataset')} rules={required} extra={t('run.backfillHint')}>
        <DatasetPicker />
      </Form.Item>
      <div className="columns">
        <Form.Item name="fromDate" label={t('run.from')} rules={required}>
          <Input type="date" />
        </Form.Item>
        <Form.Item name="toDate" label={t('run.to')} rules={required}>
          <Input type="date" />
        </Form.Item>
      </div>
    </FormDialog>
  );
}
