// Creates a check, and waits at the quality gate. Exits with 0 only if the data may be published.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { status } from '@grpc/grpc-js';
import { call, checks, describe, isTransient, runs } from './assay.js';

const [dataset_name, check_yml, date] = process.argv.slice(2);
if (!check_yml) {
  console.error('usage: node gate.js DATASET CHECK [DATE]');
  process.exit(2);
}

try {
  await call(checks, 'CreateCheck', { check: { dataset_name, check_yml } });
} catch (error) {
  if (error.code !== status.ALREADY_EXISTS) throw error;
}

// With the same request id, each try waits for the run that the first one queued.
const request = { dataset_name, date, request_id: randomUUID(), timeout: { seconds: 600 } };
const deadline = Date.now() + 660_000;
let reply;
while (!reply) {
  try {
    reply = await call(runs, 'RunGate', request, { deadline });
  } catch (error) {
    if (!isTransient(error) || Date.now() > deadline) throw error;
    console.error(`Trying again: ${error.details}`);
    await sleep(1000);
  }
}

reply.results.forEach((result) => console.log(describe(result)));
console.log(`${reply.verdict}: ${reply.reason}`);
process.exitCode = ['PASS', 'WARN'].includes(reply.verdict) ? 0 : 1;
