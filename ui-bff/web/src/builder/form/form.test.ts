import { create } from '@bufbuild/protobuf';
import { expect, test } from 'vitest';
import { Column_Kind } from '@proto/dataset_pb';
import { Rule_Condition_Operator as Operator, Rule_ConditionSchema, Rule_ValueSchema } from '@proto/rule_pb';
import { formPath } from './bound';
import { joinDatasetName, splitDatasetName } from './datasetName';
import { opposite } from './opposite';
import { readValues } from './values';

test.each([[['s', 'db', 'orders']], [['s', 'a.b', 'say "hi"']], [['s', '库', '"']]])(
  'a name splits into its parts: %j',
  (parts) => {
    expect(splitDatasetName(joinDatasetName(...parts))).toEqual(parts);
  },
);

test('typed values take the kind of their column', () => {
  const kinds = (column: Column_Kind) => readValues(['007', "''"], [], column).map(({ kind }) => kind);
  expect(kinds(Column_Kind.TEXT)).toEqual([
    { case: 'text', value: '007' },
    { case: 'text', value: '' },
  ]);
  expect(kinds(Column_Kind.NUMBER)[0]).toEqual({ case: 'number', value: '007' });
});

test('adding a value leaves the others as they were', () => {
  const before = create(Rule_ValueSchema, { kind: { case: 'number', value: '1' } });
  expect(readValues(['1', '2'], [before], Column_Kind.TEXT).map(({ kind }) => kind.case)).toEqual(['number', 'text']);
});

test('to pass below a value is to fail from it on', () => {
  const below = create(Rule_ConditionSchema, { operator: Operator.LESS, value: 5 });
  expect(opposite(below)).toMatchObject({ operator: Operator.GREATER_OR_EQUAL, value: 5 });
  expect(opposite(opposite(below))).toEqual(below);
});

test("the master's path finds the form's field", () => {
  expect(formPath('rule.group_by.checks[1].column')).toBe('groupBy.checks[1].column');
});
