import { fromJson, type DescMethodUnary, type JsonValue, type MessageShape } from '@bufbuild/protobuf';
import { keepPreviousData, MutationCache, QueryCache, QueryClient, useQuery } from '@tanstack/react-query';
import { useId } from 'react';
import { Refusal, send } from './http';
import { toHttp, type Input } from './routes';

export type Output<M extends DescMethodUnary> = MessageShape<M['output']>;

export const SESSION_KEY = ['session'];

function noticeSignOut(error: Error) {
  if (error instanceof Refusal && error.code === 'UNAUTHENTICATED') {
    void queryClient.invalidateQueries({ queryKey: SESSION_KEY });
  }
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeSignOut }),
  mutationCache: new MutationCache({ onError: noticeSignOut }),
  defaultOptions: {
    queries: {
      staleTime: 2000,
      networkMode: 'always',
      retry: (count, error) => count < 2 && error instanceof Refusal && error.code === 'UNAVAILABLE',
    },
    mutations: { networkMode: 'always' },
  },
});

function read<M extends DescMethodUnary>(method: M, json: JsonValue) {
  return fromJson(method.output, json ?? {}, { ignoreUnknownFields: true }) as Output<M>;
}

/** Calls a method of the master. */
export async function call<M extends DescMethodUnary>(method: M, input: Input<M>): Promise<Output<M>> {
  return read(method, await send(toHttp(method, input)));
}

/** Marks all that was read as out of date. Few queries are on show at once, so this is cheap and never misses one. */
export function refresh() {
  void queryClient.invalidateQueries({ queryKey: ['read'] });
}

interface ReadOptions<T> {
  enabled?: boolean;
  /** Milliseconds between polls, given the latest reply. */
  poll?: number | ((reply: T | undefined) => number | false);
  /** Shows the last reply while the next one loads, as a list does when its filter changes. */
  keepPrevious?: boolean;
  /** A record that does not exist reads as an empty one. */
  allowMissing?: boolean;
  /** Reads once on opening, and never again: a newer etag under an older form would hide a conflict. */
  forEditing?: boolean;
}

export function useRead<M extends DescMethodUnary>(method: M, input: Input<M>, options: ReadOptions<Output<M>> = {}) {
  const { enabled, poll, keepPrevious, allowMissing, forEditing } = options;
  const request = toHttp(method, input, allowMissing);
  const reader = useId();
  return useQuery<Output<M>>({
    queryKey: [forEditing ? reader : 'read', request],
    ...(forEditing && { staleTime: Infinity, gcTime: 0 }),
    queryFn: async () => read(method, await send(request)),
    enabled,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    refetchInterval: (query) => (typeof poll === 'function' ? poll(query.state.data) : poll),
  });
}
