import { expect, test } from 'vitest';
import { tokensIn } from './useListState';

test('a list goes back by the tokens that it left in the history', () => {
  expect(tokensIn(['', 'second'])).toEqual(['', 'second']);
});

test('a list has no earlier pages after a plain link, or after a check was saved', () => {
  expect([null, { started: undefined }].map(tokensIn)).toEqual([[], []]);
});
