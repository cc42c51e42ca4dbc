import { App } from 'antd';
import { refresh } from '@/api/queries';
import { describeError } from '@/i18n/problems';
import { useText } from '@/i18n/translate';

/** Runs an action that has no form. It shows the text that the action returns, or why it was refused. */
export function useAttempt() {
  const text = useText();
  const { message } = App.useApp();
  return async (action: () => Promise<unknown>) => {
    try {
      const outcome = await action();
      if (typeof outcome === 'string') message.success(outcome);
    } catch (error) {
      message.error(describeError(text, error), 8);
    }
    refresh();
  };
}
