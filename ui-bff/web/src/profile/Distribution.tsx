import type { ColumnProfile } from '@proto/profile_pb';
import { holdsTime } from '@/datasets/columnSelect';
import { formatValue } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { formatEpoch } from './formatEpoch';
import './profile.css';

export function Histogram({ profile: { histogram, column } }: { profile: ColumnProfile }) {
  const { t, language } = useText();
  if (!histogram.length) return null;
  const isTime = !!column && holdsTime(column);
  const bound = (value: number) => (isTime ? formatEpoch(value) : formatValue(language, value));
  const tallest = Math.max(1, ...histogram.map(({ count }) => Number(count)));
  return (
    <div className="histogram" role="img" aria-label={t('profile.histogram')}>
      {histogram.map(({ lower, upper, count }, index) => (
        <span key={index} title={`${bound(lower)} – ${bound(upper)}: ${count.toLocaleString(language)}`}>
          <span style={{ height: count ? `max(2px, ${(100 * Number(count)) / tallest}%)` : 0 }} />
        </span>
      ))}
    </div>
  );
}

export function TopValues({ profile: { topValues }, rows }: { profile: ColumnProfile; rows: bigint }) {
  const { t, language } = useText();
  // Values that occur once say nothing about which are common.
  const common = topValues.filter(({ count }) => count > 1n).slice(0, 5);
  return (
    <ul className="top-values plain small">
      {common.map(({ value, count }) => (
        <li key={value} style={{ backgroundSize: `${(100 * Number(count)) / Number(rows)}% 100%` }}>
          <span className="ellipsis" title={value}>
            {value || t('result.emptyText')}
          </span>
          <span className="muted figure">{count.toLocaleString(language)}</span>
        </li>
      ))}
    </ul>
  );
}
