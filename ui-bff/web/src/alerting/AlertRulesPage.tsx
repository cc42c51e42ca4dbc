import { Link } from 'react-router';
import { AlertRuleService } from '@proto/alert_rule_pb';
import { call, useRead } from '@/api/queries';
import { useText } from '@/i18n/translate';
import { List } from '@/lists/List';
import { useListState } from '@/lists/useListState';
import { useUser } from '@/session/session';
import { paths } from '@/shell/paths';
import { Blank } from '@/widgets/Blank';
import { DeleteButton } from '@/widgets/DeleteButton';
import { LinkButton } from '@/widgets/LinkButton';
import { Page } from '@/widgets/Page';
import { DailySummaryPanel } from './DailySummaryPanel';
import { describeMatch, describeTelling } from './describeRule';

const methods = AlertRuleService.method;

function Lines({ lines }: { lines: string[] }) {
  return <p className="word small lines">{lines.join('\n')}</p>;
}

export default function AlertRulesPage() {
  const text = useText();
  const { t } = text;
  const { canEditAll } = useUser();
  const query = useRead(methods.listAlertRules, useListState().numbered, { keepPrevious: true });
  const add = canEditAll && (
    <LinkButton type="primary" to="/alert-rules/new">
      {t('alertRule.add')}
    </LinkButton>
  );
  return (
    <Page title={t('nav.alertRules')} subtitle={t('alertRule.hint')} actions={add}>
      <List
        query={query}
        rows={(reply) => reply.alertRules}
        empty={<Blank title={t('alertRule.none')} hint={t('alertRule.noneHint')} />}
        columns={[
          {
            title: t('field.name'),
            render: ({ id, name }) => (
              <Link className="name" to={paths.alertRule(id)}>
                {name}
              </Link>
            ),
          },
          { title: t('alertRule.match'), render: ({ match }) => <Lines lines={describeMatch(text, match)} /> },
          {
            title: t('field.alertList'),
            render: ({ alertList }) => <Lines lines={alertList.length ? alertList : [t('alertRule.ownList')]} />,
          },
          { title: t('alertRule.when'), render: (rule) => <Lines lines={describeTelling(text, rule)} /> },
          canEditAll && {
            title: t('field.actions'),
            isActions: true,
            render: ({ id, name }) => (
              <>
                <LinkButton size="small" to={paths.alertRule(id)}>
                  {t('action.edit')}
                </LinkButton>
                <DeleteButton name={name} action={() => call(methods.deleteAlertRule, { id })} />
              </>
            ),
          },
        ]}
      />
      <DailySummaryPanel />
    </Page>
  );
}
