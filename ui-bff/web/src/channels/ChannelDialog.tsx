import { Checkbox, Form, Input, Radio } from 'antd';
import { Channel_Type, ChannelService, type Channel } from '@proto/channel_pb';
import { call } from '@/api/queries';
import { FormDialog } from '@/forms/FormDialog';
import { ListInput } from '@/forms/ListInput';
import { useText } from '@/i18n/translate';

interface Values {
  name: string;
  type: Channel_Type;
  url?: string;
  secret?: string;
  dropsSecret?: boolean;
  to?: string[];
}

function Address({ saved }: { saved?: Channel }) {
  const { t } = useText();
  const type = Form.useWatch<Channel_Type | undefined>('type');
  if (type === Channel_Type.EMAIL) {
    return (
      <Form.Item name="to" label={t('channel.to')} rules={[{ required: true }]}>
        <ListInput placeholder="data-team@example.com" />
      </Form.Item>
    );
  }
  return (
    <>
      <Form.Item
        name="url"
        label={t('channel.url')}
        rules={[{ required: !saved }]}
        extra={t(type === Channel_Type.WECOM ? 'channel.wecomHint' : 'channel.urlHint')}
      >
        <Input autoComplete="off" placeholder={saved ? t('field.keptIfEmpty') : 'https://'} />
      </Form.Item>
      {type === Channel_Type.WEBHOOK && (
        <Form.Item name="secret" label={t('channel.secret')}>
          <Input
            type="password"
            autoComplete="new-password"
            placeholder={t(saved?.hasSecret ? 'field.keptIfEmpty' : 'field.optional')}
          />
        </Form.Item>
      )}
      {type === Channel_Type.WEBHOOK && saved?.hasSecret && (
        <Form.Item name="dropsSecret" valuePropName="checked">
          <Checkbox>{t('channel.dropSecret')}</Checkbox>
        </Form.Item>
      )}
    </>
  );
}

export function ChannelDialog({ saved, onClose }: { saved?: Channel; onClose: () => void }) {
  const { t, options } = useText();
  function save({ name, type, to, url, secret, dropsSecret }: Values) {
    const channel = {
      name: name.trim(),
      type,
      to,
      url: url?.trim() || undefined,
      secret: dropsSecret ? '' : secret || undefined,
      etag: saved?.etag,
    };
    return saved
      ? call(ChannelService.method.updateChannel, { name: saved.name, channel })
      : call(ChannelService.method.createChannel, { channel });
  }
  return (
    <FormDialog
      title={saved?.name ?? t('channel.add')}
      initialValues={{ name: saved?.name, type: saved?.type ?? Channel_Type.WECOM, to: saved?.to }}
      onSubmit={save}
      onClose={onClose}
    >
      <Form.Item name="type" label={t('field.type')}>
        <Radio.Group
          aria-label={t('field.type')}
          optionType="button"
          disabled={!!saved}
          options={options('channelType', Channel_Type)}
        />
      </Form.Item>
      <Form.Item name="name" label={t('field.name')} rules={[{ required: true, whitespace: true }]}>
        <Input autoFocus disabled={!!saved} />
      </Form.Item>
      <Address saved={saved} />
    </FormDialog>
  );
}
