import { expect } from '@playwright/test';
import { englishOn, expectAccessible, open } from './support/audit';
import { api, expectRefusal, signIn, test } from './support/fixtures';
import { MARKUP } from './support/source';

let views: string[] = [];
let resultPage = '';

test.beforeAll(async ({ orders }) => {
  const { id } = await api('POST', '/checks', {
    dataset_name: orders,
    check_name: MARKUP,
    check_yml: 'missing_count(email) = 0',
    owner: MARKUP,
  });
  await api('POST', '/runs', { dataset_name: orders, check_ids: [id] });
  await api('POST', `/datasets/${orders}/profile`);
  const resultId = async () =>
    (await api<{ status?: { result_id: string } }>('GET', `/checks/${id}`)).status?.result_id;
  await expect.poll(resultId).toBeDefined();
  resultPage = `/results/${(await resultId()) ?? ''}`;
  views = [
    ...['/', '/sources', '/sources/new', `/sources/${orders.split('.')[0] ?? ''}/edit`, '/datasets'],
    ...['', '/columns', '/suggestions', '/history'].map((tab) => `/datasets/${orders}${tab}`),
    ...['/checks', `/checks/new?dataset=${orders}`, `/checks/${id}`, `/checks/${id}/edit`, '/results', resultPage],
    ...['/tasks', '/channels', '/templates', '/tokens', '/users', '/audit', '/account', '/nowhere'],
  ];
});

test('every page is accessible in English and light, and shows markup as text', async ({ page }) => {
  await open(page, '/');
  await expectAccessible(page);
  await signIn(page);
  for (const view of views) {
    await open(page, view);
    await expectAccessible(page);
    await expect(page.locator('img[src=x]')).toHaveCount(0);
  }
});

test('the first load is under 500 kB', async ({ page }) => {
  await signIn(page);
  await open(page, '/');
  await expect(page.getByRole('img', { name: 'Score by day' }).locator('svg')).toBeVisible();
  const bytes = await page.evaluate(() =>
    performance
      .getEntries()
      .reduce((sum, entry) => sum + (entry instanceof PerformanceResourceTiming ? entry.encodedBodySize : 0), 0),
  );
  console.log(`First load of the overview, with its chart and data: ${Math.round(bytes / 1000)} kB`);
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(500_000);
});

test('a viewer gets no buttons, and the master refuses its writes', async ({ page, orders, shop }) => {
  await api('POST', '/users', { name: shop.db, role: 'VIEWER', password: 'only-looking' });
  await signIn(page, shop.db, 'only-looking');
  await open(page, `/datasets/${orders}`);
  await expect(page.getByRole('link', { name: MARKUP })).toBeVisible();
  await expect(page.getByRole('link', { name: 'New check' })).toHaveCount(0);
  const write = await page.request.post('/api/v1/runs', {
    data: { dataset_name: orders },
    headers: { 'X-Requested-With': 'assay' },
  });
  expect(write.status()).toBe(403);
});

test.describe('in a Chinese browser with a dark theme', () => {
  test.use({ locale: 'zh-CN', colorScheme: 'dark' });
  test.beforeEach(({ page }) => signIn(page));

  test('every page is translated and has enough contrast', async ({ page }) => {
    for (const view of views) {
      await open(page, view);
      expect.soft(await englishOn(page), view).toEqual([]);
      await expectAccessible(page, ['color-contrast']);
    }
  });

  test('bad input is told at its field, and what was typed stays', async ({ page, consoleErrors }) => {
    await open(page, '/sources/new');
    await page.getByLabel('主机').fill('db/shop?x=1');
    await page.getByLabel('用户名').fill('reader');
    await page.keyboard.press('Enter');
    await expect(page.getByLabel('主机')).toHaveAccessibleDescription('请只填写主机名或 IP 地址');
    await expect(page.getByLabel('主机')).toHaveValue('db/shop?x=1');
    expectRefusal(consoleErrors, 400);
  });
});

test('a long name in the results is broken only after a dot', async ({ page, orders }) => {
  await page.setViewportSize({ width: 1200, height: 800 });
  await signIn(page);
  await open(page, `/results?dataset=${orders}`);
  const linesOfParts = await page
    .getByRole('link', { name: /\.\s?orders$/ })
    .first()
    .evaluate((link) =>
      [...link.childNodes]
        .filter((node) => node instanceof Text)
        .map((part) => {
          const range = new Range();
          range.selectNode(part);
          return range.getClientRects().length;
        }),
    );
  expect(linesOfParts).toEqual([1, 1, 1]);
});

test('a result fits a phone', async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 700 });
  await signIn(page);
  await open(page, resultPage);
  await expect(page.getByRole('heading', { name: MARKUP })).toBeInViewport();
  await expect(page.getByRole('heading', { name: 'Sample of 2 failing rows' })).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});
