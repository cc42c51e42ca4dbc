import { Fragment } from 'react';
import { Link } from 'react-router';
import { paths } from '@/shell/paths';

/** A line may end after a dot of `source.db.table`, and within a part only if that part is huge. */
export function DatasetLink({ name, muted }: { name: string; muted?: boolean }) {
  return (
    <Link className={muted ? 'name muted small' : 'name'} to={paths.dataset(name)}>
      {name.split(/(?<=\.)/).map((part, index) => (
        <Fragment key={index}>
          {index > 0 && <wbr />}
          {part}
        </Fragment>
      ))}
    </Link>
  );
}
