import { ArrowDownOutlined, ArrowUpOutlined, SwapOutlined } from '@ant-design/icons';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useText } from '@/i18n/translate';
import { Blank } from '@/widgets/Blank';
import { Loaded } from '@/widgets/Loaded';
import { Panel } from '@/widgets/Panel';
import { Pager, type Paged } from './Pager';
import { Rows, type Column } from './Rows';
import { useListState } from './useListState';

/** `order` is the field by which the master sorts this column. */
type ListColumn<Row> = Column<Row> & { order?: string };

interface Props<Reply, Row> {
  title?: string;
  actions?: ReactNode;
  query: UseQueryResult<Reply>;
  rows: (reply: Reply) => Row[];
  columns: (ListColumn<Row> | false)[];
  empty: ReactNode;
}

/** One page of a list from the master, with its loading, empty and error states. */
export function List<Reply extends Paged, Row extends { id: bigint | number }>(props: Props<Reply, Row>) {
  const { title, actions, query, rows, columns, empty } = props;
  const { t } = useText();
  const list = useListState();

  function sortable({ order, ...column }: ListColumn<Row>): Column<Row> {
    if (!order) return column;
    const isUp = list.get('order') === order;
    const isDown = list.get('order') === `${order} desc`;
    const heading = (
      <button
        type="button"
        className="sort"
        onClick={() => list.set('order', isUp ? `${order} desc` : isDown ? '' : order)}
      >
        {column.title} {isUp && <ArrowUpOutlined aria-hidden />}
        {isDown && <ArrowDownOutlined aria-hidden />}
        {!isUp && !isDown && <SwapOutlined aria-hidden rotate={90} style={{ opacity: 0.6 }} />}
      </button>
    );
    return { ...column, heading, sorted: isUp ? 'ascending' : isDown ? 'descending' : undefined };
  }

  return (
    <Panel flush title={title} actions={actions}>
      <Loaded query={query}>
        {(reply) => (
          <>
            {rows(reply).length > 0 ? (
              <Rows
                rows={rows(reply)}
                rowKey={(row) => row.id}
                columns={columns.map((column) => column && sortable(column))}
              />
            ) : list.isFiltered ? (
              <Blank title={t('list.noMatch')} />
            ) : (
              empty
            )}
            <Pager reply={reply} />
          </>
        )}
      </Loaded>
    </Panel>
  );
}
