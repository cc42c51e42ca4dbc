import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { createShop, type Shop } from './source';

export function secret(name: 'admin.password' | 'admin.token') {
  return readFileSync(join(process.env.ASSAY_E2E_DIR ?? '', name), 'utf8').trim();
}

/** Calls the REST API as the admin. */
export async function api<Reply = { id: string }>(method: string, path: string, body?: object): Promise<Reply> {
  const response = await fetch(`${process.env.ASSAY_E2E_URL ?? ''}/api/v1${path}`, {
    method,
    headers: { Authorization: `Bearer ${secret('admin.token')}` },
    body: body && JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
  return (await response.json()) as Reply;
}

export async function signIn(page: Page, name = 'admin', password = secret('admin.password')) {
  await expect(await page.request.post('/api/v1/session', { data: { name, password } })).toBeOK();
}

/** Picks an option of a select, with the mouse. */
export async function pick(select: Locator, option: string) {
  await select.click();
  const list = select.page().locator('.ant-select-dropdown:visible', {
    has: select.page().locator(`[id="${(await select.getAttribute('id')) ?? ''}_list"]`),
  });
  await list.getByTitle(option, { exact: true }).click();
  await select.blur();
}

interface Fixtures {
  /** What the console complained of. A test fails if any is left at its end. */
  consoleErrors: string[];
}

interface SharedFixtures {
  shop: Shop;
  /** The name of the shop's orders, as a dataset of the source `rds_…`. */
  orders: string;
}

export const test = base.extend<Fixtures, SharedFixtures>({
  baseURL: process.env.ASSAY_E2E_URL,
  consoleErrors: [
    async ({ context }, use) => {
      const errors: string[] = [];
      context.on('console', (message) => {
        if (message.type() === 'error') errors.push(`${message.text()} ${message.location().url}`);
      });
      context.on('weberror', (error) => errors.push(error.error().stack ?? ''));
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
  shop: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const shop = await createShop();
      await use(shop);
      await shop.drop();
    },
    { scope: 'worker' },
  ],
  orders: [
    async ({ shop: { host, port, user, password, db } }, use) => {
      const name = `rds_${db}_again`;
      await api('POST', '/data-sources', { name, engine: 'MYSQL', host, port, user, password, db_name: db });
      await api('POST', `/data-sources/${name}/scan`);
      await use(`${name}.${db}.orders`);
      await api('DELETE', `/data-sources/${name}?force=true`);
    },
    { scope: 'worker' },
  ],
});

/** The browser logs each refused request. A test that provokes one takes it off the list. */
export function expectRefusal(consoleErrors: string[], status: number) {
  expect(consoleErrors.splice(0)).toEqual([expect.stringContaining(`status of ${status}`)]);
}
