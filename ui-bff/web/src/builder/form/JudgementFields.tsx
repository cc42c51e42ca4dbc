import { Slider } from 'antd';
import {
  Rule_Anomaly_Direction as Direction,
  Rule_Change_Baseline as Baseline,
  Rule_ThresholdSchema,
  type Rule_Anomaly,
  type Rule_Change,
  type Rule_Threshold,
} from '@proto/rule_pb';
import { DatesInput } from '@/forms/DatesInput';
import { useText } from '@/i18n/translate';
import { at, orEmpty, orZero, type Bound } from './bound';
import { ChoiceField, Field, FlagField, NumberField } from './fields';
import { judgedBy, judgementOf, overLastRuns, type Judgement } from './judgement';
import { Section } from './Section';
import { ThresholdFields } from './ThresholdFields';

const USUAL_SENSITIVITY = 5;

function ChangeFields({ bound }: { bound: Bound<Rule_Change> }) {
  const { t } = useText();
  const percent = at(bound, 'percent');
  return (
    <>
      <ChoiceField<string>
        label={t('rule.changeAs')}
        bound={{ ...percent, value: percent.value ? 'percent' : 'amount', set: (as) => percent.set(as === 'percent') }}
        options={[
          { value: 'percent', label: t('rule.asPercent') },
          { value: 'amount', label: t('rule.asAmount') },
        ]}
      />
      {overLastRuns.includes(bound.value.baseline) && (
        <NumberField isWhole label={t('rule.lastRuns')} bound={orZero(at(bound, 'last'))} />
      )}
    </>
  );
}

function AnomalyFields({ bound }: { bound: Bound<Rule_Anomaly> }) {
  const { t, options } = useText();
  const sensitivity = at(bound, 'sensitivity');
  const holidays = at(bound, 'holidays');
  return (
    <>
      <ChoiceField
        label={t('rule.direction')}
        bound={at(bound, 'direction')}
        options={[
          { value: Direction.DIRECTION_UNSPECIFIED, label: t('rule.eitherWay') },
          ...options('direction', Direction),
        ]}
      />
      <Field label={t('rule.sensitivity')} path={sensitivity.path}>
        {({ id }) => (
          <>
            <Slider
              id={id}
              dots
              min={1}
              max={10}
              style={{ marginBottom: 0 }}
              ariaLabelForHandle={t('rule.sensitivity')}
              value={sensitivity.value || USUAL_SENSITIVITY}
              onChange={sensitivity.set}
            />
            <div className="row spread muted small">
              <span>{t('rule.fewerAlerts')}</span>
              <span>{t('rule.moreAlerts')}</span>
            </div>
          </>
        )}
      </Field>
      <FlagField label={t('rule.warnOnly')} bound={at(bound, 'warnOnly')} />
      <Section title={t('rule.learning')} open={holidays.value.length > 0 || bound.value.windowLength > 0}>
        <Field wide label={t('rule.ownHolidays')} path={holidays.path}>
          {(control) => <DatesInput {...control} value={holidays.value} onChange={holidays.set} />}
        </Field>
        <NumberField isWhole label={t('rule.windowLength')} bound={orZero(at(bound, 'windowLength'))} />
      </Section>
    </>
  );
}

interface Props {
  bound: Bound<Rule_Threshold | undefined>;
  /** The metric is in milliseconds. */
  isDuration?: boolean;
  /** The metric has no fixed threshold here. */
  needsHistory?: boolean;
}

/** A threshold on a metric, on its change, or none but the range that its past leads one to expect. */
export function JudgementFields({ bound: optional, isDuration, needsHistory }: Props) {
  const { t, options } = useText();
  const bound = orEmpty(optional, Rule_ThresholdSchema);
  const { history } = bound.value;
  function part<T>(value: T): Bound<T> {
    return {
      value,
      path: `${bound.path}.${history.case ?? ''}`,
      set: (next) => bound.set({ ...bound.value, history: { ...history, value: next } as Rule_Threshold['history'] }),
    };
  }
  const isPercent = history.case === 'change' && history.value.percent;
  return (
    <>
      <ChoiceField<Judgement>
        wide
        label={t('rule.judgement')}
        bound={{
          path: bound.path,
          value: judgementOf(bound.value),
          set: (judgement) => bound.set(judgedBy(judgement, bound.value)),
        }}
        options={[
          ...(needsHistory ? [] : [{ value: 'fixed' as const, label: t('rule.fixed') }]),
          { value: 'anomaly', label: t('rule.anomaly') },
          ...options('baseline', Baseline),
        ]}
      />
      {history.case === 'change' && <ChangeFields bound={part(history.value)} />}
      {history.case === 'anomaly' ? (
        <AnomalyFields bound={part(history.value)} />
      ) : (
        <ThresholdFields bound={optional} scale={isPercent ? 'percent' : isDuration ? 'duration' : undefined} />
      )}
    </>
  );
}
