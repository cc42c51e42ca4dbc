import { Form, Input, InputNumber, Select } from 'antd';
import type { ParseRuleResponse } from '@proto/authoring_pb';
import { Dimension } from '@proto/result_pb';
import { DestinationsInput } from '@/channels/Destinations';
import { useText } from '@/i18n/translate';

export interface Settings {
  checkName: string;
  owner: string;
  weight: number | null;
  dimension?: Dimension;
  alertList: string[];
}

/** The name and the dimension come from the rule, unless they are given. */
export function SettingsFields({ parsed }: { parsed?: ParseRuleResponse }) {
  const { t, label, options } = useText();
  return (
    <div className="fields settings">
      <Form.Item className="whole" name="checkName" label={t('field.name')}>
        <Input placeholder={parsed?.checkName} />
      </Form.Item>
      <Form.Item name="owner" label={t('field.owner')}>
        <Input />
      </Form.Item>
      <Form.Item name="alertList" label={t('field.alertList')}>
        <DestinationsInput />
      </Form.Item>
      <Form.Item name="weight" label={t('builder.weight')}>
        <InputNumber controls={false} precision={0} min={1} max={100} />
      </Form.Item>
      <Form.Item name="dimension" label={t('field.dimension')}>
        <Select
          allowClear
          options={options('dimension', Dimension)}
          placeholder={label('dimension', Dimension, parsed?.dimension ?? 0)}
        />
      </Form.Item>
    </div>
  );
}
