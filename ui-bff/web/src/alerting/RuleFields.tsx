import { Checkbox, Form, Input, InputNumber, Select } from 'antd';
import { AlertRule_GroupBy } from '@proto/alert_rule_pb';
import { Dimension, Result_State } from '@proto/result_pb';
import { DestinationsInput } from '@/channels/Destinations';
import { DatasetPicker } from '@/datasets/DatasetPicker';
import { DurationInput } from '@/forms/DurationInput';
import { ListInput } from '@/forms/ListInput';
import { ZoneSelect } from '@/forms/ZoneSelect';
import { useText } from '@/i18n/translate';
import { useSourceNames } from '@/sources/useSourceNames';

const failures = [Result_State.WARN, Result_State.FAIL, Result_State.ERROR];
const count = { className: 'wide', controls: false, precision: 0, min: 1, max: 1e6 };
const required = [{ required: true }];

export function MatchFields() {
  const { t, options } = useText();
  const any = t('alertRule.any');
  return (
    <>
      <p className="muted small" style={{ marginBottom: 12 }}>
        {t('alertRule.matchHint')}
      </p>
      <div className="columns">
        <Form.Item name="sources" label={t('nav.sources')}>
          <ListInput choices={useSourceNames()} placeholder={any} />
        </Form.Item>
        <Form.Item name="owners" label={t('alertRule.owners')}>
          <ListInput placeholder={any} />
        </Form.Item>
      </div>
      <Form.Item name="datasets" label={t('nav.datasets')}>
        <DatasetPicker mode="tags" placeholder={any} />
      </Form.Item>
      <div className="columns">
        <Form.Item name="dimensions" label={t('field.dimension')}>
          <Select mode="multiple" placeholder={any} options={options('dimension', Dimension)} />
        </Form.Item>
        <Form.Item name="states" label={t('field.state')}>
          <Select
            mode="multiple"
            placeholder={any}
            options={options('state', Result_State).filter(({ value }) => failures.includes(value))}
          />
        </Form.Item>
      </div>
      <div className="columns">
        <Form.Item name="minWeight" label={t('alertRule.minWeight')}>
          <InputNumber {...count} placeholder={any} />
        </Form.Item>
        <Form.Item name="maxWeight" label={t('alertRule.maxWeight')}>
          <InputNumber {...count} placeholder={any} />
        </Form.Item>
      </div>
    </>
  );
}

export function TellingFields() {
  const { t, options } = useText();
  return (
    <>
      <Form.Item name="alertList" label={t('field.alertList')} extra={t('alertRule.listHint')}>
        <DestinationsInput />
      </Form.Item>
      <div className="columns">
        <Form.Item name="afterFailures" label={t('alertRule.afterFailures')}>
          <InputNumber {...count} placeholder="1" />
        </Form.Item>
        <Form.Item name="repeatInterval" label={t('alertRule.repeat')}>
          <DurationInput label={t('alertRule.repeat')} usualUnit={3600} placeholder={t('rule.never')} />
        </Form.Item>
      </div>
      <div className="columns">
        <Form.Item name="groupBy" label={t('alertRule.groupBy')}>
          <Select
            mode="multiple"
            placeholder={t('alertRule.oneGroup')}
            options={options('groupBy', AlertRule_GroupBy)}
          />
        </Form.Item>
        <Form.Item name="groupWait" label={t('alertRule.groupWait')}>
          <DurationInput label={t('alertRule.groupWait')} usualUnit={1} placeholder="0" />
        </Form.Item>
      </div>
      <QuietHoursFields />
      <EscalationFields />
    </>
  );
}

function QuietHoursFields() {
  const { t } = useText();
  const isOn = Form.useWatch<boolean | undefined>('hasQuietHours');
  return (
    <>
      <Form.Item name="hasQuietHours" valuePropName="checked" style={{ margin: 0 }}>
        <Checkbox>{t('alertRule.quietHours')}</Checkbox>
      </Form.Item>
      {isOn && (
        <div className="columns" style={{ '--column': '130px' }}>
          <Form.Item name="start" label={t('silence.from')} rules={required}>
            <Input type="time" />
          </Form.Item>
          <Form.Item name="end" label={t('silence.until')} rules={required}>
            <Input type="time" />
          </Form.Item>
          <Form.Item name="timeZone" label={t('schedule.timeZone')}>
            <ZoneSelect />
          </Form.Item>
        </div>
      )}
    </>
  );
}

function EscalationFields() {
  const { t } = useText();
  const isOn = Form.useWatch<boolean | undefined>('escalates');
  return (
    <>
      <Form.Item name="escalates" valuePropName="checked" style={{ margin: 0 }}>
        <Checkbox>{t('alertRule.escalates')}</Checkbox>
      </Form.Item>
      {isOn && (
        <div className="columns">
          <Form.Item name="after" label={t('alertRule.escalateAfter')} rules={required}>
            <DurationInput label={t('alertRule.escalateAfter')} usualUnit={60} />
          </Form.Item>
          <Form.Item name="escalationAlertList" label={t('alertRule.escalateTo')} rules={required}>
            <DestinationsInput />
          </Form.Item>
        </div>
      )}
    </>
  );
}
