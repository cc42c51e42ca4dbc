import { create } from '@bufbuild/protobuf';
import { CompletionContext } from '@codemirror/autocomplete';
import { EditorState } from '@codemirror/state';
import { expect, test } from 'vitest';
import { ColumnSchema } from '@proto/dataset_pb';
import { complete } from './completions';

const columns = ['email', 'Mixed Case'].map((name) => create(ColumnSchema, { name }));
const offered = (doc: string) =>
  complete(new CompletionContext(EditorState.create({ doc }), doc.length, false), columns)?.options;

test.each([
  ['miss', 'missing_count'],
  ['missing_count(e', 'email'],
  ['invalid_count(email) = 0:\n  valid f', 'valid format'],
  ['invalid_count(email) = 0:\n  valid format: ip', 'ip address'],
  ["row_count > 0:\n  filter: day = '${d", 'ds'],
])('%j offers %s', (doc, label) => {
  expect(offered(doc)?.map((option) => option.label)).toContain(label);
});

test('a column that needs quotes gets them', () => {
  expect(offered('max(')?.map(({ apply }) => apply)).toEqual(['email', '"Mixed Case"']);
});
