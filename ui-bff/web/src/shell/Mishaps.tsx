import { Button } from 'antd';
import { useText } from '@/i18n/translate';
import { Blank } from '@/widgets/Blank';
import { LinkButton } from '@/widgets/LinkButton';
import { Page } from '@/widgets/Page';

export function NotFound() {
  const { t } = useText();
  return (
    <Page title={t('shell.notFound')}>
      <Blank title={t('error.NOT_FOUND')}>
        <LinkButton to="/">{t('nav.overview')}</LinkButton>
      </Blank>
    </Page>
  );
}

/** Most often, a page's script is gone because the server was upgraded. */
export function Crashed() {
  const { t } = useText();
  return (
    <Blank title={t('shell.crashed')}>
      <Button onClick={() => location.reload()}>{t('action.reload')}</Button>
    </Blank>
  );
}
