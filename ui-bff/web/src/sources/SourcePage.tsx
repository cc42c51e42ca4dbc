import { useNavigate, useParams } from 'react-router';
import { DataSourceService } from '@proto/data_source_pb';
import { call, useRead } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { ActionButton } from '@/widgets/ActionButton';
import { Loaded } from '@/widgets/Loaded';
import { Page } from '@/widgets/Page';
import { SourceForm } from './SourceForm';

export default function SourcePage() {
  const { t } = useText();
  const { name } = useParams();
  const navigate = useNavigate();
  const query = useRead(DataSourceService.method.getDataSource, { name }, { enabled: !!name, forEditing: true });

  async function remove() {
    await call(DataSourceService.method.deleteDataSource, { name, force: true });
    await navigate('/sources', { flushSync: true });
  }

  const removeButton = name && (
    <ActionButton danger confirm={t('source.confirmDelete', { name })} action={remove}>
      {t('action.delete')}
    </ActionButton>
  );
  return (
    <div className="narrow">
      <Page title={name ?? t('source.add')} trail={[[t('nav.sources'), '/sources']]} actions={removeButton}>
        {name ? (
          <Loaded query={query}>{(source) => <SourceForm key={source.id} saved={source} />}</Loaded>
        ) : (
          <SourceForm />
        )}
      </Page>
    </div>
  );
}
