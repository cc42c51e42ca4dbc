import type { UseQueryResult } from '@tanstack/react-query';
import { Alert, Button, Skeleton } from 'antd';
import type { ReactNode } from 'react';
import { describeError } from '@/i18n/problems';
import { useText } from '@/i18n/translate';

export function Loading() {
  return (
    <div className="loading" aria-busy>
      <Skeleton active title={false} paragraph={{ rows: 4 }} />
    </div>
  );
}

/** The loading and error states of a query. Data that could not be refreshed stays on show, under the error. */
export function Loaded<T>({ query, children }: { query: UseQueryResult<T>; children: (data: T) => ReactNode }) {
  const text = useText();
  return (
    <>
      {query.isPending && <Loading />}
      {query.isError && (
        <Alert
          type="error"
          showIcon
          style={{ margin: 16 }}
          title={describeError(text, query.error)}
          action={
            <Button size="small" onClick={() => void query.refetch()}>
              {text.t('action.retry')}
            </Button>
          }
        />
      )}
      {query.data !== undefined && children(query.data)}
    </>
  );
}
