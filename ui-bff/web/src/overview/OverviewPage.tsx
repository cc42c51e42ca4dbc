import { Alert, Segmented } from 'antd';
import { OverviewService, type Overview } from '@proto/overview_pb';
import { useRead } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { useListState } from '@/lists/useListState';
import { LinkButton } from '@/widgets/LinkButton';
import { Loaded } from '@/widgets/Loaded';
import { Page } from '@/widgets/Page';
import { Panel } from '@/widgets/Panel';
import { totalOf } from '@/widgets/StateCounts';
import { BrokenChecks } from './BrokenChecks';
import { FirstSteps } from './FirstSteps';
import { Scores } from './Scores';
import { Trend } from './Trend';
import { WorstDatasets } from './WorstDatasets';

const spans = [7, 30, 90];

function hasResults({ checkStates }: Overview) {
  return totalOf(checkStates) > (checkStates?.notRun ?? 0);
}

export default function OverviewPage() {
  const { t } = useText();
  const view = useListState();
  const days = spans.find((span) => String(span) === view.get('days')) ?? 30;
  const query = useRead(OverviewService.method.getOverview, { days }, { poll: 15_000, keepPrevious: true });
  const spanPicker = (
    <Segmented
      size="small"
      aria-label={t('overview.trend')}
      value={days}
      options={spans.map((count) => ({ value: count, label: t('overview.days', { count }) }))}
      onChange={(span) => view.set('days', String(span))}
    />
  );
  return (
    <Page title={t('nav.overview')}>
      <Loaded query={query}>
        {(overview) =>
          hasResults(overview) ? (
            <>
              <Scores overview={overview} />
              {overview.notRunDatasetCount > 0 && (
                <Alert
                  type="warning"
                  showIcon
                  title={t('overview.notRun', { count: overview.notRunDatasetCount })}
                  action={
                    <LinkButton size="small" to="/datasets?active=on">
                      {t('nav.datasets')}
                    </LinkButton>
                  }
                />
              )}
              <div className="split">
                <BrokenChecks />
                <div className="stack">
                  <Panel title={t('overview.trend')} actions={spanPicker}>
                    <Trend days={overview.trend} />
                  </Panel>
                  <WorstDatasets datasets={overview.worstDatasets} />
                </div>
              </div>
            </>
          ) : (
            <FirstSteps overview={overview} />
          )
        }
      </Loaded>
    </Page>
  );
}
