import { useParams } from 'react-router';

export const paths = {
  source: (name: string) => `/sources/${encodeURIComponent(name)}/edit`,
  datasetsOf: (source: string) => `/datasets?source=${encodeURIComponent(source)}`,
  dataset: (name: string, tab = '') => `/datasets/${encodeURIComponent(name)}${tab && `/${tab}`}`,
  newCheck: (dataset: string) => `/checks/new?dataset=${encodeURIComponent(dataset)}`,
  check: (id: bigint) => `/checks/${id}`,
  editCheck: (id: bigint) => `/checks/${id}/edit`,
  result: (id: bigint) => `/results/${id}`,
};

/** The id in the page's address. One that is no number becomes an id that no record has. */
export function usePathId(): bigint {
  const { id = '' } = useParams();
  return /^[1-9]\d{0,17}$/.test(id) ? BigInt(id) : -1n;
}
