import { create, toJson, type DescMethodUnary, type JsonObject, type MessageInitShape } from '@bufbuild/protobuf';
import table from '../../../src/main/resources/routes.txt?raw';
import type { HttpRequest } from './http';

const routes = new Map(
  table
    .split(/\r?\n/)
    .filter((line) => /^[A-Z]/.test(line))
    .map((line) => {
      const [verb = '', path = '', method = '', body = ''] = line.split(/\s+/);
      return [method, { verb, path, body }];
    }),
);

export type Input<M extends DescMethodUnary> = MessageInitShape<M['input']>;

/** Spreads a gRPC request over a path, a query and a body, by the table that the server reads too. */
export function toHttp<M extends DescMethodUnary>(method: M, input: Input<M>, allowMissing = false): HttpRequest {
  const route = routes.get(`${method.parent.name}.${method.name}`);
  if (!route) throw new Error(`${method.name} has no route`);
  const json = toJson(method.input, create(method.input, input), { useProtoFieldName: true }) as JsonObject;
  const path = route.path.replace(/\{(\w+)}/g, (_, name: string) => encodeURIComponent(json[name] as string));
  if (route.body === '*') return { verb: route.verb, url: path, body: json };
  const query = new URLSearchParams(allowMissing ? { allow_missing: 'true' } : {});
  for (const [name, value] of Object.entries(json)) {
    if (name === route.body || route.path.includes(`{${name}}`)) continue;
    for (const item of Array.isArray(value) ? value : [value]) query.append(name, item as string);
  }
  return { verb: route.verb, url: query.size ? `${path}?${query.toString()}` : path, body: json[route.body] };
}
