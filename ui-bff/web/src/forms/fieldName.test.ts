import { expect, test } from 'vitest';
import { fieldName } from './fieldName';

test('a problem finds its field under any prefix', () => {
  expect(fieldName('checks[2].alert_list[1]', ['owner', 'alertList'])).toBe('alertList');
});

test('a problem of no field on show has none', () => {
  expect(fieldName('check.etag', ['owner'])).toBeUndefined();
});

test('two fields of one name are told apart by their parent', () => {
  const fields = ['alertList', 'escalationAlertList'];
  expect(fieldName('alert_rule.escalation.alert_list[0]', fields)).toBe('escalationAlertList');
  expect(fieldName('alert_rule.alert_list[0]', fields)).toBe('alertList');
});
