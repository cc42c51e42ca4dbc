import { create } from '@bufbuild/protobuf';
import { expect, test } from 'vitest';
import { Problem_Reason, ProblemSchema } from '@proto/problem_pb';
import { Unit } from '@proto/result_pb';
import { clockIn } from './clock';
import { formatRange, formatScore, formatShare, formatValue } from './format';
import { messages } from './messages';
import { describeProblem } from './problems';
import { translator } from './translate';

const blanks = (text: string) => [...new Set(text.match(/\{\w+}/g))].sort();

test('both languages fill the same blanks', () => {
  for (const [key, [english, chinese]] of Object.entries(messages)) {
    expect(blanks(chinese), key).toEqual(blanks(english));
  }
});

test('Chinese messages are Chinese, but for names', () => {
  const untranslated = Object.entries(messages)
    .filter(([, [, chinese]]) => /\b[a-z]{3}/.test(chinese.replace(/\{\w+}/g, '')) && !/\p{Script=Han}/u.test(chinese))
    .map(([key]) => key);
  expect(untranslated).toEqual([]);
});

test('every reason of the master has a message', () => {
  const labels = translator('zh-CN').options('reason', Problem_Reason);
  expect(labels.filter(({ label }) => !label)).toEqual([]);
});

test('a problem is told in the language of the page', () => {
  const problem = create(ProblemSchema, { reason: Problem_Reason.TOO_LONG, arguments: { max: '64' }, message: 'x' });
  expect(describeProblem(translator('zh-CN'), problem)).toBe('最多 64 个字符');
});

test('English counts agree with their nouns', () => {
  const { t } = translator('en');
  expect([1, 2].map((count) => t('dataset.count', { count }))).toEqual(['1 dataset', '2 datasets']);
});

test('rounding never hides a fault', () => {
  expect(formatScore(99.99)).toBe('99.9');
  expect(formatValue('en', 0.00001, Unit.PERCENT)).toBe('0.00001%');
  expect([1, 99_999].map((part) => formatShare('en', part, 100_000))).toEqual(['<0.1%', '99.9%']);
});

test('an expected range keeps the digits that its width needs', () => {
  const range = (expectedLower?: number, expectedUpper?: number) =>
    formatRange('en', { expectedLower, expectedUpper }, Unit.UNSPECIFIED);
  expect([range(1180.237, 1420.91), range(0.01234, 0.01312), range(undefined, 7.123)]).toEqual([
    '1,180 – 1,421',
    '0.01234 – 0.01312',
    '≤ 7.12',
  ]);
});

test.each(['Asia/Shanghai', 'UTC+8', '+08:00'])('an instant has its own date in %s', (zone) => {
  expect(clockIn(zone)(Date.parse('2026-02-28T16:00:00Z'))).toEqual({ date: '2026-03-01', hour: '00:00' });
});

test('an age reads in its largest unit', () => {
  expect(formatValue('en', 129_600_000, Unit.MILLISECONDS)).toBe('1.5 days');
});
