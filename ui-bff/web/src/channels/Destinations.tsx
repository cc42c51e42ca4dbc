import type { SelectProps } from 'antd';
import { ChannelService } from '@proto/channel_pb';
import { useRead } from '@/api/queries';
import { ListInput } from '@/forms/ListInput';
import { useText } from '@/i18n/translate';

export function useChannelNames(): string[] {
  return useRead(ChannelService.method.listChannels, { pageSize: 1000 }).data?.channels.map(({ name }) => name) ?? [];
}

/** Channels, which are offered, and email addresses, which are typed. */
export function DestinationsInput(props: SelectProps<string[]>) {
  const { t } = useText();
  return <ListInput choices={useChannelNames()} placeholder={t('builder.alertHint')} {...props} />;
}
