import type { ReactNode } from 'react';
import './rows.css';

export interface Column<Row> {
  title: string;
  /** Shown in place of the title, which screen readers still get. */
  heading?: ReactNode;
  render: (row: Row) => ReactNode;
  align?: 'right';
  /** Holds a row's buttons, and shows no title. */
  isActions?: boolean;
  width?: number;
  sorted?: 'ascending' | 'descending';
}

export type Columns<Row> = (Column<Row> | false)[];

interface Props<Row> {
  rows: Row[];
  columns: Columns<Row>;
  rowKey?: (row: Row) => string | number | bigint;
}

/** A plain table. The server pages, sorts and filters, so a table component would add only its weight. */
export function Rows<Row>({ rows, columns, rowKey }: Props<Row>) {
  const shown = columns.filter((column) => column !== false);
  return (
    <div className="rows" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {shown.map(({ title, heading, isActions, align, width, sorted }, index) => (
              <th key={index} scope="col" aria-sort={sorted} style={{ textAlign: align, width }}>
                {heading ?? <span className={isActions ? 'hidden-label' : undefined}>{title}</span>}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, rowIndex) => (
            <tr key={rowKey?.(row) ?? rowIndex}>
              {shown.map(({ render, align, isActions }, index) => (
                <td key={index} style={{ textAlign: align }}>
                  {isActions ? <div className="row end tight">{render(row)}</div> : render(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
