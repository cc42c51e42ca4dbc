import { Link } from 'react-router';
import { Result_AlertTag, Result_State, ResultService } from '@proto/result_pb';
import { useRead } from '@/api/queries';
import { CheckName } from '@/checks/CheckName';
import { formatTime, formatValue, NONE } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { List } from '@/lists/List';
import { useListState } from '@/lists/useListState';
import { paths } from '@/shell/paths';
import { Verdict } from '@/widgets/Badge';
import { Blank } from '@/widgets/Blank';
import { Ago, Time } from '@/widgets/Time';

/** The results of one check, of one dataset, or of everything. */
export function ResultList({ datasetName, checkId }: { datasetName?: string; checkId?: bigint }) {
  const { t, label, language } = useText();
  const list = useListState();
  const query = useRead(
    ResultService.method.listResults,
    {
      ...list.walked,
      checkId,
      datasetName: datasetName ?? list.get('dataset'),
      states: list.getChoices<Result_State>('state', Result_State),
      includeHistory: !!list.get('replaced'),
      orderBy: checkId || datasetName ? 'execution_date desc' : '',
    },
    { keepPrevious: true, poll: 5000 },
  );
  return (
    <List
      title={checkId ? t('nav.results') : undefined}
      query={query}
      rows={(reply) => reply.results}
      empty={<Blank title={t('result.none')} hint={t('result.noneHint')} />}
      columns={[
        {
          title: t('field.state'),
          width: 110,
          render: ({ state, isCurrent }) => (
            <>
              <Verdict state={state} />
              {!isCurrent && <p className="muted small">{t('result.replaced')}</p>}
            </>
          ),
        },
        !checkId && {
          title: t('field.check'),
          render: (result) => <CheckName of={result} to={paths.result(result.id)} hideDataset={!!datasetName} />,
        },
        {
          title: t('field.executionDate'),
          render: ({ id, executionDate, segment }) =>
            checkId ? (
              <Link className="name" to={paths.result(id)}>
                {`${formatTime(executionDate)} ${segment}`}
              </Link>
            ) : (
              <Time value={executionDate} />
            ),
        },
        {
          title: t('field.value'),
          align: 'right',
          render: ({ resultValue, unit }) => <span className="figure">{formatValue(language, resultValue, unit)}</span>,
        },
        {
          title: t('field.threshold'),
          render: ({ checkAttribute }) => <code className="muted">{checkAttribute}</code>,
        },
        !checkId && { title: t('field.owner'), render: ({ owner }) => owner || NONE },
        {
          title: t('result.alert'),
          render: ({ alertTag }) =>
            alertTag === Result_AlertTag.NONE ? NONE : label('alertTag', Result_AlertTag, alertTag),
        },
        !checkId && { title: t('result.ran'), render: ({ createTime }) => <Ago value={createTime} /> },
      ]}
    />
  );
}
