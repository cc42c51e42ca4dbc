// Prints each result once, across restarts of the master. The cursor's file carries it across its own restarts too.
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, headers, isTransient, results } from './assay.js';

const [cursorFile, dataset_name] = process.argv.slice(2);
if (!cursorFile) {
  console.error('usage: node follow.js CURSOR_FILE [DATASET]');
  process.exit(2);
}

// Handled here, a signal cannot fall between a result's line and its cursor.
['SIGINT', 'SIGTERM'].forEach((signal) => process.on(signal, () => process.exit()));

let cursor = existsSync(cursorFile) ? readFileSync(cursorFile, 'utf8') : '';
for (;;) {
  const stream = results.WatchResults({ dataset_name, cursor, from_beginning: true }, headers);
  // The master speaks every 15 seconds, so a longer silence is a dead connection.
  const silence = globalThis.setTimeout(() => stream.cancel(), 60_000);
  try {
    for await (const message of stream) {
      silence.refresh();
      if (message.result) console.log(describe(message.result));
      cursor = message.cursor;
      writeFileSync(`${cursorFile}.new`, cursor);
      renameSync(`${cursorFile}.new`, cursorFile);
    }
  } catch (error) {
    if (!isTransient(error)) throw error;
    console.error(`Reconnecting: ${error.details}`);
  } finally {
    globalThis.clearTimeout(silence);
  }
  await sleep(1000);
}
