import { create } from '@bufbuild/protobuf';
import {
  Rule_Condition_Operator,
  Rule_GroupBy_InnerSchema,
  Rule_GroupEvolution_Change,
  Rule_GroupEvolution_RulesSchema,
  type Rule_FailedRows,
  type Rule_GroupBy,
  type Rule_GroupEvolution,
} from '@proto/rule_pb';
import { useText } from '@/i18n/translate';
import { at, orEmpty, orZero, type Bound } from './bound';
import { ChoiceField, ChoicesField, NumberField, SqlField, TextField, WordsField } from './fields';
import { JudgementFields } from './JudgementFields';
import { Repeated } from './Repeated';
import { Section } from './Section';
import { AllowanceFields } from './ThresholdFields';

export function FailedRowsFields({ bound }: { bound: Bound<Rule_FailedRows> }) {
  const { t } = useText();
  const sql = at(bound, 'sql');
  const { case: form = 'condition', value: text = '' } = sql.value;
  return (
    <>
      <ChoiceField<typeof form>
        label={t('rule.findBy')}
        bound={{ path: '', value: form, set: (next) => sql.set({ case: next, value: text }) }}
        options={(['condition', 'query'] as const).map((value) => ({ value, label: t(`rule.${value}`) }))}
      />
      <SqlField
        label={t(form === 'query' ? 'rule.badRowsQuery' : 'rule.badRowsCondition')}
        placeholder={form === 'query' ? 'SELECT * FROM orders WHERE discount > amount' : 'discount > amount'}
        bound={{ path: `${bound.path}.${form}`, value: text, set: (value) => sql.set({ case: form, value }) }}
      />
      <AllowanceFields bound={at(bound, 'threshold')} />
    </>
  );
}

export const blankGroupCheck = create(Rule_GroupBy_InnerSchema, {
  threshold: { pass: { operator: Rule_Condition_Operator.GREATER, value: 0 } },
});

export function GroupByFields({ bound }: { bound: Bound<Rule_GroupBy> }) {
  const { t } = useText();
  return (
    <>
      <SqlField
        label={t('rule.query')}
        placeholder="SELECT region, COUNT(*) AS orders FROM orders GROUP BY region"
        bound={at(bound, 'query')}
      />
      <WordsField label={t('rule.groupFields')} bound={at(bound, 'fields')} />
      <Repeated label={t('rule.addGroupCheck')} bound={at(bound, 'checks')} blank={blankGroupCheck}>
        {(entry) => (
          <>
            <TextField label={t('rule.resultColumn')} bound={at(entry, 'column')} />
            <TextField label={t('rule.groupCheckName')} placeholder={t('field.optional')} bound={at(entry, 'name')} />
            <JudgementFields bound={at(entry, 'threshold')} />
          </>
        )}
      </Repeated>
      <NumberField isWhole label={t('rule.groupLimit')} placeholder="1000" bound={orZero(at(bound, 'groupLimit'))} />
    </>
  );
}

export function GroupEvolutionFields({ bound }: { bound: Bound<Rule_GroupEvolution> }) {
  const { t, options } = useText();
  return (
    <>
      <SqlField
        label={t('rule.query')}
        placeholder="SELECT region FROM orders GROUP BY region"
        bound={at(bound, 'query')}
      />
      {(['fail', 'warn'] as const).map((level) => {
        const rules = orEmpty(at(bound, level), Rule_GroupEvolution_RulesSchema);
        return (
          <Section key={level} title={t(`rule.${level}Rules`)} open={!!bound.value[level]}>
            <ChoicesField
              label={t('rule.changes')}
              options={options('groupChange', Rule_GroupEvolution_Change)}
              bound={at(rules, 'changes')}
            />
            <WordsField label={t('rule.requiredGroups')} bound={at(rules, 'requiredGroups')} />
            <WordsField label={t('rule.forbiddenGroups')} bound={at(rules, 'forbiddenGroups')} />
          </Section>
        );
      })}
    </>
  );
}
