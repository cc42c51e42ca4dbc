import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { click, field, submit } from './support/actions';
import { api, pick, signIn, test } from './support/fixtures';
import { startRobot } from './support/wecom';

test.beforeEach(({ page }) => signIn(page));

test('a dataset is profiled, masked, scheduled and backfilled, and its checks go in and out', async ({
  page,
  orders,
}) => {
  const customers = orders.replace(/orders$/, 'customers');
  await page.goto(`/datasets/${customers}/suggestions`);
  await click(page, 'Profile this table');
  await click(page, 'Add');
  await expect(page.getByText('1 not run')).toBeVisible();

  await page.getByRole('link', { name: 'Columns and profile' }).click();
  await page.getByRole('switch', { name: 'Hide the values of id' }).click();
  await expect(page.getByText('Masked', { exact: true })).toBeVisible();

  await click(page, 'Set schedule');
  await pick(field(page, 'Schedule'), 'Weekly');
  await expect(page.getByRole('dialog').getByText(/Sunday/)).toHaveCount(5);
  await submit(page);
  await expect(page.getByText('Weekly (UTC)')).toBeVisible();

  await page.getByRole('navigation', { name: 'Dataset' }).getByRole('link', { name: 'Checks', exact: true }).click();
  await click(page, 'Import SodaCL');
  const buffer = Buffer.from('\uFEFFchecks for customers:\r\n  - max(id) < 9:\r\n      name: 上限\r\n');
  await field(page, 'SodaCL file').setInputFiles({ name: 'checks.yml', mimeType: 'text/plain', buffer });
  await submit(page, 'Import');
  const download = page.waitForEvent('download');
  await click(page, 'Export SodaCL');
  expect(readFileSync(await (await download).path(), 'utf8')).toContain('max(id) < 9');

  await page.getByRole('link', { name: '上限' }).click();
  await click(page, 'Apply to other datasets');
  await pick(field(page, 'Datasets'), orders);
  await submit(page);
  expect(await api('GET', `/checks?dataset_name=${orders}&search=上限`)).toMatchObject({ total_size: 1 });

  await page.goto(`/tasks?dataset=${customers}`);
  await click(page, 'Backfill');
  await field(page, 'First day').fill('2024-03-03');
  await field(page, 'Last day').fill('2024-03-10');
  await submit(page, 'Start');
  await expect(page.getByRole('cell', { name: 'Done' })).toHaveCount(4);
});

test('a template is saved, and filled in for a table', async ({ page, orders }) => {
  await page.goto('/templates');
  await click(page, 'New template');
  await field(page, 'Name').fill('Not too large');
  await submit(page);
  await page.goto(`/checks/new?dataset=${orders}`);
  await page.getByText('Not too large').click();
  await pick(field(page, 'column'), 'amount');
  await field(page, 'limit').fill('46');
  await submit(page, 'Use');
  await click(page, 'Try it');
  await expect(page.getByRole('group', { name: 'Sample of 3 failing rows' })).toBeVisible();
});

test('editing a source or a channel keeps its secret', async ({ page, orders }) => {
  const source = orders.split('.')[0] ?? '';
  await page.goto(`/sources/${source}/edit`);
  await page.getByLabel('Most connections at once').fill('3');
  await click(page, 'Save');
  await page.waitForURL('/sources');
  expect(await api('POST', `/data-sources/${source}/scan`)).toMatchObject({ max_concurrency: 3, last_scan_error: '' });

  const robot = await startRobot();
  await api('POST', '/channels', { name: 'standby', type: 'WECOM', url: robot.url });
  await page.getByRole('link', { name: 'Channels' }).click();
  const row = page.getByRole('row', { name: 'standby' });
  await row.getByRole('button', { name: 'Edit' }).click();
  await submit(page);
  await row.getByRole('button', { name: 'Send a test' }).click();
  await expect(page.getByText('The test message was sent')).toBeVisible();
  expect(robot.messages()).not.toBe('');
  await row.getByRole('button', { name: 'Delete' }).click();
  await submit(page, 'Delete');
  await expect(row).toHaveCount(0);
});

test('Greenplum and a Trino with a token are saved as the master knows them', async ({ page, shop }) => {
  const control = (name: string) => page.getByLabel(name, { exact: true });
  async function add(product: string, name: string, more: () => Promise<void>) {
    await page.goto('/sources/new');
    await pick(control('Engine'), product);
    await control('Name').fill(name);
    await control('Host').fill(shop.host);
    await control('User name').fill('reader');
    await control('Catalog').fill('main');
    await page.getByText('Encryption, limits and scanning').click();
    // Switched off, it is never connected to.
    await page.getByRole('checkbox').last().uncheck();
    await more();
    await click(page, 'Save');
    await expect(page.getByRole('row', { name })).toContainText(product);
    const saved = await api('GET', `/data-sources/${name}`);
    await api('DELETE', `/data-sources/${name}`);
    return saved;
  }
  const warehouse = await add('Greenplum', 'mpp_main', async () => {
    await control('Only workers with all these labels').fill('east');
    await control('Only workers with all these labels').blur();
  });
  expect(warehouse).toMatchObject({ engine: 'POSTGRES', type: 'MPP', worker_labels: ['east'] });
  const lake = await add('Trino', 'datalake_main', async () => {
    await page.getByText('With a token').click();
    await control('Access token').fill('a.b.c');
  });
  expect(lake).toMatchObject({ engine: 'TRINO', type: 'DATALAKE', password_is_token: true });
});

test('an editor who is limited to other sources gets no buttons here', async ({ page, orders, shop }) => {
  const name = `${shop.db}_editor`;
  await page.goto('/users');
  await click(page, 'Add a user');
  await field(page, 'User name').fill(name);
  await field(page, 'Password').fill('limited-editor');
  await field(page, 'Limit to some sources').check();
  await submit(page);
  await expect(page.getByRole('row', { name })).toContainText('No sources');

  async function buttonsOfEditor() {
    await signIn(page, name, 'limited-editor');
    await page.goto(`/datasets/${orders}`);
    await expect(page.getByRole('heading', { name: 'orders', exact: true })).toBeVisible();
    return page.getByRole('link', { name: 'New check' }).count();
  }
  expect(await buttonsOfEditor()).toBe(0);
  await signIn(page);
  await page.goto('/users');
  await page.getByRole('row', { name }).getByRole('button', { name: 'Edit' }).click();
  await pick(field(page, 'May change'), orders.split('.')[0] ?? '');
  await submit(page);
  expect(await buttonsOfEditor()).toBe(1);
});

test('a new token works, and signing out ends the session', async ({ page }) => {
  await page.goto('/tokens');
  await click(page, 'New token');
  await field(page, 'Name').fill('nightly');
  await submit(page);
  const headers = { Authorization: `Bearer ${await page.locator('pre').innerText()}` };
  await click(page, 'Sign out');
  await expect(page.getByRole('button', { name: 'Sign in' })).toBeVisible();
  expect((await page.request.get('/api/v1/results')).status()).toBe(401);
  await expect(await page.request.get('/api/v1/results', { headers })).toBeOK();
});
