import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { messages } from '../../src/i18n/messages';
import { MARKUP } from './source';

export async function open(page: Page, view: string) {
  await page.goto(view);
  await expect(page.locator('h1')).toBeVisible();
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
}

export async function expectAccessible(page: Page, runOnly?: string[]) {
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'], runOnly })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect
    .soft(
      serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
      page.url(),
    )
    .toEqual([]);
}

const wordsIn = (text: string) => text.match(/[A-Za-z]{3,}/g) ?? [];
const ownWords = new Set([
  ...Object.values(messages).flatMap(([, chinese]) => wordsIn(chinese.replace(/\{\w+}/g, ''))),
  ...wordsIn(`English UTC NULL oncall orders customers clicks east west email amount note tester worker ${MARKUP}`),
]);

/** English words on the page, but for code, icons' names, verbatim text, the test's own data, and names that Chinese text uses too. */
export async function englishOn(page: Page) {
  const text = await page.evaluate(() =>
    [...document.querySelectorAll('#root *:not(code, pre, .cm-editor *, .anticon, .verbatim)')]
      .flatMap((element) => [
        ...[...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
        ...['aria-label', 'placeholder', 'title'].map((name) => element.getAttribute(name)),
      ])
      .join(' '),
  );
  return wordsIn(text.replace(/[\w.@-]*(_|\.\w|@)[\w.@-]*/g, '')).filter((word) => !ownWords.has(word));
}

/** Opens views in Chinese and dark, in another tab of the same session. The page keeps its own language. */
export async function expectTranslated(page: Page, views: string[]) {
  const tab = await page.context().newPage();
  await tab.emulateMedia({ colorScheme: 'dark' });
  await tab.addInitScript(() => Object.defineProperty(navigator, 'language', { value: 'zh-CN' }));
  for (const view of views) {
    await open(tab, view);
    expect.soft(await englishOn(tab), view).toEqual([]);
    await expectAccessible(tab, ['color-contrast']);
  }
  await tab.close();
}
