import { expect, test } from 'vitest';
import { monthOf, pageOf, rangeOf } from './calendarRange';

test('pages of days are whole months, and the first runs to the partition under way', () => {
  expect(rangeOf('2026-05-31', false, 0)).toMatchObject({ fromDate: '2026-03-01', toDate: '' });
  expect(rangeOf('2026-05-31', false, 1)).toMatchObject({ fromDate: '2025-12-01', toDate: '2026-02-28' });
});

test('pages of hours meet without a gap', () => {
  expect(rangeOf('2026-03-14', true, 0).fromDate).toBe('2026-03-01');
  expect(rangeOf('2026-03-14', true, 1).toDate).toBe('2026-02-28');
});

test('a link to a partition opens the page that holds it', () => {
  expect(['2026-03-01', '2026-02-28', '2027-01-01', '', 'x'].map((day) => pageOf('2026-05-31', false, day))).toEqual([
    0, 1, 0, 0, 0,
  ]);
  expect(pageOf('2026-03-14', true, '2026-02-28T23:00')).toBe(1);
});

test('a month that starts on a Sunday leads with six gaps', () => {
  expect(monthOf('2026-03-01').lead).toBe(6);
});
