import { use } from 'react';
import { Rule_Match_Format, Rule_MatchSchema, type Rule_Match, type Rule_ValueRules } from '@proto/rule_pb';
import { useText } from '@/i18n/translate';
import { useProfile } from '@/profile/useProfile';
import { at, orEmpty, type Bound } from './bound';
import { RuleContext } from './context';
import { ChoiceField, FlagField, NumberField, TextField, WordsField } from './fields';
import { Section } from './Section';
import { readValues, showValue } from './values';

interface Props {
  bound: Bound<Rule_ValueRules>;
  column: string;
}

function isSet(match: Rule_Match | undefined) {
  return !!match && (match.values.length > 0 || !!match.format || !!match.regex);
}

function MatchFields({ bound, column, part }: Props & { part: 'valid' | 'invalid' | 'missing' }) {
  const { t, options } = useText();
  const { dataset } = use(RuleContext);
  const match = orEmpty(at(bound, part), Rule_MatchSchema);
  const values = at(match, 'values');
  const kind = dataset?.columns.find(({ name }) => name === column)?.kind;
  const profile = useProfile(dataset?.datasetName ?? '').data?.columns.find((found) => found.column?.name === column);
  return (
    <>
      <WordsField
        label={t(`rule.${part}Values`)}
        choices={profile?.topValues.map(({ value }) => value).filter(Boolean)}
        bound={{
          path: values.path,
          value: values.value.map(showValue),
          set: (words) => values.set(readValues(words, values.value, kind)),
        }}
      />
      <ChoiceField
        label={t(`rule.${part}Format`)}
        bound={at(match, 'format')}
        options={[
          { value: Rule_Match_Format.FORMAT_UNSPECIFIED, label: t('rule.notSet') },
          ...options('format', Rule_Match_Format),
        ]}
      />
      <TextField label={t(`rule.${part}Regex`)} bound={at(match, 'regex')} />
    </>
  );
}

export function ValidityFields(props: Props) {
  const { t } = useText();
  const { bound } = props;
  const { validLength, validMinLength, validMaxLength, invalid, includeNull } = bound.value;
  const hasMore = (validLength ?? validMinLength ?? validMaxLength) !== undefined || isSet(invalid) || includeNull;
  return (
    <>
      <MatchFields {...props} part="valid" />
      <NumberField label={t('rule.validMin')} bound={at(bound, 'validMin')} />
      <NumberField label={t('rule.validMax')} bound={at(bound, 'validMax')} />
      <Section title={t('rule.moreValidity')} open={hasMore}>
        <NumberField isWhole label={t('rule.validMinLength')} bound={at(bound, 'validMinLength')} />
        <NumberField isWhole label={t('rule.validMaxLength')} bound={at(bound, 'validMaxLength')} />
        <NumberField isWhole label={t('rule.validLength')} bound={at(bound, 'validLength')} />
        <MatchFields {...props} part="invalid" />
        <FlagField label={t('rule.includeNull')} bound={at(bound, 'includeNull')} />
      </Section>
    </>
  );
}

export function MissingFields(props: Props) {
  const { t } = useText();
  return (
    <Section title={t('rule.alsoMissing')} open={isSet(props.bound.value.missing)}>
      <MatchFields {...props} part="missing" />
    </Section>
  );
}

/** For a figure such as an average, which is taken of the valid values alone. */
export function OnlyValidFields(props: Props) {
  const { t } = useText();
  const { valid, invalid, validMin, validMax, validLength, validMinLength, validMaxLength } = props.bound.value;
  const hasBound = (validMin ?? validMax ?? validLength ?? validMinLength ?? validMaxLength) !== undefined;
  return (
    <Section title={t('rule.onlyValid')} open={isSet(valid) || isSet(invalid) || hasBound}>
      <ValidityFields {...props} />
    </Section>
  );
}
