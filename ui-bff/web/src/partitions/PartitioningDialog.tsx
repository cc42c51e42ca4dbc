import { AutoComplete, Button, Checkbox, Form, InputNumber, Radio, Select } from 'antd';
import { useState } from 'react';
import { Channel_Type, ChannelService } from '@proto/channel_pb';
import { Column_Kind, DatasetService, Partitioning_Grain, Partitioning_Weekday, type Dataset } from '@proto/dataset_pb';
import { FlowService } from '@proto/flow_pb';
import { call, useRead } from '@/api/queries';
import { columnSelect, holdsTime } from '@/datasets/columnSelect';
import { DatesInput } from '@/forms/DatesInput';
import { DurationInput } from '@/forms/DurationInput';
import { FormDialog } from '@/forms/FormDialog';
import { ZoneSelect } from '@/forms/ZoneSelect';
import { useText } from '@/i18n/translate';
import { fromValues, toValues, type PartitioningValues } from './partitioningValues';

const formats = ['yyyyMMdd', 'yyyy-MM-dd', 'yyyyMMddHH', 'epoch_seconds', 'epoch_millis'].map((value) => ({ value }));
const halves = { '--column': '260px' };

function ColumnFields({ dataset: { columns, timeZone } }: { dataset: Dataset }) {
  const { t, options } = useText();
  const form = Form.useFormInstance<PartitioningValues>();
  const name = Form.useWatch<string | undefined>('column');
  const column = columns.find((each) => each.name === name);
  const timesFirst = columns.toSorted((a, b) => Number(holdsTime(b)) - Number(holdsTime(a)));
  return (
    <div className="columns" style={halves}>
      <Form.Item name="column" label={t('partitioning.column')} rules={[{ required: true }]}>
        <Select
          {...columnSelect(timesFirst)}
          onChange={() => form.setFieldsValue({ format: '', columnTimeZone: undefined })}
        />
      </Form.Item>
      <Form.Item name="grain" label={t('partitioning.grain')}>
        <Radio.Group
          aria-label={t('partitioning.grain')}
          optionType="button"
          options={options('grain', Partitioning_Grain)}
        />
      </Form.Item>
      <Form.Item name="updatedAtColumn" label={t('partitioning.updatedAt')} extra={t('partitioning.updatedAtHint')}>
        <Select {...columnSelect(columns.filter(holdsTime))} allowClear placeholder={t('field.optional')} />
      </Form.Item>
      {column?.kind === Column_Kind.TIMESTAMP && (
        <Form.Item name="columnTimeZone" label={t('partitioning.columnZone')}>
          <ZoneSelect allowClear placeholder={timeZone || 'UTC'} />
        </Form.Item>
      )}
      {column && !holdsTime(column) && (
        <Form.Item name="format" label={t('partitioning.format')}>
          <AutoComplete options={formats} placeholder={t('partitioning.anyFormat')} />
        </Form.Item>
      )}
    </div>
  );
}

function LookbackField({ datasetName }: { datasetName: string }) {
  const { t } = useText();
  const form = Form.useFormInstance<PartitioningValues>();
  const isHourly = Form.useWatch<Partitioning_Grain | undefined>('grain') === Partitioning_Grain.HOUR;
  const seen = useRead(FlowService.method.getLateData, { datasetName }).data;
  const hours = (seen?.suggestedLookback ?? 0) * (seen?.arrivals?.isHourly ? 1 : 24);
  const count = isHourly ? hours : Math.ceil(hours / 24);
  const suggestion = count > 0 && (
    <Button type="link" size="small" style={{ padding: 0 }} onClick={() => form.setFieldValue('lookback', count)}>
      {t('partitioning.useSuggested', { count })}
    </Button>
  );
  return (
    <Form.Item
      name="lookback"
      label={t(isHourly ? 'partitioning.lookbackHours' : 'partitioning.lookbackDays')}
      extra={suggestion || t('partitioning.lookbackHint')}
    >
      <InputNumber className="wide" controls={false} precision={0} min={1} max={1e6} placeholder="14" />
    </Form.Item>
  );
}

export function PartitioningDialog({ dataset: latest, onClose }: { dataset: Dataset; onClose: () => void }) {
  const { t, options } = useText();
  // The page goes on reading the dataset, and a newer etag would hide a conflict.
  const [dataset] = useState(latest);
  const { datasetName, etag } = dataset;
  const webhooks = useRead(ChannelService.method.listChannels, { pageSize: 1000 })
    .data?.channels.filter(({ type }) => type === Channel_Type.WEBHOOK)
    .map(({ name }) => ({ value: name }));
  const save = (values: PartitioningValues) =>
    call(DatasetService.method.updateDataset, {
      datasetName,
      dataset: { partitioning: fromValues(values), etag },
      updateMask: { paths: ['partitioning'] },
    });
  return (
    <FormDialog
      title={t('partitioning.title')}
      width={680}
      initialValues={toValues(dataset.partitioning)}
      onSubmit={save}
      onClose={onClose}
    >
      <ColumnFields dataset={dataset} />
      <div className="columns" style={halves}>
        <LookbackField datasetName={datasetName} />
        <Form.Item name="allowedLateness" label={t('partitioning.lateness')} extra={t('partitioning.latenessHint')}>
          <DurationInput label={t('partitioning.lateness')} usualUnit={3600} placeholder="0" />
        </Form.Item>
      </div>
      <Form.Item name="emptyWeekdays" label={t('partitioning.emptyWeekdays')}>
        <Checkbox.Group
          aria-label={t('partitioning.emptyWeekdays')}
          options={options('weekday', Partitioning_Weekday)}
        />
      </Form.Item>
      <Form.Item name="emptyDates" label={t('partitioning.emptyDates')}>
        <DatesInput />
      </Form.Item>
      <Form.Item name="reprocessChannel" label={t('partitioning.hook')} extra={t('partitioning.hookHint')}>
        <Select
          allowClear
          options={webhooks}
          placeholder={t('field.optional')}
          notFoundContent={t('partitioning.noWebhooks')}
        />
      </Form.Item>
    </FormDialog>
  );
}
