/** Seconds since 1970 as a time in UTC. PostgreSQL's times reach further than JavaScript's. */
export function formatEpoch(seconds: number): string {
  const time = new Date(seconds * 1000);
  if (Number.isNaN(time.getTime())) return seconds < 0 ? '-∞' : '∞';
  return time.toISOString().slice(0, -':00.000Z'.length).replace('T', ' ');
}
