import { Button, Pagination } from 'antd';
import { useText } from '@/i18n/translate';
import { PAGE_SIZE, useListState } from './useListState';

export interface Paged {
  totalSize?: number;
  nextPageToken?: string;
}

export function Pager({ reply: { totalSize, nextPageToken } }: { reply: Paged }) {
  const { t } = useText();
  const list = useListState();
  if (totalSize !== undefined) {
    return totalSize <= PAGE_SIZE && list.page === 1 ? null : (
      <div className="pager row spread">
        <span className="muted">{t('list.total', { count: totalSize })}</span>
        <Pagination
          size="small"
          current={list.page}
          pageSize={PAGE_SIZE}
          total={totalSize}
          showSizeChanger={false}
          onChange={list.goTo}
        />
      </div>
    );
  }
  return !nextPageToken && !list.walked.pageToken ? null : (
    <div className="pager row end">
      <Button size="small" disabled={!list.walked.pageToken} onClick={list.goBack}>
        {t('list.previous')}
      </Button>
      <Button size="small" disabled={!nextPageToken} onClick={() => list.goOn(nextPageToken ?? '')}>
        {t('list.next')}
      </Button>
    </div>
  );
}
