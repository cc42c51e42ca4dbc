import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { pick, secret, test } from './support/fixtures';
import { MARKUP } from './support/source';
import { startRobot } from './support/wecom';

test('an analyst goes from an empty system to an alert in at most 20 clicks', async ({ page, shop }) => {
  const robot = await startRobot();
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const link = (name: string) => page.getByRole('link', { name, exact: true });
  const field = (name: string) => page.getByLabel(name, { exact: true });

  await page.goto('/');
  await field('User name').fill('admin');
  await field('Password').fill(secret('admin.password'));
  await button('Sign in').click();
  await expect(page.getByText('Three steps to your first result')).toBeVisible();
  // The page counts the clicks. Fields are filled as by someone who moves on with Tab.
  const clicks = await page.evaluateHandle(() => {
    const counter = { count: 0 };
    addEventListener('pointerdown', () => counter.count++, true);
    return counter;
  });

  await link('Channels').click();
  await button('Add a channel').click();
  await field('Name').fill('oncall');
  await field('Webhook URL').fill(robot.url);
  await button('Save').click();
  await expect(page.getByRole('cell', { name: 'oncall' })).toBeVisible();

  await link('Overview').click();
  await link('Add a source').click();
  await field('Host').fill(shop.host);
  await field('Port').fill(String(shop.port));
  await field('User name').fill(shop.user);
  await field('Password').fill(shop.password);
  await field('Only this one').fill(shop.db);
  await button('Test the connection').click();
  await expect(page.getByText('Connected to')).toBeVisible();
  await button('Save').click();

  await link('orders').click();
  await link('New check').click();
  await page.getByRole('button', { name: 'Values are not missing' }).click();
  await pick(field('Column'), 'email');
  await expect(page.getByRole('textbox', { name: 'SodaCL' })).toHaveText('missing_count(email) = 0');
  await button('Try it').click();
  await expect(page.getByRole('group', { name: 'Sample of 2 failing rows' })).toContainText(MARKUP);
  await pick(field('Send alerts to'), 'oncall');
  await button('Save and run').click();

  await link('Details').click();
  await expect(page.getByRole('heading', { name: 'Sample of 2 failing rows' })).toBeVisible();
  await expect(page.getByText('Fail', { exact: true })).toBeVisible();
  await expect(page.getByRole('cell', { name: MARKUP })).toBeVisible();
  await expect.poll(robot.messages).toContain(new URL(page.url()).pathname);
  await expect(page.getByText('Sent', { exact: true })).toBeVisible();

  const count = await clicks.evaluate((counter) => counter.count);
  console.log(`Clicks after signing in: ${count}`);
  expect(count).toBeLessThanOrEqual(20);

  const download = page.waitForEvent('download');
  await link('Download CSV').click();
  expect(readFileSync(await (await download).path(), 'utf8')).toMatch(/^\uFEFF"id",.*"'=1\+1"/s);
});
