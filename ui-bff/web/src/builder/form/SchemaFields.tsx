import { create } from '@bufbuild/protobuf';
import { Button } from 'antd';
import { use } from 'react';
import {
  Rule_Schema_Change,
  Rule_Schema_ColumnSchema,
  Rule_Schema_PositionSchema,
  Rule_Schema_RulesSchema,
  type Rule_Schema,
  type Rule_Schema_Column,
  type Rule_Schema_Rules,
} from '@proto/rule_pb';
import { useText } from '@/i18n/translate';
import { at, orEmpty, type Bound } from './bound';
import { RuleContext } from './context';
import { ChoicesField, NumberField, TextField, WordsField } from './fields';
import { Repeated } from './Repeated';
import { Section } from './Section';

function Rules({ bound }: { bound: Bound<Rule_Schema_Rules> }) {
  const { t, options } = useText();
  const columns = use(RuleContext).dataset?.columns ?? [];
  const names = columns.map(({ name }) => name);
  const types = [...new Set(columns.map(({ dataType }) => dataType.replace(/\(.*?\)/, '')))];
  const exact = at(bound, 'exactColumns');
  const blank = create(Rule_Schema_ColumnSchema);
  const typedColumn = (entry: Bound<Rule_Schema_Column>) => (
    <>
      <TextField label={t('field.column')} choices={names} bound={at(entry, 'name')} />
      <TextField label={t('field.type')} choices={types} bound={at(entry, 'type')} />
    </>
  );
  return (
    <>
      <ChoicesField
        label={t('rule.changes')}
        options={options('columnChange', Rule_Schema_Change)}
        bound={at(bound, 'changes')}
      />
      <WordsField label={t('rule.requiredColumns')} choices={names} bound={at(bound, 'requiredColumns')} />
      <WordsField label={t('rule.forbiddenColumns')} placeholder="tmp_%" bound={at(bound, 'forbiddenColumns')} />
      <Repeated label={t('rule.addType')} bound={at(bound, 'columnTypes')} blank={blank}>
        {typedColumn}
      </Repeated>
      <Repeated
        label={t('rule.addPosition')}
        bound={at(bound, 'columnPositions')}
        blank={create(Rule_Schema_PositionSchema)}
      >
        {(entry) => (
          <>
            <TextField label={t('field.column')} choices={names} bound={at(entry, 'name')} />
            <NumberField
              isWhole
              label={t('rule.position')}
              bound={{ ...at(entry, 'index'), set: (index) => entry.set({ ...entry.value, index: index ?? 0 }) }}
            />
          </>
        )}
      </Repeated>
      <Section title={t('rule.exactColumns')} open={exact.value.length > 0}>
        <Repeated label={t('rule.addColumn')} bound={exact} blank={blank}>
          {typedColumn}
        </Repeated>
        {exact.value.length ? (
          <WordsField
            label={t('rule.optionalColumns')}
            choices={exact.value.map(({ name }) => name)}
            bound={at(bound, 'optionalColumns')}
          />
        ) : (
          <Button onClick={() => exact.set(names.map((name) => ({ ...blank, name })))}>
            {t('rule.presentColumns')}
          </Button>
        )}
      </Section>
    </>
  );
}

export function SchemaFields({ bound }: { bound: Bound<Rule_Schema> }) {
  const { t } = useText();
  return (['fail', 'warn'] as const).map((level) => (
    <Section key={level} title={t(`rule.${level}Rules`)} open={!!bound.value[level]}>
      <Rules bound={orEmpty(at(bound, level), Rule_Schema_RulesSchema)} />
    </Section>
  ));
}
