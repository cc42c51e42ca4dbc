import type { StateCounts as Counts } from '@proto/dataset_pb';
import { useText } from '@/i18n/translate';
import { Badge } from './Badge';

const parts = [
  ['fail', 'fail'],
  ['error', 'error'],
  ['warn', 'warn'],
  ['pass', 'pass'],
  ['skipped', 'muted'],
  ['notRun', 'muted'],
] as const;

function present(counts: Counts | undefined) {
  return parts.map(([state, tone]) => ({ state, tone, count: counts?.[state] ?? 0 })).filter(({ count }) => count);
}

export function totalOf(counts: Counts | undefined) {
  return present(counts).reduce((sum, { count }) => sum + count, 0);
}

export function StateCounts({ counts }: { counts: Counts | undefined }) {
  const { t } = useText();
  if (!totalOf(counts)) return <span className="muted small">{t('count.none')}</span>;
  return (
    <span className="row small" style={{ gap: '2px 12px' }}>
      {present(counts).map(({ state, tone, count }) => (
        <Badge key={state} tone={tone}>
          {t(`count.${state}`, { count })}
        </Badge>
      ))}
    </span>
  );
}

export function StateBar({ counts }: { counts: Counts | undefined }) {
  return (
    <div className="bar" aria-hidden>
      {present(counts).map(({ state, tone, count }) => (
        <span key={state} className={`tone-${tone}`} style={{ flex: count }} />
      ))}
    </div>
  );
}
