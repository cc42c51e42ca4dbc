import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const PORTS = 10;

function isFree(port: number) {
  return new Promise<boolean>((resolve) => {
    const server = createServer().once('error', () => resolve(false));
    server.listen(port, '127.0.0.1', () => server.close(() => resolve(true)));
  });
}

async function freePorts(): Promise<number> {
  const first = randomInt(24_000, 32_000);
  const free = await Promise.all(Array.from({ length: PORTS }, (_, offset) => isFree(first + offset)));
  return free.every(Boolean) ? first : freePorts();
}

/** Starts an empty Assay, unless ASSAY_E2E_URL and ASSAY_E2E_DIR name one that is running. */
export default async function startStack() {
  if (process.env.ASSAY_E2E_URL) return;
  const folder = mkdtempSync(join(tmpdir(), 'assay-browser-'));
  const port = await freePorts();
  const outside = Object.entries(process.env).filter(([name]) => !/^ASSAY_(DB|SMTP|PUBLIC)_/.test(name));
  const up = spawn(
    join(import.meta.dirname, '../../../../bin/assay'),
    ['up', '--dir', folder, '--port', String(port), ...(process.env.ASSAY_TEST_NATIVE ? ['--native'] : [])],
    {
      env: Object.fromEntries(outside),
      stdio: ['ignore', 'pipe', 'pipe'],
    },
  );
  const ended = once(up, 'exit');
  await new Promise<void>((resolve, reject) => {
    let output = '';
    for (const stream of [up.stdout, up.stderr]) {
      stream.on('data', (chunk: Buffer) => {
        output += chunk.toString();
        if (output.includes('Assay is ready')) resolve();
      });
    }
    ended.then(() => reject(new Error(`assay up ended early:\n${output}`)), reject);
  });
  process.env.ASSAY_E2E_URL = `http://127.0.0.1:${port}`;
  process.env.ASSAY_E2E_DIR = folder;
  return async () => {
    up.kill('SIGTERM');
    await ended;
    rmSync(folder, { recursive: true });
  };
}
