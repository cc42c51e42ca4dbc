import { expect, type Page } from '@playwright/test';
import { api, expectRefusal, pick, signIn, test } from './support/fixtures';

function builder(page: Page) {
  const form = page.locator('section', { has: page.getByRole('heading', { name: 'Rule', exact: true }) });
  const field = (name: string) => form.getByLabel(name, { exact: true }).filter({ visible: true }).first();
  const editor = page.getByRole('textbox', { name: 'SodaCL' });
  return {
    form,
    editor,
    field,
    text: async () => (await editor.locator('.cm-line').allTextContents()).join('\n').trim(),
    pick: (name: string, option: string) => pick(field(name), option),
    fill: (name: string, value: string) => field(name).fill(value),
    click: (text: string) => form.getByText(text, { exact: true }).filter({ visible: true }).click(),
    async add(name: string, word: string) {
      await field(name).fill(word);
      await field(name).blur();
    },
  };
}

type Step = [action: 'pick' | 'fill' | 'add', field: string, value: string] | [action: 'click', text: string];

/** Each kind that the picker offers: how it is filled in, and the SodaCL that this must give. */
const kinds = (customers: string): Record<string, [RegExp, ...Step[]]> => ({
  'Values are not missing': [
    /^missing_count\(email\) = 0:\n {2}filter: amount > 5$/,
    ['pick', 'Column', 'email'],
    ['click', 'Check only some rows'],
    ['fill', 'Rows to check, as an SQL condition', 'amount > 5'],
  ],
  'There are enough rows': [
    /^row_count:\s+warn: when < 10\s+fail: when <= 0$/,
    ['click', 'Add a warning level'],
    ['pick', 'Warns when it is', 'less than'],
    ['fill', 'Warns when it is: Value', '10'],
  ],
  'Every group is present': [
    /^group evolution:.*SELECT note FROM orders.*required group missing.*paid/s,
    ['fill', 'SQL query', 'SELECT note FROM orders'],
    ['add', 'Groups that must appear', 'paid'],
  ],
  'Filters drop few rows': [
    /^filter interceptor:\s+filters:.*has_email.*email IS NOT NULL/s,
    ['fill', 'Name of the filter', 'has_email'],
    ['fill', 'A row is kept when', 'email IS NOT NULL'],
  ],
  'Values are valid': [
    /^invalid_count\(note\) = 0:\s+valid values: .*已付款/,
    ['pick', 'Column', 'note'],
    ['add', 'Allowed values', '已付款'],
  ],
  'A statistic is in range': [
    /^avg\(amount\) between 0 and 99.5$/,
    ['pick', 'Column', 'amount'],
    ['fill', 'Passes when it is: Upper end', '99.5'],
  ],
  'No row breaks a business rule': [
    /^failed rows:\s+fail condition: amount < 0$/,
    ['fill', 'A row is bad when', 'amount < 0'],
  ],
  'A figure of my own': [
    /^my_metric > 0:\s+my_metric expression: SUM\(amount\)$/,
    ['fill', 'SQL aggregate', 'SUM(amount)'],
  ],
  'A figure for each group': [
    /^group by:.*fields:.*note.*total > 0/s,
    ['fill', 'SQL query', 'SELECT note, COUNT(*) AS total FROM orders GROUP BY note'],
    ['add', 'Result columns that name a group', 'note'],
    ['fill', 'Result column to judge', 'total'],
    ['fill', 'Label', 'has orders'],
  ],
  'Values are unique': [/^duplicate_count\(id\) = 0$/, ['pick', 'Columns', 'id']],
  'Values exist in another table': [
    /^values in \(customer_id\) must exist in customers \(id\)$/,
    ['pick', 'Columns', 'customer_id'],
    ['pick', 'Other table', customers],
    ['pick', 'Its columns', 'id'],
  ],
  'Two tables agree': [/^row_count same as customers$/, ['pick', 'Other table', customers]],
  'Columns are as expected': [
    /^schema:\s+fail:\s+when required column missing:.*email/s,
    ['add', 'Columns that must exist', 'email'],
  ],
  'Columns have not changed': [/^schema:\s+fail:\s+when schema changes: any$/],
  'Data is fresh': [/^freshness\(created_at\) < 1d$/, ['pick', 'Column', 'created_at']],
  'Rows come on time': [
    /^late_count\(created_at, note\) = 0:\s+allowed.lateness: 2h$/,
    ['pick', 'Event time', 'created_at'],
    ['pick', 'Arrival time', 'note'],
    ['fill', 'Allowed lateness', '2'],
  ],
  'Nothing is unusual': [/^anomaly detection for row_count:\s+direction: down$/, ['pick', 'Watch for', 'Drops only']],
  'No segment is unusual': [
    /^group by:.*anomaly detection for total/s,
    ['fill', 'SQL query', 'SELECT note, COUNT(*) AS total FROM orders GROUP BY note'],
    ['add', 'Result columns that name a group', 'note'],
    ['fill', 'Result column to judge', 'total'],
    ['fill', 'Label', 'orders'],
  ],
  'Day-on-day': [/^change same time yesterday percent for row_count between -20%? and 20%?$/],
  'Week-on-week': [/^change same day last week for row_count between/, ['pick', 'The change, as', 'A difference']],
  'Month-on-month': [/^change same day last month percent for row_count between/],
});

