import { expect, type Page } from '@playwright/test';

export const click = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).last().click();
export const field = (page: Page, name: string) => page.getByRole('dialog').getByLabel(name, { exact: true });

export async function submit(page: Page, name = 'Save') {
  await click(page, name);
  await expect(page.getByRole('dialog')).toHaveCount(0);
}
