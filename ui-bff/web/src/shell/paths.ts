import { useParams } from 'react-router';

export const paths = {
  source: (name: string) => `/sources/${encodeURIComponent(name)}/edit`,
  datasetsOf: (source: string) => `/datasets?source=${encodeURIComponent(source)}`,
  dataset: (name: string, tab = '') => `/datasets/${encodeURIComponent(name)}${tab && `/${tab}`}`,
  newCheck: (dataset: string) => `/checks/new?dataset=${encodeURIComponent(dataset)}`,
  check: (id: bigint) => `/checks/${id}`,
  editCheck: (id: bigint) => `/checks/${id}/edit`,
  result: (id: bigint) => `/results/${id}`,
  incident: (id: bigint) => `/incidents/${id}`,
  alertRule: (id: bigint) => `/alert-rules/${id}`,
  delivery: (id: bigint) => `/deliveries/${id}`,
  deliveriesTo: (destination: string) => `/deliveries?to=${encodeURIComponent(destination)}`,
  message: (id: bigint) => `/messages/${id}`,
};

/** Reads an id from an address. One that is no number becomes an id that no record has. */
export function toId(text: string): bigint | undefined {
  if (!text) return undefined;
  return /^[1-9]\d{0,17}$/.test(text) ? BigInt(text) : -1n;
}

export function usePathId(): bigint {
  return toId(useParams().id ?? '') ?? -1n;
}
