import { DatasetFilter } from '@/datasets/DatasetPicker';
import { useText } from '@/i18n/translate';
import { SearchFilter } from '@/lists/Filters';
import { useUser } from '@/session/session';
import { Blank } from '@/widgets/Blank';
import { LinkButton } from '@/widgets/LinkButton';
import { Page } from '@/widgets/Page';
import { CheckFilters, CheckList } from './CheckList';

export default function ChecksPage() {
  const { t } = useText();
  const add = useUser().canEdit && (
    <LinkButton type="primary" to="/checks/new">
      {t('check.new')}
    </LinkButton>
  );
  return (
    <Page title={t('nav.checks')} actions={add}>
      <div className="row">
        <CheckFilters />
        <DatasetFilter />
        <SearchFilter name="owner" label={t('field.owner')} />
      </div>
      <CheckList empty={<Blank title={t('check.none')} hint={t('check.noneHint')} />} />
    </Page>
  );
}
