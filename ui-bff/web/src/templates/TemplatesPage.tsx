import { Button } from 'antd';
import { useState } from 'react';
import { TemplateService } from '@proto/template_pb';
import { call, useRead } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { List } from '@/lists/List';
import { useListState } from '@/lists/useListState';
import { useUser } from '@/session/session';
import { Blank } from '@/widgets/Blank';
import { DeleteButton } from '@/widgets/DeleteButton';
import { Page } from '@/widgets/Page';
import { TemplateDialog } from './TemplateDialog';

export default function TemplatesPage() {
  const { t } = useText();
  const canEdit = useUser().canEditAll;
  const [isAdding, setAdding] = useState(false);
  const query = useRead(TemplateService.method.listTemplates, useListState().walked, { keepPrevious: true });
  const add = canEdit && (
    <Button type="primary" onClick={() => setAdding(true)}>
      {t('template.add')}
    </Button>
  );
  return (
    <Page title={t('nav.templates')} subtitle={t('template.hint')} actions={add}>
      <List
        query={query}
        rows={(reply) => reply.templates}
        empty={<Blank title={t('template.none')} />}
        columns={[
          {
            title: t('field.name'),
            render: ({ name, description }) => (
              <>
                <strong className="name">{name}</strong>
                <span className="muted wrap">{description}</span>
              </>
            ),
          },
          { title: t('field.sodacl'), render: ({ checkYml }) => <code className="wrap">{checkYml.trimEnd()}</code> },
          { title: t('template.author'), render: ({ author }) => author },
          canEdit && {
            title: t('field.actions'),
            isActions: true,
            render: ({ id, name }) => (
              <DeleteButton name={name} action={() => call(TemplateService.method.deleteTemplate, { id })} />
            ),
          },
        ]}
      />
      {isAdding && <TemplateDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}
