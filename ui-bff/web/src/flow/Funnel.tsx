import { Link } from 'react-router';
import type { FunnelHistory_Stage } from '@proto/flow_pb';
import { formatShare, formatValue } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { Rows } from '@/lists/Rows';
import { paths } from '@/shell/paths';
import { Verdict } from '@/widgets/Badge';
import './flow.css';

export type Stage = Pick<FunnelHistory_Stage, 'resultId' | 'state' | 'counts'>;

function numbersOf({ counts, ...stage }: Stage) {
  const rowsIn = Number(counts?.rowsIn ?? 0);
  const dropped = Number(counts?.dropped ?? 0);
  const alone = Number(counts?.droppedAlone ?? 0);
  return { ...stage, name: counts?.name ?? '', rowsIn, dropped, alone, kept: rowsIn - dropped };
}

/** Each filter with a bar: the rows that it keeps, then those that it drops. */
export function Funnel({ stages }: { stages: Stage[] }) {
  const { t, language } = useText();
  const total = Number(stages[0]?.counts?.totalRows ?? 0);
  const rows = stages.map(numbersOf);
  const kept = rows.at(-1)?.kept ?? 0;
  const width = (count: number) => `${total ? (100 * count) / total : 0}%`;
  const amount = (count: number, whole: number) => (
    <span className="figure">
      {formatValue(language, count)} <span className="muted small share">{formatShare(language, count, whole)}</span>
    </span>
  );
  return (
    <>
      <p className="funnel-summary">
        {t('funnel.summary', { total, kept, share: formatShare(language, kept, total) })}
      </p>
      <Rows
        rows={rows}
        columns={[
          {
            title: t('funnel.filter'),
            render: ({ name, resultId, ...row }) => (
              <>
                <div className="row spread">
                  {resultId > 0n ? (
                    <Link className="name" to={paths.result(resultId)}>
                      {name}
                    </Link>
                  ) : (
                    <span className="name">{name}</span>
                  )}
                  <Verdict state={row.state} />
                </div>
                <div className="funnel-bar" aria-hidden>
                  {row.kept > 0 && <span className="kept" style={{ width: width(row.kept) }} />}
                  {row.dropped > 0 && <span className="dropped" style={{ width: width(row.dropped) }} />}
                </div>
              </>
            ),
          },
          { title: t('funnel.dropped'), align: 'right', width: 140, render: (row) => amount(row.dropped, row.rowsIn) },
          { title: t('funnel.alone'), align: 'right', width: 140, render: (row) => amount(row.alone, total) },
          { title: t('funnel.kept'), align: 'right', width: 140, render: (row) => amount(row.kept, total) },
        ]}
      />
    </>
  );
}
