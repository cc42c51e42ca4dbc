import { MenuOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { lazy, Suspense, useState } from 'react';
import { Link, Outlet, ScrollRestoration } from 'react-router';
import { DeadChannels } from '@/channels/DeadChannels';
import { useText } from '@/i18n/translate';
import { useSession } from '@/session/session';
import { Loaded } from '@/widgets/Loaded';
import { Brand } from './Brand';
import { Navigation } from './Navigation';

const SignInPage = lazy(() => import('@/session/SignInPage'));

/** The frame around every page. Signing in happens in place, so a link from an alert leads on to its result. */
export function Shell() {
  const { t } = useText();
  const session = useSession();
  const [isMenuOpen, setMenuOpen] = useState(false);
  if (session.data === null) {
    return (
      <Suspense>
        <SignInPage />
      </Suspense>
    );
  }
  return (
    <Loaded query={session}>
      {() => (
        <div className="shell">
          <a className="skip" href="#content">
            {t('shell.skip')}
          </a>
          <header className={isMenuOpen ? 'sidebar open' : 'sidebar'}>
            <div className="row spread">
              <Link to="/">
                <Brand />
              </Link>
              <Button
                className="menu-button"
                type="text"
                aria-label={t('shell.menu')}
                aria-expanded={isMenuOpen}
                icon={<MenuOutlined aria-hidden />}
                onClick={() => setMenuOpen(!isMenuOpen)}
              />
            </div>
            <Navigation onNavigate={() => setMenuOpen(false)} />
          </header>
          <main id="content" tabIndex={-1}>
            <DeadChannels />
            <Outlet />
          </main>
          <ScrollRestoration getKey={(location) => location.pathname} />
        </div>
      )}
    </Loaded>
  );
}
