import { Alert, App, Button, ConfigProvider, Form } from 'antd';
import { useRef, useState } from 'react';
import { useNavigate } from 'react-router';
import { CheckService, type Check } from '@proto/check_pb';
import type { Dataset } from '@proto/dataset_pb';
import { Problem_Reason } from '@proto/problem_pb';
import { Refusal } from '@/api/http';
import { call } from '@/api/queries';
import { useSubmit } from '@/forms/useSubmit';
import { describeError, describeProblem } from '@/i18n/problems';
import { useText } from '@/i18n/translate';
import { startRun } from '@/runs/RunButton';
import { useUser } from '@/session/session';
import { paths } from '@/shell/paths';
import { LinkButton } from '@/widgets/LinkButton';
import { Loading } from '@/widgets/Loaded';
import { Panel } from '@/widgets/Panel';
import { BacktestPanel } from './BacktestPanel';
import { Conflict } from './Conflict';
import { RuleContext } from './form/context';
import { RuleFields } from './form/RuleFields';
import { SettingsFields, type Settings } from './SettingsFields';
import { SodaclPanel } from './SodaclPanel';
import { TrialPanel } from './TrialPanel';
import { useDraft, type Draft, type Edit } from './useDraft';

interface Props {
  dataset: Dataset;
  start: Edit;
  saved?: Check;
  initialSettings?: Partial<Settings>;
  onRestart?: () => void;
}

const editable = ['check_name', 'check_yml', 'weight', 'owner', 'alert_list', 'dimension'];

function RuleForm({ draft, dataset, showsMissing }: { draft: Draft; dataset: Dataset; showsMissing: boolean }) {
  const { t } = useText();
  const { rule, isFormStale, parsed, formProblems } = draft;
  const problems = formProblems.filter(({ reason }) => showsMissing || reason !== Problem_Reason.REQUIRED);
  const isTextOnly = !!parsed && !parsed.rule && !parsed.problems.length && isFormStale;
  if (isTextOnly) return <Alert type="info" showIcon title={t('builder.textOnly')} />;
  if (!rule) return draft.isInStep ? <p className="muted">{t('builder.formFollows')}</p> : <Loading />;
  return (
    <RuleContext value={{ dataset, problems }}>
      <ConfigProvider componentDisabled={isFormStale}>
        <RuleFields bound={{ value: rule, set: (changed) => draft.change({ rule: changed }), path: '' }} />
      </ConfigProvider>
    </RuleContext>
  );
}

export function Builder({ dataset, start, saved, initialSettings, onRestart }: Props) {
  const text = useText();
  const { t } = text;
  const { message } = App.useApp();
  const navigate = useNavigate();
  const user = useUser();
  const { datasetName } = dataset;
  const draft = useDraft(start, datasetName);
  const [form] = Form.useForm<Settings>();
  const [showsMissing, setShowsMissing] = useState(false);
  const intent = useRef({ etag: saved?.etag, run: false });

  async function finish() {
    setShowsMissing(true);
    const { text: checkYml, formProblems } = await draft.settle();
    if (formProblems.length) throw new Refusal('INVALID_ARGUMENT', '', formProblems);
    return checkYml;
  }

  const submit = useSubmit(form, async (settings) => {
    const check = {
      ...settings,
      weight: settings.weight ?? 1,
      datasetName,
      checkYml: await finish(),
      etag: intent.current.etag,
    };
    const { id, warnings } = saved
      ? await call(CheckService.method.updateCheck, { id: saved.id, check, updateMask: { paths: editable } })
      : await call(CheckService.method.createCheck, { check });
    for (const warning of warnings) message.warning(describeProblem(text, warning), 8);
    // The check is saved by now, so a run that is refused must not look like a save that was.
    const started = intent.current.run
      ? await startRun(datasetName, id).catch((error: unknown) => void message.error(describeError(text, error), 8))
      : undefined;
    await navigate(paths.check(id), { state: { started } });
  });

  function save(changes: Partial<typeof intent.current>) {
    Object.assign(intent.current, changes);
    form.submit();
  }

  const restart = onRestart && (
    <Button size="small" type="text" onClick={onRestart}>
      {t('builder.restart')}
    </Button>
  );
  const isConflict = submit.error instanceof Refusal && submit.error.code === 'ABORTED';
  return (
    <div className="split builder">
      <div className="stack">
        <Panel title={t('builder.rule')} actions={restart}>
          <RuleForm draft={draft} dataset={dataset} showsMissing={showsMissing} />
        </Panel>
        <Panel title={t('builder.settings')}>
          <Form
            {...submit.formProps}
            initialValues={{ checkName: '', owner: user.name, weight: 1, alertList: [], ...initialSettings }}
          >
            <SettingsFields parsed={draft.parsed} />
          </Form>
        </Panel>
        {saved && isConflict ? <Conflict id={saved.id} onReplace={({ etag }) => save({ etag })} /> : submit.alert}
        <div className="row end">
          <LinkButton type="text" to={saved ? paths.check(saved.id) : paths.dataset(datasetName)}>
            {t('action.cancel')}
          </LinkButton>
          <Button disabled={submit.isPending} onClick={() => save({ run: false })}>
            {t('action.save')}
          </Button>
          <Button type="primary" loading={submit.isPending} onClick={() => save({ run: true })}>
            {t('builder.saveAndRun')}
          </Button>
        </div>
      </div>
      <div className="stack beside">
        <SodaclPanel draft={draft} dataset={dataset} />
        <TrialPanel
          datasetName={datasetName}
          isPartitioned={!!dataset.partitioning}
          text={draft.text}
          finish={finish}
        />
        <BacktestPanel datasetName={datasetName} text={draft.text} finish={finish} />
      </div>
    </div>
  );
}
