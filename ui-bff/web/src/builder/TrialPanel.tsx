import { useMutation } from '@tanstack/react-query';
import { Button, Input } from 'antd';
import { useState } from 'react';
import { AuthoringService } from '@proto/authoring_pb';
import type { Result } from '@proto/result_pb';
import { call } from '@/api/queries';
import { Funnel } from '@/flow/Funnel';
import { describeError } from '@/i18n/problems';
import { useText } from '@/i18n/translate';
import { Outcome } from '@/results/Outcome';
import { SampleRows } from '@/results/SampleRows';
import { Code } from '@/widgets/Code';
import { More } from '@/widgets/More';
import { Panel } from '@/widgets/Panel';

interface Props {
  datasetName: string;
  isPartitioned: boolean;
  text: string;
  /** Gives the check's text, or throws what the form still lacks. */
  finish: () => Promise<string>;
}

function Found({ result }: { result: Result }) {
  const { t } = useText();
  const sample = result.detail?.sample;
  return (
    <div>
      <h3 className="wrap">{result.segment}</h3>
      <Outcome result={result} />
      {!!sample?.rows.length && (
        <div
          className="panel"
          style={{ marginTop: 8 }}
          role="group"
          aria-label={t('result.failingRows', { count: sample.rows.length })}
        >
          <SampleRows sample={sample} />
        </div>
      )}
    </div>
  );
}

/** Runs the unsaved check on a worker. */
export function TrialPanel({ datasetName, isPartitioned, text: present, finish }: Props) {
  const text = useText();
  const { t } = text;
  const [date, setDate] = useState('');
  const trial = useMutation({
    mutationFn: async () => {
      const checkYml = await finish();
      const { results } = await call(AuthoringService.method.tryCheck, { datasetName, checkYml, date });
      return { checkYml, results };
    },
  });
  const results = trial.data?.results ?? [];
  const stages = results.map(({ state, detail }) => ({ resultId: 0n, state, counts: detail?.funnelStage }));
  const sql = results[0]?.detail?.sql;
  const actions = (
    <>
      {(isPartitioned || present.includes('${') || date) && (
        <Input
          type="date"
          style={{ width: 160 }}
          aria-label={t('field.executionDate')}
          value={date}
          onChange={(event) => setDate(event.target.value)}
        />
      )}
      <Button loading={trial.isPending} onClick={() => trial.mutate()}>
        {t('builder.try')}
      </Button>
    </>
  );
  return (
    <Panel title={t('builder.trial')} actions={actions}>
      <div className="stack trial" aria-live="polite">
        {trial.isError && <p className="problem">{describeError(text, trial.error)}</p>}
        {!trial.isError && !trial.data && <p className="muted">{t('builder.tryHint')}</p>}
        {trial.data && trial.data.checkYml !== present && <p className="muted">{t('builder.trialOutdated')}</p>}
        {stages[0]?.counts ? (
          <div className="panel" style={{ paddingTop: 12 }}>
            <Funnel stages={stages} />
          </div>
        ) : (
          results.map((result, index) => <Found key={index} result={result} />)
        )}
        {sql && (
          <More title={t('result.sql')}>
            <Code>{sql}</Code>
          </More>
        )}
      </div>
    </Panel>
  );
}
