import { Link } from 'react-router';
import type { Dataset } from '@proto/dataset_pb';
import { FlowService } from '@proto/flow_pb';
import { useRead } from '@/api/queries';
import { formatValue, NONE } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { useUser } from '@/session/session';
import { paths } from '@/shell/paths';
import { Blank } from '@/widgets/Blank';
import { Facts } from '@/widgets/Facts';
import { LinkButton } from '@/widgets/LinkButton';
import { Loaded } from '@/widgets/Loaded';
import { Panel } from '@/widgets/Panel';
import { Time } from '@/widgets/Time';
import { HeatMap } from './HeatMap';

export function isOnLateness({ checkYml }: { checkYml: string }) {
  return /\b(late_count|late_percent|lateness_percentile)\s*\(/.test(checkYml);
}

/** What one check on lateness saw, or else the dataset's first. */
export function LateDataPanel({ dataset, checkId }: { dataset: Dataset; checkId?: bigint }) {
  const { t, language } = useText();
  const { datasetName, timeZone } = dataset;
  const { canEditIn } = useUser();
  const query = useRead(FlowService.method.getLateData, { datasetName, checkId }, { poll: 15_000 });
  const count = (rows: bigint) => formatValue(language, Number(rows));
  const check = !checkId && query.data?.checkName && (
    <Link to={paths.check(query.data.checkId)}>{query.data.checkName}</Link>
  );
  return (
    <Panel title={t('late.title')} actions={check}>
      <Loaded query={query}>
        {({ checkName, eventTimeColumn, arrivalTimeColumn, arrivals, suggestedLookback }) =>
          arrivals ? (
            <div className="stack">
              <Facts
                items={[
                  [t('late.eventTime'), <code>{eventTimeColumn}</code>],
                  [t('late.arrivalTime'), <code>{arrivalTimeColumn}</code>],
                  [t('late.watermark'), <Time value={arrivals.watermark} />],
                  [
                    t('late.suggestedLookback'),
                    suggestedLookback
                      ? t(arrivals.isHourly ? 'late.hours' : 'late.days', { count: suggestedLookback })
                      : NONE,
                  ],
                  [t('late.nullTimes'), count(arrivals.nullTimeCount)],
                  [t('late.futureTimes'), count(arrivals.futureTimeCount)],
                ]}
              />
              {arrivals.cells.length > 0 && <HeatMap arrivals={arrivals} timeZone={timeZone || 'UTC'} />}
              {arrivals.isTruncated && <p className="muted small">{t('late.truncated')}</p>}
            </div>
          ) : checkName ? (
            <Blank title={t('late.notRun')} />
          ) : (
            <Blank title={t('late.none')} hint={t('late.noneHint')}>
              {canEditIn(datasetName) && (
                <LinkButton to={`${paths.newCheck(datasetName)}&kind=late`}>{t('late.add')}</LinkButton>
              )}
            </Blank>
          )
        }
      </Loaded>
    </Panel>
  );
}
