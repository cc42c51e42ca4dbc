import { Segmented, Select } from 'antd';
import { useMemo, useState } from 'react';
import { useNavigate } from 'react-router';
import { ResultService, Unit, type Result } from '@proto/result_pb';
import { useRead } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { paths } from '@/shell/paths';
import { Blank } from '@/widgets/Blank';
import { Loaded } from '@/widgets/Loaded';
import { Panel } from '@/widgets/Panel';
import type { History } from './historyOption';
import { SeriesCharts } from './SeriesCharts';

interface Props {
  checkId: bigint;
  /** The result that stands out, and whose thresholds are drawn. */
  resultId: bigint;
  segment?: string;
}

const { getResult, listResults } = ResultService.method;

/** The value of a change check is a difference, and not what it measured. */
function isChange({ resultValue, measurement }: Result) {
  return resultValue !== undefined && measurement?.value !== undefined && resultValue !== measurement.value;
}

function historyOf(newestFirst: Result[], shown: Result, showsMeasured: boolean): History {
  const unit = newestFirst.find(({ resultValue }) => resultValue !== undefined)?.unit ?? shown.unit;
  const oldestFirst = newestFirst.toReversed();
  const asMeasured = (result: Result) => ({ ...result, resultValue: result.measurement?.value ?? result.resultValue });
  if (showsMeasured) {
    const ownUnit = unit === Unit.PERCENT ? Unit.UNSPECIFIED : unit;
    return { oldestFirst: oldestFirst.map(asMeasured), unit: ownUnit, shownId: shown.id };
  }
  const { failBounds, warnBounds } = shown.detail ?? {};
  return { oldestFirst, unit, shownId: shown.id, failBounds, warnBounds };
}

export function HistoryChart({ checkId, resultId, segment: fixed }: Props) {
  const { t } = useText();
  const navigate = useNavigate();
  const [chosen, setChosen] = useState<string>();
  const [showsMeasured, setShowsMeasured] = useState(false);
  const segment = fixed || chosen;
  // An incident can outlive its last result, and the rest of the history is still worth a look.
  const standout = useRead(getResult, { id: resultId }, { allowMissing: true });
  const shown = standout.data;
  const input = { checkId, orderBy: 'execution_date desc', pageSize: 200 };
  // Segments share the page, so it is larger for them.
  const pageSize = shown?.segment ? 1000 : input.pageSize;
  const all = useRead(listResults, { ...input, pageSize }, { enabled: !!shown && !fixed });
  const one = useRead(listResults, { ...input, segment }, { enabled: !!segment });
  const query = segment ? one : all;
  const results = query.data?.results;
  const history = useMemo(
    () => results && shown && historyOf(results, shown, showsMeasured),
    [results, shown, showsMeasured],
  );

  function open(point: unknown) {
    const { id } = point as { id?: string };
    if (id) void navigate(paths.result(BigInt(id)));
  }

  const segments = [...new Set(all.data?.results.map((result) => result.segment))].filter(Boolean).toSorted();
  const actions = (
    <>
      {!fixed && segments.length > 1 && (
        <Select<string | undefined>
          allowClear
          showSearch
          size="small"
          style={{ minWidth: 150 }}
          popupMatchSelectWidth={false}
          aria-label={t('series.segment')}
          placeholder={t('series.allSegments')}
          options={segments.map((value) => ({ value }))}
          value={chosen}
          onChange={setChosen}
        />
      )}
      {results?.some(isChange) && (
        <Segmented
          size="small"
          aria-label={t('field.value')}
          value={showsMeasured ? 'measured' : 'change'}
          options={(['change', 'measured'] as const).map((value) => ({ value, label: t(`series.${value}`) }))}
          onChange={(view) => setShowsMeasured(view === 'measured')}
        />
      )}
    </>
  );
  return (
    <Panel title={t('field.history')} actions={actions}>
      <Loaded<unknown> query={standout.isError ? standout : query}>
        {() =>
          history?.oldestFirst.some(({ resultValue }) => resultValue !== undefined) ? (
            <SeriesCharts history={history} label={t('field.history')} onPick={open} />
          ) : (
            <Blank title={t('result.noValues')} />
          )
        }
      </Loaded>
    </Panel>
  );
}
