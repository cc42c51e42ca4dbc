import { Checkbox, Form } from 'antd';
import { DatasetService, type Dataset } from '@proto/dataset_pb';
import { call, useRead } from '@/api/queries';
import { FormDialog } from '@/forms/FormDialog';
import { ZoneSelect } from '@/forms/ZoneSelect';
import { useText } from '@/i18n/translate';
import { SchedulePicker } from './SchedulePicker';

function Fields() {
  const { t } = useText();
  const timeZone = Form.useWatch<string | undefined>('timeZone');
  return (
    <>
      <Form.Item name="timeZone" label={t('schedule.timeZone')}>
        <ZoneSelect />
      </Form.Item>
      <Form.Item name="scheduleInterval" label={t('field.schedule')} rules={[{ required: true }]}>
        <SchedulePicker timeZone={timeZone ?? 'UTC'} />
      </Form.Item>
      <Form.Item name="isActive" valuePropName="checked">
        <Checkbox>{t('dataset.runOnSchedule')}</Checkbox>
      </Form.Item>
    </>
  );
}

export function ScheduleDialog({ datasets, onClose }: { datasets: Dataset[]; onClose: () => void }) {
  const { t } = useText();
  // A ticked dataset is a copy, which an earlier save has left behind.
  const fresh = useRead(
    DatasetService.method.getDataset,
    { datasetName: datasets[0]?.datasetName },
    { forEditing: true },
  );
  if (fresh.isPending) return null;
  const first = fresh.data ?? datasets[0];
  return (
    <FormDialog
      title={t('schedule.title', { count: datasets.length })}
      initialValues={{
        timeZone: first?.timeZone || 'UTC',
        scheduleInterval: first?.scheduleInterval || '@daily',
        isActive: true,
      }}
      onClose={onClose}
      onSubmit={(dataset: Pick<Dataset, 'timeZone' | 'scheduleInterval' | 'isActive'>) =>
        call(DatasetService.method.batchUpdateDatasets, {
          datasetNames: datasets.map(({ datasetName }) => datasetName),
          dataset,
          updateMask: { paths: ['schedule_interval', 'time_zone', 'is_active'] },
        })
      }
    >
      <Fields />
    </FormDialog>
  );
}
