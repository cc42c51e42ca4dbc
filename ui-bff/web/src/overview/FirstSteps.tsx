import { Steps } from 'antd';
import type { Overview } from '@proto/overview_pb';
import { useText } from '@/i18n/translate';
import { useUser } from '@/session/session';
import { LinkButton } from '@/widgets/LinkButton';
import { Panel } from '@/widgets/Panel';
import { totalOf } from '@/widgets/StateCounts';

const steps = [
  ['source', '/sources/new'],
  ['check', '/datasets'],
  ['run', '/checks'],
] as const;

/** Leads from an empty system to its first result. */
export function FirstSteps({ overview }: { overview: Overview }) {
  const { t } = useText();
  const { isAdmin, canEdit } = useUser();
  const current = !overview.dataSourceCount ? 0 : totalOf(overview.checkStates) ? 2 : 1;
  const mayAct = current === 0 ? isAdmin : canEdit;
  const items = steps.map(([step, path], index) => ({
    title: t(`start.${step}`),
    content: (
      <div className="stack" style={{ gap: 8, alignItems: 'start', paddingBottom: 16 }}>
        <p className="muted">{t(`start.${step}Hint`)}</p>
        {index === current &&
          (mayAct ? (
            <LinkButton type="primary" to={path}>
              {t(`start.${step}Action`)}
            </LinkButton>
          ) : (
            <p>{t('start.askAdmin')}</p>
          ))}
      </div>
    ),
  }));
  return (
    <div className="narrow">
      <Panel title={t('start.title')}>
        <Steps orientation="vertical" current={current} items={items} />
      </Panel>
    </div>
  );
}