test.beforeEach(({ page }) => signIn(page));

test('every kind is built in the form, and its SodaCL gives the same form back', async ({ page, orders }) => {
  const rule = builder(page);
  const restart = () => page.getByRole('button', { name: 'Check something else' }).click();
  const all = kinds(orders.replace(/orders$/, 'customers'));
  await page.goto(`/checks/new?dataset=${orders}`);
  await expect(page.locator('.choice strong')).toHaveText(Object.keys(all));
  for (const [kind, [sodacl, ...steps]] of Object.entries(all)) {
    await test.step(kind, async () => {
      await page.getByText(kind, { exact: true }).click();
      for (const step of steps) await (step[0] === 'click' ? rule.click(step[1]) : rule[step[0]](step[1], step[2]));
      await expect.poll(rule.text, { intervals: [100] }).toMatch(sodacl);
      const text = await rule.text();
      const built = await rule.form.ariaSnapshot();
      await restart();
      await page.getByRole('button', { name: 'Write SodaCL' }).click();
      await rule.editor.fill(text);
      await expect.poll(() => rule.form.ariaSnapshot(), { intervals: [100] }).toBe(built);
      await restart();
    });
  }
});

test('a mistake in the text is marked, and the form cannot overwrite it', async ({ page, orders }) => {
  const rule = builder(page);
  await page.goto(`/checks/new?dataset=${orders}`);
  await page.getByText('Values are not missing').click();
  await page.getByRole('button', { name: 'Try it', exact: true }).click();
  await expect(rule.field('Column')).toHaveAccessibleDescription(/\w/);
  await rule.editor.fill('mising_count(email) = 0');
  await expect(page.locator('.cm-lintRange-error')).toBeVisible();
  await expect(rule.field('Column')).toBeDisabled();
});

test('two people who edit one check get a conflict, not an overwrite', async ({ page, orders, consoleErrors }) => {
  const { id } = await api('POST', '/checks', {
    dataset_name: orders,
    check_name: 'rows_1',
    check_yml: 'row_count > 0',
  });
  const stored = async () => (await api<{ check_yml: string }>('GET', `/checks/${id}`)).check_yml.trim();
  const rule = builder(page);
  await page.goto(`/checks/${id}/edit`);
  await rule.fill('Passes when it is: Value', '5');
  await api('PATCH', `/checks/${id}`, { check_yml: 'row_count > 7' });
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByRole('alert')).toContainText(/Someone else changed this check.*row_count > 7/);
  expectRefusal(consoleErrors, 409);
  expect(await stored()).toBe('row_count > 7');

  await page.getByRole('button', { name: 'Replace theirs with mine' }).click();
  await expect(page.getByText('Version 3 by admin')).toBeVisible();
  expect(await stored()).toBe('row_count > 5');
});
