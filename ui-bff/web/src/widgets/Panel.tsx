import type { ReactNode } from 'react';

interface Props {
  title?: string;
  actions?: ReactNode;
  /** For a table, which brings its own padding. */
  flush?: boolean;
  children: ReactNode;
}

export function Panel({ title, actions, flush, children }: Props) {
  return (
    <section className="panel">
      {title && (
        <header className="row spread">
          <h2 className="wrap">{title}</h2>
          <div className="row">{actions}</div>
        </header>
      )}
      <div className={flush ? undefined : 'padded'}>{children}</div>
    </section>
  );
}
