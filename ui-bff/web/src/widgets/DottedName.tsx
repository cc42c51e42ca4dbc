import { Fragment } from 'react';

/** A name such as `source.db.table`. A line may end after a dot, and within a part only if that part is huge. */
export function DottedName({ name }: { name: string }) {
  return name.split(/(?<=\.)/).map((part, index) => (
    <Fragment key={index}>
      {index > 0 && <wbr />}
      {part}
    </Fragment>
  ));
}
