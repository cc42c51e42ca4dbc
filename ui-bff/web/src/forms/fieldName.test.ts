import { expect, test } from 'vitest';
import { fieldName } from './fieldName';

test('a problem finds its field under any prefix', () => {
  expect(fieldName('checks[2].alert_list[1]', ['owner', 'alertList'])).toBe('alertList');
});

test('a problem of no field on show has none', () => {
  expect(fieldName('check.etag', ['owner'])).toBeUndefined();
});
