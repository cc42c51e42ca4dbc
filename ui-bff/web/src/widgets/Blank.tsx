import type { ReactNode } from 'react';

/** What shows in place of nothing: why it is empty, and what to do next. */
export function Blank({ title, hint, children }: { title: string; hint?: string; children?: ReactNode }) {
  return (
    <div className="blank stack">
      <strong className="wrap">{title}</strong>
      {hint && <p className="muted">{hint}</p>}
      {children && <div className="row">{children}</div>}
    </div>
  );
}
