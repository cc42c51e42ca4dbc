import { expect, test } from 'vitest';
import { readDates } from './dates';

test.each(['2026-10-01', ' 2026/10/1 ', '2026.10.01', '2026年10月1日'])('%s is the first of October', (text) => {
  expect(readDates(text)).toEqual(['2026-10-01']);
});

test.each(['2026-02-27..2026-03-01', '2026/2/27 - 2026/3/1', '2026年2月27日至2026年3月1日'])('%s is 3 days', (text) => {
  expect(readDates(text)).toEqual(['2026-02-27', '2026-02-28', '2026-03-01']);
});

test.each(['2026-02-30', '01/10/2026', '2026-03-02..2026-03-01', '2020-01-01..2026-01-01'])('%s is kept', (text) => {
  expect(readDates(text)).toEqual([text]);
});
