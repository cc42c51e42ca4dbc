import { useMemo } from 'react';
import { useNavigate } from 'react-router';
import { ResultService } from '@proto/result_pb';
import { useRead } from '@/api/queries';
import { Chart } from '@/charts/Chart';
import { useText } from '@/i18n/translate';
import { usePalette } from '@/shell/palette';
import { paths } from '@/shell/paths';
import { Blank } from '@/widgets/Blank';
import { Loaded } from '@/widgets/Loaded';
import { Panel } from '@/widgets/Panel';
import { historyOption } from './historyOption';

interface Props {
  checkId: bigint;
  /** The result that stands out, and whose thresholds are drawn. */
  resultId: bigint;
  segment?: string;
}

export function HistoryChart({ checkId, resultId, segment }: Props) {
  const text = useText();
  const colors = usePalette();
  const navigate = useNavigate();
  const shown = useRead(ResultService.method.getResult, { id: resultId }).data;
  const query = useRead(ResultService.method.listResults, { checkId, orderBy: 'execution_date desc', pageSize: 200 });
  const results = query.data?.results;
  const option = useMemo(
    () =>
      results &&
      shown &&
      historyOption(
        text,
        colors,
        results.filter((result) => !segment || result.segment === segment),
        shown,
      ),
    [text, colors, results, shown, segment],
  );

  function open(point: unknown) {
    const { id } = point as { id?: string };
    if (id) void navigate(paths.result(BigInt(id)));
  }

  return (
    <Panel title={text.t('field.history')}>
      <Loaded query={query}>
        {(reply) =>
          reply.results.some(({ resultValue }) => resultValue !== undefined) ? (
            option && <Chart option={option} label={text.t('field.history')} height={220} onPick={open} />
          ) : (
            <Blank title={text.t('result.noValues')} />
          )
        }
      </Loaded>
    </Panel>
  );
}
