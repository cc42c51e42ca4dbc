import { App, Button, type ButtonProps } from 'antd';
import { useState } from 'react';
import { useText } from '@/i18n/translate';
import { useAttempt } from './useAttempt';

interface Props extends ButtonProps {
  /** If it returns text, that is shown as a message. */
  action: () => Promise<unknown>;
  /** A question to ask first. */
  confirm?: string;
}

export function ActionButton({ action, confirm, ...props }: Props) {
  const { t } = useText();
  const { modal } = App.useApp();
  const attempt = useAttempt();
  const [isBusy, setBusy] = useState(false);

  async function run() {
    if (confirm) {
      const question = {
        title: confirm,
        okText: props.children,
        cancelText: t('action.cancel'),
        okButtonProps: { danger: true },
      };
      if (!(await modal.confirm({ ...question, focusable: { autoFocusButton: 'cancel' } }))) return;
    }
    setBusy(true);
    await attempt(action);
    setBusy(false);
  }

  return <Button loading={isBusy} onClick={() => void run()} {...props} />;
}
