import { timestampFromDate } from '@bufbuild/protobuf/wkt';
import { Button, Form, Input, Radio, Select } from 'antd';
import dayjs from 'dayjs';
import { useState } from 'react';
import { CheckService } from '@proto/check_pb';
import { SilenceService } from '@proto/silence_pb';
import { call, useRead } from '@/api/queries';
import { DatasetPicker } from '@/datasets/DatasetPicker';
import { FormDialog } from '@/forms/FormDialog';
import { formatDuration } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { useSourceNames } from '@/sources/useSourceNames';

const scopes = ['check', 'dataset', 'source', 'owner', 'all'] as const;
type Scope = (typeof scopes)[number];

interface Subject {
  dataSourceName?: string;
  datasetName?: string;
  checkName?: string;
  owner?: string;
}

interface Values extends Subject {
  scope: Scope;
  startTime?: string;
  endTime: string;
  reason: string;
}

const HOUR = 3_600_000;
const required = [{ required: true, whitespace: true }];
const hoursAfter = (hours: number, start?: string) =>
  dayjs(start || undefined)
    .add(hours, 'hour')
    .format('YYYY-MM-DDTHH:mm');

function SubjectFields() {
  const { t } = useText();
  const form = Form.useFormInstance<Values>();
  const scope = Form.useWatch<Scope | undefined>('scope');
  const datasetName = Form.useWatch<string | undefined>('datasetName');
  const sources = useSourceNames().map((value) => ({ value }));
  const checks = useRead(
    CheckService.method.listChecks,
    { datasetName, pageSize: 1000 },
    { enabled: scope === 'check' && !!datasetName },
  ).data?.checks;
  return (
    <>
      {scope === 'source' && (
        <Form.Item name="dataSourceName" label={t('field.source')} rules={required}>
          <Select showSearch options={sources} />
        </Form.Item>
      )}
      {(scope === 'dataset' || scope === 'check') && (
        <Form.Item name="datasetName" label={t('field.dataset')} rules={required}>
          <DatasetPicker onChange={() => form.setFieldValue('checkName', undefined)} />
        </Form.Item>
      )}
      {scope === 'check' && (
        <Form.Item name="checkName" label={t('field.check')} rules={required}>
          <Select showSearch options={checks?.map(({ checkName }) => ({ value: checkName }))} />
        </Form.Item>
      )}
      {scope === 'owner' && (
        <Form.Item name="owner" label={t('field.owner')} rules={required}>
          <Input />
        </Form.Item>
      )}
    </>
  );
}

function Spans() {
  const { t, language } = useText();
  const form = Form.useFormInstance<Values>();
  const last = (hours: number) =>
    form.setFieldValue('endTime', hoursAfter(hours, form.getFieldValue('startTime') as string | undefined));
  return (
    <div className="row" role="group" aria-label={t('silence.length')} style={{ margin: '-8px 0 16px' }}>
      {[1, 4, 24, 72, 168].map((hours) => (
        <Button key={hours} size="small" onClick={() => last(hours)}>
          {formatDuration(language, hours * HOUR)}
        </Button>
      ))}
    </div>
  );
}

function narrowest(about: Subject | undefined): Scope {
  if (!about) return 'dataset';
  return about.checkName ? 'check' : about.datasetName ? 'dataset' : about.dataSourceName ? 'source' : 'all';
}

export function SilenceDialog({ about, onClose }: { about?: Subject; onClose: () => void }) {
  const { t } = useText();
  const [initialValues] = useState(() => ({
    scope: narrowest(about),
    dataSourceName: about?.dataSourceName || undefined,
    datasetName: about?.datasetName || undefined,
    checkName: about?.checkName || undefined,
    owner: about?.owner,
    endTime: hoursAfter(4),
  }));

  // The form gives only the fields on show, which are those of the chosen scope.
  function save({ scope, startTime, endTime, ...rest }: Values) {
    const silence = {
      ...rest,
      allChecks: scope === 'all',
      startTime: startTime ? timestampFromDate(new Date(startTime)) : undefined,
      endTime: timestampFromDate(new Date(endTime)),
    };
    return call(SilenceService.method.createSilence, { silence });
  }

  return (
    <FormDialog
      title={t('silence.add')}
      submitLabel={t('silence.action')}
      width={560}
      initialValues={initialValues}
      onSubmit={save}
      onClose={onClose}
    >
      <Form.Item name="scope" label={t('silence.scope')}>
        <Radio.Group
          aria-label={t('silence.scope')}
          optionType="button"
          options={scopes.map((value) => ({ value, label: t(`silenceScope.${value}`) }))}
        />
      </Form.Item>
      <SubjectFields />
      <div className="columns">
        <Form.Item name="startTime" label={t('silence.fromOrNow')}>
          <Input type="datetime-local" max="9999-12-31T00:00" />
        </Form.Item>
        <Form.Item name="endTime" label={t('silence.until')} rules={required}>
          <Input type="datetime-local" max="9999-12-31T00:00" />
        </Form.Item>
      </div>
      <Spans />
      <Form.Item name="reason" label={t('silence.reason')} rules={required}>
        <Input.TextArea autoFocus={!!about} rows={2} />
      </Form.Item>
    </FormDialog>
  );
}
