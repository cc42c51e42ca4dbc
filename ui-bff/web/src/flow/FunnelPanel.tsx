import { timestampMs } from '@bufbuild/protobuf/wkt';
import { Select } from 'antd';
import { useMemo, useState } from 'react';
import { FlowService, type FunnelHistory_Funnel } from '@proto/flow_pb';
import { Unit } from '@proto/result_pb';
import { useRead } from '@/api/queries';
import { formatTime } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { SeriesCharts } from '@/results/SeriesCharts';
import { Panel } from '@/widgets/Panel';
import { Funnel } from './Funnel';

export function isFunnel({ checkYml }: { checkYml: string }) {
  return /^\s*(- )?filter interceptor\b/m.test(checkYml);
}

function DropHistory({ funnels, onPick }: { funnels: FunnelHistory_Funnel[]; onPick: (resultId: string) => void }) {
  const { t } = useText();
  const history = useMemo(
    () => ({
      unit: Unit.PERCENT,
      oldestFirst: funnels.toReversed().flatMap(({ executionDate, stages }) =>
        stages.map(({ resultId, state, counts }) => ({
          id: resultId,
          executionDate,
          state,
          segment: counts?.name ?? '',
          resultValue: counts?.rowsIn ? (100 * Number(counts.dropped)) / Number(counts.rowsIn) : undefined,
        })),
      ),
    }),
    [funnels],
  );
  return (
    <div className="funnel-history">
      <h3>{t('funnel.history')}</h3>
      <SeriesCharts
        history={history}
        label={t('funnel.history')}
        onPick={(point) => onPick((point as { id?: string }).id ?? '')}
      />
    </div>
  );
}

interface Props {
  checkId: bigint;
  title: string;
  /** A result of the date to show first, in place of the newest. */
  resultId?: bigint;
}

export function FunnelPanel({ checkId, title, resultId }: Props) {
  const { t } = useText();
  const [chosenId, setChosenId] = useState(String(resultId));
  const query = useRead(FlowService.method.getFunnelHistory, { checkId, dates: 60 }, { poll: 15_000 });
  const funnels = query.data?.funnels ?? [];
  const chosen = funnels.find(({ stages }) => stages.some((stage) => String(stage.resultId) === chosenId));
  const shown = chosen ?? funnels[0];
  if (!shown) return null;
  const keyOf = ({ executionDate }: FunnelHistory_Funnel) => (executionDate ? timestampMs(executionDate) : 0);
  const dates = (
    <Select
      size="small"
      aria-label={t('field.executionDate')}
      popupMatchSelectWidth={false}
      value={keyOf(shown)}
      options={funnels.map((funnel) => ({ value: keyOf(funnel), label: formatTime(funnel.executionDate) }))}
      onChange={(key) => setChosenId(String(funnels.find((funnel) => keyOf(funnel) === key)?.stages[0]?.resultId))}
    />
  );
  return (
    <Panel flush title={title} actions={dates}>
      <Funnel stages={shown.stages} />
      {funnels.length > 1 && <DropHistory funnels={funnels} onPick={setChosenId} />}
    </Panel>
  );
}
