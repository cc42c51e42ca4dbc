import { useNavigate } from 'react-router';
import { Result_State, type Result } from '@proto/result_pb';
import { SeriesService } from '@proto/series_pb';
import { call } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { hasBand } from '@/results/historyOption';
import { useUser } from '@/session/session';
import { paths } from '@/shell/paths';
import { ActionButton } from '@/widgets/ActionButton';

interface Props {
  result: Result;
  size?: 'small';
  /** Opens the result that takes this one's place. */
  follows?: boolean;
}

/** Tells the detector that an anomaly had a known cause, or takes that back. */
export function ExpectedButton({ result, size, follows }: Props) {
  const { t } = useText();
  const navigate = useNavigate();
  const { canEditIn } = useUser();
  const { id, state, isCurrent, isExpected, datasetName } = result;
  const hasVanished = !!result.segment && !result.measurement && result.resultValue === undefined;
  const isAnomaly = (hasBand(result) || hasVanished) && (state === Result_State.FAIL || state === Result_State.WARN);
  if (!isCurrent || !(isAnomaly || isExpected) || !canEditIn(datasetName)) return null;
  async function mark() {
    const { resultId } = await call(SeriesService.method.markExpected, { resultId: id, undo: isExpected });
    if (follows) await navigate(paths.result(resultId), { replace: true });
    return t(isExpected ? 'series.unmarked' : 'series.marked');
  }
  return (
    <ActionButton size={size} action={mark}>
      {t(isExpected ? 'series.unmark' : 'series.mark')}
    </ActionButton>
  );
}
