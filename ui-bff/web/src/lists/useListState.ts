import { useLocation, useSearchParams } from 'react-router';

export const PAGE_SIZE = 25;

/** The page tokens that led here. The history's state can also be what another page left there. */
export function tokensIn(state: unknown): string[] {
  return Array.isArray(state) ? state.map(String) : [];
}

/** A list's filters, order and page. They live in the address, so that every view can be linked to. */
export function useListState() {
  const [parameters, setParameters] = useSearchParams();
  const earlierTokens = tokensIn(useLocation().state);
  const get = (name: string) => parameters.get(name) ?? '';
  const page = Math.min(1e6, Math.max(1, Math.trunc(Number(get('page'))) || 1));

  function change(changes: Record<string, string | undefined>, options: { replace?: boolean; state?: string[] }) {
    // Not `parameters`, which is out of date when a filter calls this after a pause.
    const next = new URLSearchParams(location.search);
    const all: typeof changes = { page: '', after: '', ...changes };
    for (const [name, value] of Object.entries(all)) {
      if (value) next.set(name, value);
      else next.delete(name);
    }
    setParameters(next, { preventScrollReset: true, ...options });
  }

  return {
    get,
    /** Changes a filter, and goes back to the first page. */
    set: (name: string, value: string | undefined) => change({ [name]: value }, { replace: true }),
    /** The values of an enum that a filter names, as in `?state=fail,error`. */
    getChoices: <E extends number>(name: string, type: Record<string, E | string>) =>
      get(name)
        .split(',')
        .map((word) => type[word.toUpperCase()])
        .filter((value) => typeof value === 'number'),
    isFiltered: [...parameters.keys()].some((name) => name !== 'order' && name !== 'partition'),

    // Lists that the master can count have numbered pages.
    page,
    numbered: { pageSize: PAGE_SIZE, skip: (page - 1) * PAGE_SIZE },
    goTo: (target: number) => change({ page: target > 1 ? String(target) : '' }, {}),

    // Histories are too long to count, and are walked by token.
    walked: { pageSize: PAGE_SIZE, pageToken: get('after') },
    goOn: (token: string) => change({ after: token }, { state: [...earlierTokens, get('after')] }),
    goBack: () => change({ after: earlierTokens.at(-1) }, { state: earlierTokens.slice(0, -1) }),
  };
}
