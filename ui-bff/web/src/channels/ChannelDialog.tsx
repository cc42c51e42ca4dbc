import { Checkbox, Form, Input, Radio, Select } from 'antd';
import { Channel_Language, Channel_Type, ChannelService, type Channel } from '@proto/channel_pb';
import { call } from '@/api/queries';
import { FormDialog } from '@/forms/FormDialog';
import { ListInput } from '@/forms/ListInput';
import { useText } from '@/i18n/translate';
import { MentionsInput, type Mention } from './MentionsInput';

interface Values {
  name: string;
  type: Channel_Type;
  url?: string;
  secret?: string;
  dropsSecret?: boolean;
  to?: string[];
  language: Channel_Language;
  mentions?: Mention[];
  atMostOnce: boolean;
}

const { WECOM, EMAIL, WEBHOOK, DINGTALK, FEISHU, SLACK, ALERTMANAGER } = Channel_Type;
const signed = [WEBHOOK, DINGTALK, FEISHU];
const robots = [WECOM, DINGTALK, FEISHU, SLACK];

function useType() {
  return Form.useWatch<Channel_Type | undefined>('type') ?? WECOM;
}

function Address({ saved }: { saved?: Channel }) {
  const { t, label } = useText();
  const type = useType();
  if (type === EMAIL) {
    return (
      <Form.Item name="to" label={t('channel.to')} rules={[{ required: true }]} extra={t('channelHint.EMAIL')}>
        <ListInput placeholder="data-team@example.com" />
      </Form.Item>
    );
  }
  return (
    <>
      <Form.Item
        name="url"
        label={t(type === ALERTMANAGER ? 'channel.address' : 'channel.url')}
        rules={[{ required: !saved }]}
        extra={`${label('channelHint', Channel_Type, type)} ${t('channel.urlHint')}`}
      >
        <Input autoComplete="off" placeholder={saved ? t('field.keptIfEmpty') : 'https://'} />
      </Form.Item>
      {signed.includes(type) && (
        <Form.Item name="secret" label={t('channel.secret')}>
          <Input
            type="password"
            autoComplete="new-password"
            placeholder={t(saved?.hasSecret ? 'field.keptIfEmpty' : 'field.optional')}
          />
        </Form.Item>
      )}
      {saved?.hasSecret && (
        <Form.Item name="dropsSecret" valuePropName="checked">
          <Checkbox>{t('channel.dropSecret')}</Checkbox>
        </Form.Item>
      )}
    </>
  );
}

function Options() {
  const { t, options } = useText();
  const type = useType();
  return (
    <>
      <Form.Item name="language" label={t('channel.language')}>
        <Radio.Group aria-label={t('channel.language')} options={options('language', Channel_Language)} />
      </Form.Item>
      {robots.includes(type) && (
        <Form.Item name="mentions" label={t('channel.mentions')}>
          <MentionsInput accountLabel={t(type === WECOM || type === DINGTALK ? 'channel.idOrPhone' : 'channel.id')} />
        </Form.Item>
      )}
      <Form.Item name="atMostOnce" valuePropName="checked" extra={t('channel.atMostOnceHint')}>
        <Checkbox>{t('channel.atMostOnce')}</Checkbox>
      </Form.Item>
    </>
  );
}

export function ChannelDialog({ saved, onClose }: { saved?: Channel; onClose: () => void }) {
  const { t, options, language } = useText();
  function save({ name, url, secret, dropsSecret, mentions = [], ...rest }: Values) {
    const filled = mentions.map(([owner, account]): Mention => [owner.trim(), account.trim()]);
    const channel = {
      ...rest,
      name: name.trim(),
      url: url?.trim() || undefined,
      secret: dropsSecret ? '' : secret || undefined,
      mentions: Object.fromEntries(filled.filter(([owner, account]) => owner || account)),
      etag: saved?.etag,
    };
    return saved
      ? call(ChannelService.method.updateChannel, { name: saved.name, channel, updateMask: { paths: ['*'] } })
      : call(ChannelService.method.createChannel, { channel });
  }
  const usualLanguage = !saved && language === 'zh-CN' ? Channel_Language.ZH : Channel_Language.EN;
  return (
    <FormDialog
      title={saved?.name ?? t('channel.add')}
      initialValues={{
        name: saved?.name,
        type: saved?.type ?? WECOM,
        to: saved?.to,
        language: saved?.language || usualLanguage,
        mentions: Object.entries(saved?.mentions ?? {}),
        atMostOnce: saved?.atMostOnce ?? false,
      }}
      onSubmit={save}
      onClose={onClose}
    >
      <div className="columns">
        <Form.Item name="name" label={t('field.name')} rules={[{ required: true, whitespace: true }]}>
          <Input autoFocus disabled={!!saved} />
        </Form.Item>
        <Form.Item name="type" label={t('field.type')}>
          <Select disabled={!!saved} options={options('channelType', Channel_Type)} />
        </Form.Item>
      </div>
      <Address saved={saved} />
      <Options />
    </FormDialog>
  );
}
