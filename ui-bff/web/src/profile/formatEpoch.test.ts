import { expect, test } from 'vitest';
import { formatEpoch } from './formatEpoch';

test('a bound of a histogram reads as a time, however far away it is', () => {
  expect([1_772_352_000, 253_402_300_800, 9.2e12, -Infinity].map(formatEpoch)).toEqual([
    '2026-03-01 08:00',
    '+010000-01-01 00:00',
    '∞',
    '-∞',
  ]);
});
