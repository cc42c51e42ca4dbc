import { expect, type Page } from '@playwright/test';
import { click, field, submit } from './support/actions';
import { expectAccessible, expectTranslated, open } from './support/audit';
import { api, pick, signIn, test } from './support/fixtures';
import { CLICK_DAYS, clicksOf, daysAgo, LOST_DAY } from './support/source';

// Each test builds on the results of those before it.
test.describe.configure({ mode: 'serial' });

const checks = {
  late_rows: 'late_count(clicked_at, loaded_at) < 5',
  no_refunds: 'min(amount) > 0',
  to_report: `filter interceptor:\n  filters:\n    - in_east: region = 'east'\n    - large_only: amount > 50`,
  by_region: [
    'group by:',
    '  query: SELECT region, SUM(amount) AS total FROM clicks GROUP BY region',
    '  fields: [region]',
    '  checks:',
    '    - anomaly detection for total:',
    '        name: day_total',
  ].join('\n'),
};
const ids = new Map<string, string>();
let clicks = '';

const day = (page: Page, days: number, status: string) =>
  page.getByRole('button', { name: `${daysAgo(days)}: ${status}`, exact: true });
const fact = (page: Page, name: string) => page.getByText(name, { exact: true }).locator('+ dd');

test.beforeAll(({ orders }) => {
  clicks = orders.replace(/orders$/, 'clicks');
});

test.beforeEach(({ page }) => signIn(page));

test('a lost day and a changed day show in the calendar, and each is checked again', async ({ page, shop }) => {
  await open(page, `/datasets/${clicks}/partitions`);
  await click(page, 'Set up partitions');
  await pick(field(page, 'Partition column'), 'dt');
  await field(page, 'Days to look back').fill(String(CLICK_DAYS));
  await field(page, 'Allowed lateness').fill('2');
  await expectAccessible(page);
  await submit(page);
  for (const [name, sodacl] of Object.entries(checks)) {
    ids.set(name, (await api('POST', '/checks', { dataset_name: clicks, check_name: name, check_yml: sodacl })).id);
  }
  await page.reload();
  await click(page, 'Run now');
  await expect(day(page, LOST_DAY, 'Missing')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Run now' })).toBeVisible();
  await expect(page.getByText('Updates go unseen')).toBeVisible();
  await expect(fact(page, 'Rows with NULL')).toHaveText('1');
  await expect(fact(page, 'Unparseable rows')).toHaveText('2');

  const refund = [daysAgo(30).replaceAll('-', ''), 'east', -1, null, null];
  await shop.query('INSERT INTO clicks VALUES ?', [[...clicksOf(LOST_DAY), refund]]);
  await click(page, 'Run now');
  await expect(day(page, LOST_DAY, 'OK')).toBeVisible();
  await day(page, 30, 'Failing').click();
  await expect(page.getByRole('row', { name: 'no_refunds' })).toHaveText([/^Fail/, /^PassReplaced/]);
  await page.keyboard.press('ArrowRight');
  await expect(day(page, 29, 'OK')).toBeFocused();
  await expectAccessible(page);
});

test('the heat map and the funnel show how rows came in, and suggest a lookback', async ({ page }) => {
  await open(page, `/datasets/${clicks}/flow`);
  const arrivals = page.getByRole('row', { name: new RegExp(`^${daysAgo(5).slice(5)}`) });
  await expect(arrivals.locator('td[title]')).toHaveText([/1 row, 1 late$/, /19 rows, 0 late$/]);
  await expect(page.getByText('Of 20 rows, all filters keep 10 (50%).')).toBeVisible();
  // Yesterday's small amounts are all in the west, which the first filter has dropped already.
  await expect(page.getByRole('row', { name: 'large_only' }).getByRole('cell')).toHaveText([
    /Pass/,
    '0 0%',
    '10 50%',
    '10 50%',
  ]);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Partitions' }).click();
  await click(page, 'Settings');
  await page.getByRole('button', { name: /^Use \d+, as the lateness/ }).click();
  await expect(field(page, 'Days to look back')).toHaveValue(/^[23]$/);
});

test('an anomaly is drawn against its band, backtested, and marked as expected', async ({ page }) => {
  const id = ids.get('by_region') ?? '';
  await open(page, `/checks/${id}/edit`);
  await click(page, 'Try it on the past');
  await expect(page.getByText(/^This would have fired 1 time in \d+ days$/)).toBeVisible();
  await expectAccessible(page);

  await open(page, `/checks/${id}`);
  await expect(page.getByRole('img', { name: /west/ }).locator('path[fill-opacity="0.16"]')).toBeAttached();
  await expectAccessible(page);
  await expectTranslated(page, [`/checks/${id}`, `/datasets/${clicks}/partitions`, `/datasets/${clicks}/flow`]);
  await click(page, 'Mark as expected');
  await expect(page.getByRole('row', { name: 'Marked as expected' })).toContainText('Pass');

  await click(page, 'Holidays');
  await field(page, 'Dates').fill('2026/10/1..2026/10/3');
  await field(page, 'Dates').blur();
  await submit(page);
  expect(await api('GET', `/datasets/${clicks}/holidays`)).toMatchObject({
    dates: ['2026-10-01', '2026-10-02', '2026-10-03'],
  });
});
