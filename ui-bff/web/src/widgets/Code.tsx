import { CopyOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useText } from '@/i18n/translate';
import { useAttempt } from './useAttempt';

export function Code({ children }: { children: string }) {
  const { t } = useText();
  const attempt = useAttempt();
  async function copy() {
    await navigator.clipboard.writeText(children);
    return t('action.copied');
  }
  return (
    <div style={{ position: 'relative' }}>
      <pre className="code" tabIndex={0} style={{ paddingRight: 40 }}>
        {children.trimEnd()}
      </pre>
      {/* Browsers have a clipboard only on https and on localhost. */}
      {isSecureContext && (
        <Button
          type="text"
          size="small"
          aria-label={t('action.copy')}
          icon={<CopyOutlined aria-hidden />}
          style={{ position: 'absolute', top: 8, right: 8 }}
          onClick={() => void attempt(copy)}
        />
      )}
    </div>
  );
}
