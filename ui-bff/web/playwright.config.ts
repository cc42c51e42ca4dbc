import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';

function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const found = process.env.ASSAY_TEST_CHROMIUM || onPath.find((path) => existsSync(path));
  if (!found) throw new Error('The browser test needs Chromium on the PATH, or its path in ASSAY_TEST_CHROMIUM');
  return found;
}

export default defineConfig({
  testDir: 'e2e',
  globalSetup: './e2e/support/stack.ts',
  // The tests share one system, and the journey, which comes first, needs it empty.
  workers: 1,
  timeout: 240_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: {
    locale: 'en-US',
    viewport: { width: 1360, height: 860 },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    contextOptions: { reducedMotion: 'reduce' },
    launchOptions: {
      executablePath: findChromium(),
      args: ['--disable-background-networking', '--disable-component-update', '--disable-gpu', '--no-proxy-server'],
    },
  },
});
