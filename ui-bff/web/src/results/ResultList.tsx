import { Link } from 'react-router';
import { Result_AlertTag, Result_State, ResultService, type Result } from '@proto/result_pb';
import { useRead } from '@/api/queries';
import { CheckName } from '@/checks/CheckName';
import { formatRange, formatTime, formatValue, NONE } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { List } from '@/lists/List';
import { useListState } from '@/lists/useListState';
import { ExpectedButton } from '@/series/ExpectedButton';
import { paths } from '@/shell/paths';
import { Verdict } from '@/widgets/Badge';
import { Blank } from '@/widgets/Blank';
import { Ago, Time } from '@/widgets/Time';
import { hasBand } from './historyOption';

function Value({ result }: { result: Result }) {
  const { language } = useText();
  return (
    <>
      <p className="figure">{formatValue(language, result.resultValue, result.unit)}</p>
      {hasBand(result) ? (
        <p className="muted small figure">{formatRange(language, result, result.unit)}</p>
      ) : (
        <code className="muted">{result.checkAttribute}</code>
      )}
    </>
  );
}

interface Props {
  datasetName?: string;
  checkId?: bigint;
  /** Lists all that this date ever got, in RFC 3339. */
  executionDate?: string;
}

/** The results of one check, of one dataset or partition, or of everything. */
export function ResultList({ datasetName, checkId, executionDate: date }: Props) {
  const { t, label } = useText();
  const list = useListState();
  const query = useRead(
    ResultService.method.listResults,
    {
      ...list.walked,
      checkId,
      datasetName: datasetName ?? list.get('dataset'),
      states: list.getChoices<Result_State>('state', Result_State),
      executionDate: date,
      includeHistory: !!date || !!list.get('replaced'),
      orderBy: !date && (checkId || datasetName) ? 'execution_date desc' : '',
    },
    { keepPrevious: true, poll: 5000 },
  );
  return (
    <List
      title={checkId ? t('nav.results') : date && t('partition.results')}
      query={query}
      rows={(reply) => reply.results}
      empty={<Blank title={t('result.none')} hint={t('result.noneHint')} />}
      columns={[
        {
          title: t('field.state'),
          width: 110,
          render: ({ state, isCurrent, isExpected }) => (
            <>
              <Verdict state={state} />
              {!isCurrent && <p className="muted small">{t('result.replaced')}</p>}
              {isExpected && <p className="muted small">{t('series.isMarked')}</p>}
            </>
          ),
        },
        !checkId && {
          title: t('field.check'),
          render: (result) => <CheckName of={result} to={paths.result(result.id)} hideDataset={!!datasetName} />,
        },
        !date && {
          title: t('field.executionDate'),
          render: ({ id, executionDate, segment, createTime }) =>
            checkId ? (
              <Link className="name" to={paths.result(id)}>
                <span className="figure">{formatTime(executionDate)}</span>
                <span className="word muted small">{segment}</span>
              </Link>
            ) : (
              <>
                <Time value={executionDate} />
                <p className="muted small figure">
                  {t('result.ran')} <Ago value={createTime} />
                </p>
              </>
            ),
        },
        { title: t('result.valueAndThreshold'), align: 'right', render: (result) => <Value result={result} /> },
        !checkId && {
          title: t('field.owner'),
          render: ({ owner }) => <span className="handle ellipsis">{owner || NONE}</span>,
        },
        {
          title: t('result.alert'),
          render: ({ alertTag }) =>
            alertTag === Result_AlertTag.NONE ? (
              NONE
            ) : (
              <span className="figure">{label('alertTag', Result_AlertTag, alertTag)}</span>
            ),
        },
        !!date && { title: t('result.ran'), render: ({ createTime }) => <Ago value={createTime} /> },
        !!checkId &&
          !!query.data?.results.some(hasBand) && {
            title: t('field.actions'),
            isActions: true,
            render: (result) => <ExpectedButton size="small" result={result} />,
          },
      ]}
    />
  );
}
