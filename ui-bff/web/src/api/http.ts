import { fromJson, type JsonObject, type JsonValue } from '@bufbuild/protobuf';
import { ProblemReportSchema, type Problem } from '@proto/problem_pb';

export const API = '/api/v1';

/** A refused request. `code` is the name of a gRPC status code. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly problems: Problem[] = [],
  ) {
    super(message);
  }
}

export interface HttpRequest {
  verb: string;
  url: string;
  body?: JsonValue;
}

/** Returns the reply's JSON, or null for a reply without content. */
export async function send({ verb, url, body }: HttpRequest, signal?: AbortSignal): Promise<JsonValue> {
  const response = await fetch(API + url, {
    method: verb,
    headers: { 'Content-Type': 'application/json', 'X-Requested-With': 'assay' },
    body: body === undefined ? undefined : JSON.stringify(body),
    signal,
  }).catch((cause: unknown) => {
    throw signal?.aborted ? cause : new Refusal('UNAVAILABLE', '');
  });
  if (response.status === 204) return null;
  if (response.ok) return (await response.json()) as JsonValue;
  if (response.status === 413) throw new Refusal('TOO_LARGE', '');
  // A proxy's error page is not JSON.
  const refusal = (await response.json().catch(() => ({ code: 'UNAVAILABLE', message: '' }))) as JsonObject;
  const { problems } = fromJson(ProblemReportSchema, refusal, { ignoreUnknownFields: true });
  throw new Refusal(refusal.code as string, refusal.message as string, problems);
}
