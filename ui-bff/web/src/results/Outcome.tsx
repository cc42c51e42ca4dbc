import { Unit, type Result } from '@proto/result_pb';
import { formatRange, formatTime, formatValue } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { Verdict } from '@/widgets/Badge';
import { hasBand } from './historyOption';

/** The two values behind a change. The reason gives them too, but only in English. */
function Comparison({ result: { measurement, detail, unit, reason } }: { result: Result }) {
  const { t, language } = useText();
  if (detail?.comparedValue === undefined || (reason && language === 'en')) return null;
  const format = (value?: number) => formatValue(language, value, unit === Unit.PERCENT ? Unit.UNSPECIFIED : unit);
  const earlier = format(detail.comparedValue);
  return (
    <p>{t('series.compared', { value: format(measurement?.value), earlier, date: formatTime(detail.comparedDate) })}</p>
  );
}

/** The verdict, and the value beside its threshold. */
export function Outcome({ result }: { result: Result }) {
  const { t, language } = useText();
  return (
    <div>
      <div className="row" style={{ gap: '4px 20px', alignItems: 'baseline' }}>
        <span style={{ fontSize: 18 }}>
          <Verdict state={result.state} />
        </span>
        {result.resultValue !== undefined && (
          <span className="big figure">{formatValue(language, result.resultValue, result.unit)}</span>
        )}
        {hasBand(result) ? (
          <span className="muted figure">
            {t('series.expected')} {formatRange(language, result, result.unit)}
          </span>
        ) : (
          result.checkAttribute && (
            <span className="muted">
              {t('field.threshold')} <code>{result.checkAttribute}</code>
            </span>
          )
        )}
        {result.isExpected && <span className="muted">{t('series.isMarked')}</span>}
      </div>
      <Comparison result={result} />
      <p className="verbatim">{result.reason}</p>
    </div>
  );
}
