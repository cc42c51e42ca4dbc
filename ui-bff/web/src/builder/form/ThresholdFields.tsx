import { create } from '@bufbuild/protobuf';
import { Button, Checkbox, InputNumber, Select } from 'antd';
import {
  Rule_Condition_Operator as Operator,
  Rule_ConditionSchema,
  Rule_ThresholdSchema,
  type Rule_Condition,
  type Rule_Threshold,
} from '@proto/rule_pb';
import { DurationInput } from '@/forms/DurationInput';
import { useText } from '@/i18n/translate';
import { at, orEmpty, type Bound } from './bound';
import { Field } from './fields';
import { opposite } from './opposite';
import { Section } from './Section';

/** What a threshold's numbers are, if not plain. A duration is in milliseconds. */
type Scale = 'percent' | 'duration';

function ConditionField({
  label,
  bound,
  scale,
  isOptional,
}: {
  label: string;
  bound: Bound<Rule_Condition | undefined>;
  scale?: Scale;
  isOptional?: boolean;
}) {
  const { t, options } = useText();
  const condition = bound.value;
  const change = (changes: Partial<Rule_Condition>) =>
    bound.set({ ...(condition ?? create(Rule_ConditionSchema)), ...changes });
  const isRange = condition?.operator === Operator.BETWEEN || condition?.operator === Operator.NOT_BETWEEN;
  const number = (key: 'value' | 'upper', name: string) =>
    scale === 'duration' ? (
      <DurationInput
        isSigned
        usualUnit={3600}
        label={`${label}: ${name}`}
        aria-label={`${label}: ${name}`}
        value={condition?.[key] === undefined ? undefined : condition[key] / 1000}
        onChange={(seconds) => change({ [key]: seconds === undefined ? undefined : seconds * 1000 })}
      />
    ) : (
      <InputNumber
        suffix={scale && '%'}
        controls={false}
        aria-label={`${label}: ${name}`}
        value={condition?.[key] ?? null}
        onChange={(value) => change({ [key]: value ?? undefined })}
      />
    );
  const end = (key: 'lowerOpen' | 'upperOpen') => (
    <Checkbox checked={!condition?.[key]} onChange={(event) => change({ [key]: !event.target.checked })}>
      {t(`rule.${key}`)}
    </Checkbox>
  );
  return (
    <Field wide label={label} path={`${bound.path}.value`}>
      {(control) => (
        <div className="row condition">
          <Select<Operator | undefined>
            {...control}
            allowClear={isOptional}
            placeholder={t('rule.never')}
            value={condition?.operator || undefined}
            options={options('operator', Operator)}
            onChange={(operator) => (operator ? change({ operator }) : bound.set(undefined))}
          />
          {condition && number('value', t('field.value'))}
          {isRange && number('upper', t('rule.upper'))}
          {isRange && (
            <div className="wide">
              {end('lowerOpen')}
              {end('upperOpen')}
            </div>
          )}
        </div>
      )}
    </Field>
  );
}

export function Levels({ bound, scale }: { bound: Bound<Rule_Threshold>; scale?: Scale }) {
  const { t } = useText();
  return (
    <>
      <ConditionField isOptional scale={scale} label={t('rule.warnWhen')} bound={at(bound, 'warn')} />
      <ConditionField isOptional scale={scale} label={t('rule.failWhen')} bound={at(bound, 'fail')} />
    </>
  );
}

/** One condition to pass, or a level to warn at and one to fail at. Switching keeps the meaning. */
export function ThresholdFields({
  bound: optional,
  scale,
}: {
  bound: Bound<Rule_Threshold | undefined>;
  scale?: Scale;
}) {
  const { t } = useText();
  const bound = orEmpty(optional, Rule_ThresholdSchema);
  const { pass, warn, fail, history } = bound.value;
  const other = pass ? { fail: opposite(pass) } : { pass: opposite(fail ?? warn ?? create(Rule_ConditionSchema)) };
  return (
    <>
      {pass ? (
        <ConditionField scale={scale} label={t('rule.passWhen')} bound={at(bound, 'pass')} />
      ) : (
        <Levels scale={scale} bound={bound} />
      )}
      <div className="whole" style={{ marginTop: -8 }}>
        <Button
          type="link"
          size="small"
          style={{ padding: 0 }}
          onClick={() => bound.set(create(Rule_ThresholdSchema, { ...other, history }))}
        >
          {t(pass ? 'rule.useLevels' : 'rule.usePass')}
        </Button>
      </div>
    </>
  );
}

/** For a count of rows at fault. Without one, any such row fails. */
export function AllowanceFields({ bound }: { bound: Bound<Rule_Threshold | undefined> }) {
  const { t } = useText();
  return (
    <Section title={t('rule.allowance')} open={!!(bound.value?.warn ?? bound.value?.fail)}>
      <Levels bound={orEmpty(bound, Rule_ThresholdSchema)} />
    </Section>
  );
}
