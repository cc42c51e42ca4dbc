import { Fragment, useEffect, type ReactNode } from 'react';
import { Link } from 'react-router';
import { PRODUCT } from '@/shell/Brand';

interface Props {
  title: string;
  /** The pages above this one, as a label and an address each. */
  trail?: [string, string][];
  subtitle?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, trail, subtitle, actions, children }: Props) {
  useEffect(() => {
    document.title = `${title} · ${PRODUCT}`;
  }, [title]);
  return (
    <div className="stack">
      <div className="row spread">
        <div>
          <div className="small muted wrap">
            {trail?.map(([label, path]) => (
              <Fragment key={path}>
                <Link to={path} style={{ color: 'inherit' }}>
                  {label}
                </Link>
                {' / '}
              </Fragment>
            ))}
          </div>
          <h1>{title}</h1>
          {subtitle && <div className="muted">{subtitle}</div>}
        </div>
        <div className="row">{actions}</div>
      </div>
      {children}
    </div>
  );
}
