import {
  CheckCircleFilled,
  ClockCircleOutlined,
  CloseCircleFilled,
  ExclamationCircleFilled,
  MinusCircleOutlined,
  WarningFilled,
} from '@ant-design/icons';
import type { ReactNode } from 'react';
import { Result_State } from '@proto/result_pb';
import { useText } from '@/i18n/translate';

// Each tone has its own shape, so that colour is never the only sign.
const icons = {
  pass: CheckCircleFilled,
  warn: WarningFilled,
  fail: CloseCircleFilled,
  error: ExclamationCircleFilled,
  accent: ClockCircleOutlined,
  muted: MinusCircleOutlined,
};

export type Tone = keyof typeof icons;

export const resultTones: Record<Result_State, Tone> = {
  [Result_State.STATE_UNSPECIFIED]: 'muted',
  [Result_State.PASS]: 'pass',
  [Result_State.WARN]: 'warn',
  [Result_State.FAIL]: 'fail',
  [Result_State.ERROR]: 'error',
  [Result_State.SKIPPED]: 'muted',
};

export function Badge({ tone, children }: { tone: Tone; children: ReactNode }) {
  const Icon = icons[tone];
  return (
    <span className={`badge tone-${tone}`}>
      <Icon aria-hidden />
      {children}
    </span>
  );
}

export function Verdict({ state = Result_State.STATE_UNSPECIFIED }: { state?: Result_State }) {
  const { t, label } = useText();
  return <Badge tone={resultTones[state]}>{label('state', Result_State, state) || t('state.notRun')}</Badge>;
}
