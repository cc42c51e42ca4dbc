import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { CheckService } from '@proto/check_pb';
import { Dimension, Result_State } from '@proto/result_pb';
import { useRead } from '@/api/queries';
import { formatValue, NONE } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { EnumFilter, SearchFilter } from '@/lists/Filters';
import { List } from '@/lists/List';
import { useListState } from '@/lists/useListState';
import { paths } from '@/shell/paths';
import { Verdict } from '@/widgets/Badge';
import { Ago } from '@/widgets/Time';
import { CheckName } from './CheckName';

export function CheckFilters() {
  const { t, options } = useText();
  return (
    <>
      <SearchFilter name="search" label={t('check.search')} />
      <EnumFilter
        multiple
        name="state"
        label={t('field.state')}
        type={Result_State}
        options={options('state', Result_State)}
      />
      <EnumFilter
        name="dimension"
        label={t('field.dimension')}
        type={Dimension}
        options={options('dimension', Dimension)}
      />
    </>
  );
}

export function CheckList({ datasetName, empty }: { datasetName?: string; empty: ReactNode }) {
  const { t, label, language } = useText();
  const list = useListState();
  const query = useRead(
    CheckService.method.listChecks,
    {
      ...list.numbered,
      datasetName: datasetName ?? list.get('dataset'),
      search: list.get('search'),
      owner: list.get('owner'),
      dimension: list.getChoices<Dimension>('dimension', Dimension)[0],
      states: list.getChoices<Result_State>('state', Result_State),
      orderBy: list.get('order'),
    },
    { keepPrevious: true, poll: 15_000 },
  );
  return (
    <List
      query={query}
      rows={(reply) => reply.checks}
      empty={empty}
      columns={[
        {
          title: t('field.state'),
          width: 110,
          render: ({ status }) =>
            status ? (
              <Link to={paths.result(status.resultId)}>
                <Verdict state={status.state} />
              </Link>
            ) : (
              <Verdict />
            ),
        },
        {
          title: t('field.check'),
          order: 'check_name',
          render: (check) => <CheckName of={check} to={paths.check(check.id)} hideDataset={!!datasetName} />,
        },
        {
          title: t('field.value'),
          align: 'right',
          render: ({ status }) => (
            <span className="figure">{formatValue(language, status?.resultValue, status?.unit)}</span>
          ),
        },
        { title: t('field.dimension'), render: ({ dimension }) => label('dimension', Dimension, dimension) },
        { title: t('field.weight'), order: 'weight', render: ({ weight }) => weight },
        { title: t('field.owner'), order: 'owner', render: ({ owner }) => owner || NONE },
        { title: t('field.lastRun'), render: ({ status }) => <Ago value={status?.runTime} /> },
      ]}
    />
  );
}
