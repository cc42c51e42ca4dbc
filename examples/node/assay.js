// Clients of the master, made from the protos as the program starts.
import { join } from 'node:path';
import { unescape } from 'node:querystring';
import { fileURLToPath, URL } from 'node:url';
import grpc from '@grpc/grpc-js';
import { loadSync } from '@grpc/proto-loader';

const { ASSAY_SERVER = '127.0.0.1:8081', ASSAY_TOKEN = '', ASSAY_PROTOS } = process.env;
const protos = ASSAY_PROTOS ?? fileURLToPath(new URL('../../proto/src/main/proto', import.meta.url));

const { v1 } = grpc.loadPackageDefinition(
  loadSync(
    ['check', 'result', 'run'].map((name) => join('assay/v1', `${name}.proto`)),
    { includeDirs: [protos], keepCase: true, longs: String, enums: String, defaults: true },
  ),
).assay;

// For a master with TLS, use grpc.credentials.createSsl().
const connect = (Service) =>
  new Service(ASSAY_SERVER, grpc.credentials.createInsecure(), { 'grpc.max_reconnect_backoff_ms': 2000 });

export const checks = connect(v1.CheckService);
export const results = connect(v1.ResultService);
export const runs = connect(v1.RunService);

export const headers = new grpc.Metadata();
headers.set('authorization', `Bearer ${ASSAY_TOKEN.trim()}`);

export const call = (client, method, request, options = {}) =>
  new Promise((resolve, reject) => {
    client[method](request, headers, options, (error, reply) => (error ? reject(error) : resolve(reply)));
  });

/** Whether the same request may succeed later, as when a master restarts. A stream cut in two is CANCELLED. */
export const isTransient = (error) =>
  ['UNAVAILABLE', 'CANCELLED', 'DEADLINE_EXCEEDED', 'RESOURCE_EXHAUSTED'].includes(grpc.status[error.code]);

export const describe = (result) =>
  [result.id, result.state, result.dataset_name, result.check_name, result.result_value ?? result.reason].join('\t');

// grpc-js leaves the punctuation of a status message percent-encoded.
process.on('uncaughtException', (error) => {
  console.error(error.details ? unescape(error.message) : error);
  process.exit(1);
});
