// Maven's entry to the web build. It installs and builds only what is out of date.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

const inputs = [
  'src',
  'index.html',
  'package-lock.json',
  'vite.config.ts',
  '../src/main/resources/routes.txt',
  '../../proto/src/main/proto',
];

/** @type {(path: string) => number} */
function lastChange(path) {
  if (!existsSync(path)) return 0;
  const status = statSync(path);
  const children = status.isDirectory() ? readdirSync(path).filter((name) => name !== 'gen') : [];
  return Math.max(status.mtimeMs, ...children.map((name) => lastChange(join(path, name))));
}

/** @param {string[]} words */
function npm(...words) {
  execFileSync('npm', words, { stdio: 'inherit' });
}

/** @type {(path: string) => Record<string, { version?: string; optional?: boolean }>} */
function packagesIn(lockFile) {
  /** @type {unknown} */
  const lock = JSON.parse(existsSync(lockFile) ? readFileSync(lockFile, 'utf8') : '{"packages": {}}');
  return /** @type {{ packages: ReturnType<typeof packagesIn> }} */ (lock).packages;
}

// By version and not by date, since git touches the lock file on many a checkout. Optional packages are per platform.
const installed = packagesIn('node_modules/.package-lock.json');
const isInstalled = Object.entries(packagesIn('package-lock.json')).every(
  ([path, { version, optional }]) => !path || optional || installed[path]?.version === version,
);

if (!isInstalled) npm('ci', '--include=dev');
if (Math.max(...inputs.map(lastChange)) > lastChange('../target/classes/web/index.html')) npm('run', 'build');
