import { useState, type ReactNode } from 'react';

/** What most people can leave folded. */
export function More({ title, open = false, children }: { title: string; open?: boolean; children: ReactNode }) {
  const [wasOpen] = useState(open);
  return (
    <details className="more" open={wasOpen || open}>
      <summary>{title}</summary>
      {children}
    </details>
  );
}
