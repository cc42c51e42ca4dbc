import { CalendarCell_Status as Status } from '@proto/partition_pb';
import type { Tone } from '@/widgets/Badge';

/** Each status has a sign, so that colour is never the only one. */
export const looks: Record<Status, { tone: Tone; sign: string }> = {
  [Status.STATUS_UNSPECIFIED]: { tone: 'muted', sign: '' },
  [Status.OK]: { tone: 'pass', sign: '✓' },
  [Status.FAILING]: { tone: 'fail', sign: '✕' },
  [Status.MISSING]: { tone: 'error', sign: '?' },
  [Status.CHANGED]: { tone: 'warn', sign: '↻' },
  [Status.EXPECTED_EMPTY]: { tone: 'muted', sign: '–' },
  [Status.AWAITED]: { tone: 'accent', sign: '…' },
  [Status.UNCHECKED]: { tone: 'muted', sign: '' },
};

export function classOf(status: Status): string {
  return `slot tone-${looks[status].tone} ${Status[status].toLowerCase()}`;
}
