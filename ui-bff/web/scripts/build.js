// Maven's entry to the web build. It installs and builds only what is out of date.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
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

if (lastChange('package-lock.json') > lastChange('node_modules/.package-lock.json')) npm('ci', '--include=dev');
if (Math.max(...inputs.map(lastChange)) > lastChange('../target/classes/web/index.html')) npm('run', 'build');
