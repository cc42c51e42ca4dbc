import { Switch } from 'antd';
import type { ReactNode } from 'react';
import { DatasetService, type Column, type Dataset } from '@proto/dataset_pb';
import type { ColumnProfile } from '@proto/profile_pb';
import { call } from '@/api/queries';
import { formatShare, formatTime, NONE } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { Rows } from '@/lists/Rows';
import { useUser } from '@/session/session';
import { Loaded } from '@/widgets/Loaded';
import { Panel } from '@/widgets/Panel';
import { useAttempt } from '@/widgets/useAttempt';
import { Histogram, TopValues } from './Distribution';
import { ProfileButton } from './ProfileButton';
import { useProfile } from './useProfile';

async function setMasked(datasetName: string, column: string, isMasked: boolean) {
  // Read afresh, so that two quick switches do not undo each other.
  const { maskedColumns, etag } = await call(DatasetService.method.getDataset, { datasetName });
  const others = maskedColumns.filter((name) => name !== column);
  await call(DatasetService.method.updateDataset, {
    datasetName,
    dataset: { maskedColumns: isMasked ? [...others, column] : others, etag },
    updateMask: { paths: ['masked_columns'] },
  });
}

export function Columns({ dataset }: { dataset: Dataset }) {
  const { t, language } = useText();
  const canEdit = useUser().canEditIn(dataset.datasetName);
  const attempt = useAttempt();
  const { datasetName } = dataset;
  return (
    <Loaded query={useProfile(datasetName)}>
      {({ createTime, rowCount, sampledRowCount, columns }) => {
        const profiles = new Map(columns.map((profile) => [profile.column?.name, profile]));
        const figure = (title: string, render: (profile: ColumnProfile) => ReactNode) =>
          !!createTime && {
            title,
            render: ({ name }: Column) => {
              const profile = profiles.get(name);
              return profile ? render(profile) : NONE;
            },
          };
        const share = (count: bigint) => formatShare(language, Number(count), Number(sampledRowCount));
        return (
          <>
            <div className="row spread">
              <p className="muted">
                {createTime
                  ? t('profile.basis', { sampled: sampledRowCount, rows: rowCount, time: formatTime(createTime) })
                  : t('profile.none')}
              </p>
              <ProfileButton datasetName={datasetName} isFirst={!createTime} />
            </div>
            <Panel flush>
              <Rows
                rows={dataset.columns}
                columns={[
                  {
                    title: t('field.column'),
                    render: ({ name, dataType }) => (
                      <>
                        <span className="name">{name}</span>
                        <code className="muted">{dataType}</code>
                      </>
                    ),
                  },
                  figure(t('profile.nulls'), ({ nullCount }) => (
                    <span className="figure">
                      {nullCount ? `${nullCount.toLocaleString(language)} (${share(nullCount)})` : 0}
                    </span>
                  )),
                  figure(t('profile.distinct'), ({ distinctCount }) => distinctCount.toLocaleString(language)),
                  figure(t('profile.range'), ({ min, max, isMasked }) => (
                    <div className="small" style={{ maxWidth: 200 }}>
                      <p className="ellipsis" title={min}>
                        {isMasked ? t('profile.masked') : (min ?? NONE)}
                      </p>
                      <p className="ellipsis" title={max}>
                        {max}
                      </p>
                    </div>
                  )),
                  figure(t('profile.topValues'), (profile) => <TopValues profile={profile} rows={sampledRowCount} />),
                  figure(t('profile.histogram'), (profile) => <Histogram profile={profile} />),
                  {
                    title: t('profile.mask'),
                    align: 'right',
                    render: ({ name }) => (
                      <Switch
                        size="small"
                        aria-label={t('profile.maskColumn', { name })}
                        disabled={!canEdit}
                        checked={dataset.maskedColumns.includes(name)}
                        onChange={(isMasked) => void attempt(() => setMasked(datasetName, name, isMasked))}
                      />
                    ),
                  },
                ]}
              />
            </Panel>
          </>
        );
      }}
    </Loaded>
  );
}
