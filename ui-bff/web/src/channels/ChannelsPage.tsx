import { App, Button } from 'antd';
import { useState } from 'react';
import { Link } from 'react-router';
import { Channel_Type, ChannelService, type Channel } from '@proto/channel_pb';
import { call, useRead } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { List } from '@/lists/List';
import { useListState } from '@/lists/useListState';
import { useUser } from '@/session/session';
import { paths } from '@/shell/paths';
import { ActionButton } from '@/widgets/ActionButton';
import { Blank } from '@/widgets/Blank';
import { DeleteButton } from '@/widgets/DeleteButton';
import { Page } from '@/widgets/Page';
import { Ago } from '@/widgets/Time';
import { ChannelDialog } from './ChannelDialog';
import { ChannelHealth } from './ChannelHealth';

export default function ChannelsPage() {
  const { t, label } = useText();
  const { message } = App.useApp();
  const { isAdmin, canEditAll } = useUser();
  const [dialog, setDialog] = useState<{ saved?: Channel }>();
  const query = useRead(ChannelService.method.listChannels, useListState().numbered, {
    keepPrevious: true,
    poll: 5000,
  });

  async function test(name: string) {
    const { isSent, error } = await call(ChannelService.method.testChannel, { name });
    if (isSent) message.success(t('channel.sent'));
    else message.error(t('problem.detail', { summary: t('channel.notSent'), detail: error }), 8);
  }

  const add = isAdmin && (
    <Button type="primary" onClick={() => setDialog({})}>
      {t('channel.add')}
    </Button>
  );
  return (
    <Page title={t('nav.channels')} actions={add}>
      <List
        query={query}
        rows={(reply) => reply.channels}
        empty={<Blank title={t('channel.none')} hint={t('channel.noneHint')} />}
        columns={[
          {
            title: t('field.name'),
            render: ({ name }) => (
              <Link className="name" to={paths.deliveriesTo(name)}>
                {name}
              </Link>
            ),
          },
          { title: t('field.type'), render: ({ type }) => label('channelType', Channel_Type, type) },
          {
            title: t('channel.address'),
            render: ({ urlHost, to }) => <span className="word">{urlHost || to.join(', ')}</span>,
          },
          { title: t('field.state'), render: (channel) => <ChannelHealth channel={channel} /> },
          { title: t('channel.lastSent'), render: ({ lastSentTime }) => <Ago value={lastSentTime} /> },
          canEditAll && {
            title: t('field.actions'),
            isActions: true,
            render: (channel) => (
              <>
                <ActionButton size="small" action={() => test(channel.name)}>
                  {t('channel.test')}
                </ActionButton>
                {isAdmin && (
                  <>
                    <Button size="small" onClick={() => setDialog({ saved: channel })}>
                      {t('action.edit')}
                    </Button>
                    <DeleteButton
                      name={channel.name}
                      action={() => call(ChannelService.method.deleteChannel, { name: channel.name })}
                    />
                  </>
                )}
              </>
            ),
          },
        ]}
      />
      {dialog && <ChannelDialog saved={dialog.saved} onClose={() => setDialog(undefined)} />}
    </Page>
  );
}
