import { useMutation } from '@tanstack/react-query';
import { Button } from 'antd';
import { useMemo } from 'react';
import { BacktestRuleResponse_Basis as Basis, SeriesService, type BacktestRuleResponse } from '@proto/series_pb';
import { call } from '@/api/queries';
import { describeError } from '@/i18n/problems';
import { useText } from '@/i18n/translate';
import { SeriesCharts } from '@/results/SeriesCharts';
import { Panel } from '@/widgets/Panel';

interface Props {
  datasetName: string;
  text: string;
  /** Gives the check's text, or throws what the form still lacks. */
  finish: () => Promise<string>;
}

function Verdicts({ reply }: { reply: BacktestRuleResponse }) {
  const { t, language } = useText();
  const { basis, firedCount, judgedCount, days, points, unit, note } = reply;
  const history = useMemo(() => ({ oldestFirst: points, unit }), [points, unit]);
  if (basis === Basis.NO_HISTORY) {
    const summary = t('backtest.noHistory');
    return <p className="wrap">{language === 'en' ? note : t('problem.detail', { summary, detail: note })}</p>;
  }
  return (
    <div>
      <strong>{t(judgedCount ? 'backtest.fired' : 'backtest.tooShort', { count: firedCount, days })}</strong>
      <p className="muted small">
        {t(basis === Basis.MEASURED ? 'backtest.measured' : 'backtest.stored', { count: judgedCount })}
      </p>
      {points.some(({ resultValue }) => resultValue !== undefined) && (
        <SeriesCharts history={history} label={t('backtest.title')} />
      )}
    </div>
  );
}

/** How noisy the rule would be. It waits for a click, since it may have to measure past partitions. */
export function BacktestPanel({ datasetName, text: present, finish }: Props) {
  const text = useText();
  const { t } = text;
  const backtest = useMutation({
    mutationFn: async () => {
      const checkYml = await finish();
      return { checkYml, reply: await call(SeriesService.method.backtestRule, { datasetName, checkYml }) };
    },
  });
  const start = (
    <Button loading={backtest.isPending} onClick={() => backtest.mutate()}>
      {t('backtest.start')}
    </Button>
  );
  return (
    <Panel title={t('backtest.title')} actions={start}>
      <div className="stack" style={{ gap: 8 }} aria-live="polite">
        {backtest.isError && <p className="problem">{describeError(text, backtest.error)}</p>}
        {!backtest.isError && !backtest.data && <p className="muted">{t('backtest.hint')}</p>}
        {backtest.data && backtest.data.checkYml !== present && <p className="muted">{t('builder.trialOutdated')}</p>}
        {backtest.data && <Verdicts reply={backtest.data.reply} />}
      </div>
    </Panel>
  );
}
