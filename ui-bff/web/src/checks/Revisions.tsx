import { Button } from 'antd';
import { useState } from 'react';
import { CheckService } from '@proto/check_pb';
import { useRead } from '@/api/queries';
import { formatTime } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { Loaded } from '@/widgets/Loaded';
import { More } from '@/widgets/More';
import { Panel } from '@/widgets/Panel';
import { CheckDefinition } from './CheckDefinition';

function RevisionsFrom({ checkId, pageToken }: { checkId: bigint; pageToken: string }) {
  const { t } = useText();
  const [showsOlder, setShowsOlder] = useState(false);
  const query = useRead(CheckService.method.listCheckRevisions, { checkId, pageToken, pageSize: 10 });
  return (
    <Loaded query={query}>
      {({ revisions, nextPageToken }) => (
        <>
          {revisions.map(({ revision, author, createTime, check }, index) => (
            <More
              key={revision}
              open={!pageToken && !index}
              title={t('check.revision', { revision, author, time: formatTime(createTime) })}
            >
              {check && <CheckDefinition check={check} />}
            </More>
          ))}
          {nextPageToken &&
            (showsOlder ? (
              <RevisionsFrom checkId={checkId} pageToken={nextPageToken} />
            ) : (
              <Button onClick={() => setShowsOlder(true)}>{t('check.olderRevisions')}</Button>
            ))}
        </>
      )}
    </Loaded>
  );
}

export function Revisions({ checkId }: { checkId: bigint }) {
  const { t } = useText();
  return (
    <Panel title={t('check.revisions')}>
      <div className="stack">
        <RevisionsFrom checkId={checkId} pageToken="" />
      </div>
    </Panel>
  );
}
