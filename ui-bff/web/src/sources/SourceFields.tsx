import { AutoComplete, Checkbox, Form, Input, InputNumber, Radio, Select } from 'antd';
import { DataSource_Engine, DataSource_Tls } from '@proto/data_source_pb';
import { TaskService } from '@proto/task_pb';
import { useRead } from '@/api/queries';
import { ListInput } from '@/forms/ListInput';
import { useText } from '@/i18n/translate';
import { SchedulePicker } from '@/schedule/SchedulePicker';
import { More } from '@/widgets/More';
import { GREENPLUM, productName, products, suggestName, type SourceValues } from './sourceValues';

interface Props {
  values: SourceValues;
  isSaved: boolean;
  /** Known once the connection has been tested. */
  dbNames: string[];
}

const required = [{ required: true, whitespace: true }];

export function ConnectionFields({ values, isSaved }: Props) {
  const text = useText();
  const { t, options } = text;
  const engine = products[values.engine];
  const isTrino = values.engine === DataSource_Engine.TRINO;
  const choices = [...options('engine', DataSource_Engine), { value: GREENPLUM, label: productName(text, GREENPLUM) }];
  return (
    <div className="columns" style={{ '--column': '280px' }}>
      <Form.Item name="engine" label={t('source.engine')}>
        <Select<string | number> options={choices} />
      </Form.Item>
      <Form.Item name="name" label={t('field.name')}>
        <Input placeholder={suggestName(values)} />
      </Form.Item>
      <Form.Item name="host" label={t('source.host')} rules={required}>
        <Input autoFocus={!isSaved} placeholder="db.example.com" />
      </Form.Item>
      <Form.Item name="port" label={t('source.port')}>
        <InputNumber
          style={{ width: '100%' }}
          controls={false}
          precision={0}
          max={2 ** 31 - 1}
          placeholder={String(engine.port)}
        />
      </Form.Item>
      <Form.Item name="user" label={t('user.name')} rules={required} extra={t('source.userHint')}>
        <Input autoComplete="off" />
      </Form.Item>
      <Form.Item
        name="password"
        label={t(isTrino && values.passwordIsToken ? 'source.token' : 'field.password')}
        extra={isTrino && t('source.trinoPasswordHint')}
      >
        <Input type="password" autoComplete="new-password" placeholder={isSaved ? t('field.keptIfEmpty') : ''} />
      </Form.Item>
      {(engine.catalog ?? values.catalog) && (
        <Form.Item
          name="catalog"
          label={t('source.catalog')}
          extra={engine.catalog && t(`catalogHint.${engine.catalog}`)}
        >
          <Input />
        </Form.Item>
      )}
      {isTrino && (
        <Form.Item name="passwordIsToken" label={t('source.credential')}>
          <Radio.Group
            aria-label={t('source.credential')}
            options={[
              { value: false, label: t('source.withPassword') },
              { value: true, label: t('source.withToken') },
            ]}
          />
        </Form.Item>
      )}
    </div>
  );
}

export function ScopeFields({ values, dbNames }: Props) {
  const { t } = useText();
  return (
    <div className="columns">
      <Form.Item name="dbName" label={t('source.dbName')}>
        <AutoComplete options={dbNames.map((value) => ({ value }))} />
      </Form.Item>
      <Form.Item name="includeDbList" label={t('source.include')}>
        <ListInput choices={dbNames} disabled={!!values.dbName} placeholder={values.dbName ? '' : t('source.allDbs')} />
      </Form.Item>
      <Form.Item name="excludeDbList" label={t('source.exclude')}>
        <ListInput choices={dbNames} disabled={!!values.dbName} />
      </Form.Item>
    </div>
  );
}

export function AdvancedFields({ values, isSaved }: Props) {
  const { t, options } = useText();
  const workers = useRead(TaskService.method.listWorkers, { pageSize: 1000 }).data?.workers ?? [];
  return (
    <More title={t('source.advanced')} open={isSaved}>
      <div className="columns" style={{ '--column': '280px' }}>
        <Form.Item name="tls" label={t('source.tls')}>
          <Select options={options('tls', DataSource_Tls)} />
        </Form.Item>
        <Form.Item name="workerLabels" label={t('source.workerLabels')}>
          <ListInput
            choices={[...new Set(workers.flatMap(({ labels }) => labels))]}
            placeholder={t('source.anyWorker')}
          />
        </Form.Item>
        <Form.Item name="maxConcurrency" label={t('source.maxConcurrency')}>
          <InputNumber style={{ width: '100%' }} controls={false} precision={0} min={1} max={1e6} placeholder="4" />
        </Form.Item>
        <Form.Item name="queryTimeout" label={t('source.queryTimeout')}>
          <InputNumber style={{ width: '100%' }} controls={false} precision={0} min={1} max={1e9} placeholder="600" />
        </Form.Item>
      </div>
      {(values.tls === DataSource_Tls.VERIFY || values.caCert) && (
        <Form.Item name="caCert" label={t('source.caCert')}>
          <Input.TextArea rows={4} placeholder="-----BEGIN CERTIFICATE-----" />
        </Form.Item>
      )}
      <Form.Item name="scheduleInterval" label={t('source.schedule')}>
        <SchedulePicker timeZone="UTC" />
      </Form.Item>
      <Form.Item name="collectSamples" valuePropName="checked" style={{ margin: 0 }}>
        <Checkbox>{t('source.collectSamples')}</Checkbox>
      </Form.Item>
      <Form.Item name="isActive" valuePropName="checked" style={{ margin: 0 }}>
        <Checkbox>{t('source.active')}</Checkbox>
      </Form.Item>
    </More>
  );
}
