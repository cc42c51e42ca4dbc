import { Checkbox } from 'antd';
import { Result_State } from '@proto/result_pb';
import { DatasetFilter } from '@/datasets/DatasetPicker';
import { useText } from '@/i18n/translate';
import { EnumFilter } from '@/lists/Filters';
import { useListState } from '@/lists/useListState';
import { Page } from '@/widgets/Page';
import { ResultList } from './ResultList';

export default function ResultsPage() {
  const { t, options } = useText();
  const list = useListState();
  return (
    <Page title={t('nav.results')}>
      <div className="row">
        <DatasetFilter />
        <EnumFilter
          multiple
          name="state"
          label={t('field.state')}
          type={Result_State}
          options={options('state', Result_State)}
        />
        <Checkbox
          checked={!!list.get('replaced')}
          onChange={(event) => list.set('replaced', event.target.checked ? 'yes' : '')}
        >
          {t('result.showReplaced')}
        </Checkbox>
      </div>
      <ResultList />
    </Page>
  );
}
