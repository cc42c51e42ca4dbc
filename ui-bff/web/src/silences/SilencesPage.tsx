import { Button, Checkbox } from 'antd';
import { useState } from 'react';
import { Silence_State as State, SilenceService, type Silence } from '@proto/silence_pb';
import { call, useRead } from '@/api/queries';
import { CheckName } from '@/checks/CheckName';
import { DatasetLink } from '@/datasets/DatasetLink';
import { useText } from '@/i18n/translate';
import { List } from '@/lists/List';
import { useListState } from '@/lists/useListState';
import { useUser } from '@/session/session';
import { paths } from '@/shell/paths';
import { ActionButton } from '@/widgets/ActionButton';
import { Badge, type Tone } from '@/widgets/Badge';
import { Blank } from '@/widgets/Blank';
import { Page } from '@/widgets/Page';
import { Time } from '@/widgets/Time';
import { SilenceDialog } from './SilenceDialog';

const methods = SilenceService.method;

const tones: Record<State, Tone> = {
  [State.STATE_UNSPECIFIED]: 'muted',
  [State.SCHEDULED]: 'accent',
  [State.ACTIVE]: 'warn',
  [State.ENDED]: 'muted',
};

function Subject({ silence }: { silence: Silence }) {
  const { t } = useText();
  const { checkId, datasetName, dataSourceName, owner } = silence;
  return (
    <>
      {checkId > 0n ? (
        <CheckName of={silence} to={paths.check(checkId)} />
      ) : datasetName ? (
        <DatasetLink name={datasetName} />
      ) : (
        <span className="name">
          {dataSourceName ? t('silence.ofSource', { name: dataSourceName }) : t('silenceScope.all')}
        </span>
      )}
      {owner && <p className="muted small">{t('silence.ofOwner', { name: owner })}</p>}
    </>
  );
}

export default function SilencesPage() {
  const { t, label } = useText();
  const { canEdit, canEditIn } = useUser();
  const list = useListState();
  const [isAdding, setAdding] = useState(false);
  const includeEnded = !!list.get('ended');
  const query = useRead(methods.listSilences, { ...list.walked, includeEnded }, { keepPrevious: true, poll: 15_000 });
  const add = canEdit && (
    <Button type="primary" onClick={() => setAdding(true)}>
      {t('silence.add')}
    </Button>
  );
  return (
    <Page title={t('nav.silences')} subtitle={t('silence.hint')} actions={add}>
      <div className="row">
        <Checkbox checked={includeEnded} onChange={(event) => list.set('ended', event.target.checked ? 'yes' : '')}>
          {t('silence.showEnded')}
        </Checkbox>
      </div>
      <List
        query={query}
        rows={(reply) => reply.silences}
        empty={<Blank title={t('silence.none')} />}
        columns={[
          {
            title: t('field.state'),
            width: 120,
            render: ({ state }) => <Badge tone={tones[state]}>{label('silenceState', State, state)}</Badge>,
          },
          { title: t('silence.scope'), render: (silence) => <Subject silence={silence} /> },
          {
            title: t('silence.reason'),
            render: ({ reason, author }) => (
              <>
                <p className="verbatim">{reason}</p>
                <p className="muted small">{author}</p>
              </>
            ),
          },
          { title: t('silence.from'), render: ({ startTime }) => <Time value={startTime} /> },
          { title: t('silence.until'), render: ({ endTime }) => <Time value={endTime} /> },
          canEdit && {
            title: t('field.actions'),
            isActions: true,
            render: ({ id, state, dataSourceName }) =>
              state !== State.ENDED &&
              canEditIn(dataSourceName) && (
                <ActionButton size="small" action={() => call(methods.endSilence, { id, dataSourceName })}>
                  {t('silence.end')}
                </ActionButton>
              ),
          },
        ]}
      />
      {isAdding && <SilenceDialog onClose={() => setAdding(false)} />}
    </Page>
  );
}
