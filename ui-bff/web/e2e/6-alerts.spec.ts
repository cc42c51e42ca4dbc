import { expect } from '@playwright/test';
import { click, field, submit } from './support/actions';
import { expectAccessible, expectTranslated, open } from './support/audit';
import { api, expectRefusal, pick, signIn, test } from './support/fixtures';
import { MARKUP } from './support/source';
import { startRobot } from './support/wecom';

test.beforeEach(({ page }) => signIn(page));

async function failOnce(dataset: string, name: string, rest: object) {
  const check = { dataset_name: dataset, check_name: name, check_yml: 'row_count < 1', ...rest };
  const { id } = await api('POST', '/checks', check);
  await api('POST', '/runs', { dataset_name: dataset, check_ids: [id] });
  return id;
}

test('a rule words an alert, and its incident is taken up, silenced and resolved', async ({
  page,
  orders,
  consoleErrors,
}) => {
  const robot = await startRobot();
  await api('POST', '/channels', { name: 'pay_chat', type: 'WECOM', url: robot.url });
  const control = (name: string) => page.getByLabel(name, { exact: true });
  const preview = page.getByRole('status', { name: 'Preview' });

  await open(page, '/alert-rules/new');
  await control('Name').fill('pay_rule');
  await control('Owners').fill('pay_team');
  await pick(control('Send alerts to'), 'pay_chat');
  await control('Template').fill('Look at {{nothing}}');
  await expect(preview).toContainText('nothing');
  await click(page, 'Save');
  await expect(control('Template')).toHaveAccessibleDescription(/nothing/);
  expectRefusal(consoleErrors, 400);
  await control('Template').fill('Look at ');
  await click(page, 'check_name');
  await expect(preview).toContainText(/Look at \w/);
  await control('Escalate when nobody acknowledges').check();
  await pick(control('Escalate to'), 'pay_chat');
  await expectAccessible(page);
  await click(page, 'Save');
  await expect(page.getByRole('row', { name: 'pay_rule' })).toContainText('Escalates to pay_chat after 30 min');

  await click(page, 'Set up');
  await pick(field(page, 'Send it to'), 'pay_chat');
  await field(page, 'Time').fill('08:30');
  await submit(page);
  await expect(page.getByText(/^Every day at 08:30 .* to pay_chat/)).toBeVisible();
  await expectAccessible(page);

  await failOnce(orders, 'pay_rows', { owner: 'pay_team' });
  await expect.poll(robot.messages).toMatch(/Look at pay.{1,2}rows/);
  await open(page, '/incidents?owner=pay_team');
  await expectAccessible(page);
  await page.getByRole('link', { name: 'pay_rows' }).click();
  await click(page, 'Acknowledge');
  await control('Comment').fill(MARKUP);
  await click(page, 'Add the comment');
  await click(page, 'Assign');
  await field(page, 'Assignee').fill('pay_oncall');
  await submit(page);
  await click(page, 'Silence');
  await field(page, 'Reason').fill('Reloading the table');
  await expectAccessible(page);
  await submit(page, 'Silence');
  await expect(page.getByText(/^Silenced until/)).toBeVisible();
  await expectAccessible(page);
  await expectTranslated(page, [page.url(), '/incidents?owner=pay_team', '/alert-rules', '/silences']);
  await click(page, 'Resolve');
  await submit(page, 'Resolve');
  await expect(page.locator('.timeline > li')).toContainText([
    'Opened',
    'Alerted pay_chat',
    'admin acknowledged it',
    MARKUP,
    'admin assigned it to pay_oncall',
    'admin resolved it',
  ]);

  await open(page, '/silences');
  await expectAccessible(page);
  await page.getByRole('row', { name: 'Reloading the table' }).getByRole('button', { name: 'End now' }).click();
  await expect(page.getByText('Nothing is silenced')).toBeVisible();
});

test('a dead channel shows on every page, and its alert is sent again once it is mended', async ({ page, orders }) => {
  const robot = await startRobot();
  await api('POST', '/channels', { name: 'old_chat', type: 'WECOM', url: `${robot.url}-removed` });
  const id = await failOnce(orders, 'lost_rows', { alert_list: ['old_chat'] });
  await expect.poll(() => api('GET', '/channels/old_chat')).toMatchObject({ health: 'FAILING' });

  await open(page, '/');
  await expect(page.getByRole('alert').filter({ hasText: 'Alerts are not reaching old_chat' })).toBeVisible();
  await page.getByRole('link', { name: 'See why' }).click();
  const row = page.getByRole('row', { name: 'old_chat' });
  await expect(row).toContainText(/Failing since.*93000/);
  await row.getByRole('button', { name: 'Edit' }).click();
  await field(page, 'Webhook URL').fill(robot.url);
  await click(page, 'Add an owner');
  await field(page, 'Owner').fill('pay_team');
  await field(page, 'User ID or phone number').fill('pay_oncall');
  await expectAccessible(page);
  await submit(page);
  expect(await api('GET', '/channels/old_chat')).toMatchObject({ mentions: { pay_team: 'pay_oncall' } });

  await row.getByRole('link', { name: 'old_chat' }).click();
  await expect(page.getByRole('button', { name: 'Retry' })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('link', { name: /lost_rows/ }).click();
  await click(page, 'Retry');
  await expect(page.locator('tbody tr')).toHaveText([/Sent/, /Refused.*93000/]);
  await expectAccessible(page);
  const delivery = page.url();

  await page.getByRole('link', { name: '1 alert' }).first().click();
  await expect(page.getByRole('heading', { name: '1 alert in one message' })).toBeVisible();
  await expect(page.getByRole('link', { name: 'lost_rows' })).toHaveAttribute('href', /^\/results\/\d+$/);
  await expectAccessible(page);
  await expectTranslated(page, [page.url(), delivery, '/deliveries?to=old_chat', '/alert-rules/new']);
  await api('DELETE', `/checks/${id}`);
});
