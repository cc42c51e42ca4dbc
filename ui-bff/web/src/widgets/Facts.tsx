import type { ReactNode } from 'react';
import { NONE } from '@/i18n/format';

export function Facts({ items }: { items: [string, ReactNode][] }) {
  return (
    <dl className="facts">
      {items.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value === '' ? NONE : value}</dd>
        </div>
      ))}
    </dl>
  );
}
