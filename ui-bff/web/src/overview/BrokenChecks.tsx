import { Link } from 'react-router';
import { CheckService } from '@proto/check_pb';
import { Result_State } from '@proto/result_pb';
import { useRead } from '@/api/queries';
import { CheckName } from '@/checks/CheckName';
import { formatValue } from '@/i18n/format';
import { useText } from '@/i18n/translate';
import { Rows } from '@/lists/Rows';
import { paths } from '@/shell/paths';
import { Verdict } from '@/widgets/Badge';
import { Blank } from '@/widgets/Blank';
import { Loaded } from '@/widgets/Loaded';
import { Panel } from '@/widgets/Panel';

const states = [Result_State.FAIL, Result_State.ERROR, Result_State.WARN];

export function BrokenChecks() {
  const { t, language } = useText();
  const query = useRead(
    CheckService.method.listChecks,
    { states, pageSize: 8, orderBy: 'weight desc' },
    { poll: 15_000 },
  );
  const count = query.data?.totalSize;
  const all = count ? <Link to="/checks?state=fail,error,warn">{t('overview.seeAll', { count })}</Link> : null;
  return (
    <Panel flush title={t('overview.broken')} actions={all}>
      <Loaded query={query}>
        {({ checks }) =>
          checks.length ? (
            <Rows
              rows={checks}
              columns={[
                { title: t('field.state'), render: ({ status }) => <Verdict state={status?.state} /> },
                {
                  title: t('field.check'),
                  render: (check) => <CheckName of={check} to={paths.result(check.status?.resultId ?? 0n)} />,
                },
                {
                  title: t('field.value'),
                  align: 'right',
                  render: ({ status }) => (
                    <span className="figure">{formatValue(language, status?.resultValue, status?.unit)}</span>
                  ),
                },
                {
                  title: t('field.owner'),
                  render: ({ owner }) => owner || <span className="muted">{t('check.noOwner')}</span>,
                },
              ]}
            />
          ) : (
            <Blank title={t('overview.nothingBroken')} />
          )
        }
      </Loaded>
    </Panel>
  );
}
