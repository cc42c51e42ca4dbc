import type { Result } from '@proto/result_pb';
import { formatValue } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { Verdict } from '@/widgets/Badge';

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
        {result.checkAttribute && (
          <span className="muted">
            {t('field.threshold')} <code>{result.checkAttribute}</code>
          </span>
        )}
      </div>
      <p className="wrap">{result.reason}</p>
    </div>
  );
}
