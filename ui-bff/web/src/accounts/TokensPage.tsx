import { timestampFromMs } from '@bufbuild/protobuf/wkt';
import { Button, Form, Input, Select } from 'antd';
import { useState } from 'react';
import { AccountService } from '@proto/account_pb';
import { API } from '@/api/http';
import { call, useRead } from '@/api/queries';
import { FormDialog } from '@/forms/FormDialog';
import { useText } from '@/i18n/translate';
import { List } from '@/lists/List';
import { useListState } from '@/lists/useListState';
import { Blank } from '@/widgets/Blank';
import { Code } from '@/widgets/Code';
import { DeleteButton } from '@/widgets/DeleteButton';
import { Page } from '@/widgets/Page';
import { Panel } from '@/widgets/Panel';
import { Time } from '@/widgets/Time';

const methods = AccountService.method;

function createToken({ name, days }: { name: string; days: number }) {
  const expireTime = days ? timestampFromMs(Date.now() + days * 86_400_000) : undefined;
  return call(methods.createApiToken, { apiToken: { name: name.trim(), expireTime } });
}

export default function TokensPage() {
  const { t } = useText();
  const [isAdding, setAdding] = useState(false);
  const [secret, setSecret] = useState('');
  const query = useRead(methods.listApiTokens, useListState().walked, { keepPrevious: true });
  const actions = (
    <>
      <Button href={`${API}/openapi.json`} target="_blank">
        {t('token.openApi')}
      </Button>
      <Button type="primary" onClick={() => setAdding(true)}>
        {t('token.add')}
      </Button>
    </>
  );
  return (
    <Page title={t('nav.tokens')} subtitle={t('token.hint')} actions={actions}>
      {secret && (
        <Panel title={t('token.copyNow')}>
          <Code>{secret}</Code>
        </Panel>
      )}
      <List
        query={query}
        rows={(reply) => reply.apiTokens}
        empty={<Blank title={t('token.none')} />}
        columns={[
          { title: t('field.name'), render: ({ name }) => <strong className="name">{name}</strong> },
          { title: t('user.name'), render: ({ userName }) => userName },
          { title: t('field.created'), render: ({ createTime }) => <Time value={createTime} /> },
          {
            title: t('token.expires'),
            render: ({ expireTime }) => (expireTime ? <Time value={expireTime} /> : t('token.never')),
          },
          {
            title: t('field.actions'),
            isActions: true,
            render: ({ id, name }) => <DeleteButton name={name} action={() => call(methods.deleteApiToken, { id })} />,
          },
        ]}
      />
      {isAdding && (
        <FormDialog<Parameters<typeof createToken>[0]>
          title={t('token.add')}
          initialValues={{ days: 90 }}
          onSubmit={async (values) => setSecret((await createToken(values)).secret)}
          onClose={() => setAdding(false)}
        >
          <Form.Item name="name" label={t('field.name')} rules={[{ required: true, whitespace: true }]}>
            <Input autoFocus />
          </Form.Item>
          <Form.Item name="days" label={t('token.expires')}>
            <Select
              options={[30, 90, 365, 0].map((count) => ({
                value: count,
                label: count ? t('overview.days', { count }) : t('token.never'),
              }))}
            />
          </Form.Item>
        </FormDialog>
      )}
    </Page>
  );
}
