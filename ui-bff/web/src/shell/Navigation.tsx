import {
  AlertOutlined,
  ApiOutlined,
  AuditOutlined,
  BellOutlined,
  BranchesOutlined,
  CheckSquareOutlined,
  DashboardOutlined,
  DatabaseOutlined,
  FileTextOutlined,
  LineChartOutlined,
  LogoutOutlined,
  MutedOutlined,
  SendOutlined,
  SyncOutlined,
  TableOutlined,
  TeamOutlined,
  UserOutlined,
} from '@ant-design/icons';
import { Button } from 'antd';
import { NavLink } from 'react-router';
import { useText } from '@/i18n/translate';
import { OpenCount } from '@/incidents/OpenCount';
import { signOut, useUser } from '@/session/session';
import { useAttempt } from '@/widgets/useAttempt';
import { AppearanceButtons } from './AppearanceButtons';

const groups = [
  [
    ['/', 'nav.overview', DashboardOutlined],
    ['/incidents', 'nav.incidents', AlertOutlined],
    ['/datasets', 'nav.datasets', TableOutlined],
    ['/checks', 'nav.checks', CheckSquareOutlined],
    ['/results', 'nav.results', LineChartOutlined],
    ['/tasks', 'nav.tasks', SyncOutlined],
  ],
  [
    ['/alert-rules', 'nav.alertRules', BranchesOutlined],
    ['/silences', 'nav.silences', MutedOutlined],
    ['/channels', 'nav.channels', BellOutlined],
    ['/deliveries', 'nav.deliveries', SendOutlined],
  ],
  [
    ['/sources', 'nav.sources', DatabaseOutlined],
    ['/templates', 'nav.templates', FileTextOutlined],
    ['/tokens', 'nav.tokens', ApiOutlined],
  ],
] as const;

const adminGroup = [
  ['/users', 'nav.users', TeamOutlined],
  ['/audit', 'nav.audit', AuditOutlined],
] as const;

export function Navigation({ onNavigate }: { onNavigate: () => void }) {
  const { t } = useText();
  const { name, isAdmin } = useUser();
  const attempt = useAttempt();
  return (
    <nav className="navigation" aria-label={t('shell.menu')}>
      {[...groups, ...(isAdmin ? [adminGroup] : [])].map((group) => (
        <div key={group[0][0]}>
          {group.map(([path, key, Icon]) => (
            <NavLink key={path} to={path} onClick={onNavigate}>
              <Icon aria-hidden />
              {t(key)}
              {path === '/incidents' && <OpenCount />}
            </NavLink>
          ))}
        </div>
      ))}
      <div className="navigation-foot">
        <NavLink to="/account" onClick={onNavigate}>
          <UserOutlined aria-hidden />
          <span className="ellipsis">{name}</span>
        </NavLink>
        <div className="row spread">
          <AppearanceButtons />
          <Button
            type="text"
            title={t('session.signOut')}
            aria-label={t('session.signOut')}
            icon={<LogoutOutlined aria-hidden />}
            onClick={() => void attempt(signOut)}
          />
        </div>
      </div>
    </nav>
  );
}
