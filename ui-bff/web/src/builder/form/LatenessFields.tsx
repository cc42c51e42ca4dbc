import { use } from 'react';
import type { Rule_Metric } from '@proto/rule_pb';
import { holdsTime } from '@/datasets/columnSelect';
import { useText } from '@/i18n/translate';
import { at, type Bound } from './bound';
import { RuleContext } from './context';
import { ColumnField, DurationField } from './fields';

export function LatenessFields({ bound, hasAllowance }: { bound: Bound<Rule_Metric>; hasAllowance: boolean }) {
  const { t } = useText();
  const { value, set, path } = at(bound, 'columns');
  const [event = '', arrival = ''] = value;
  const isInherited = !!use(RuleContext).dataset?.partitioning?.allowedLateness;
  return (
    <>
      <ColumnField
        label={t('late.eventTime')}
        suit={holdsTime}
        bound={{ path: event ? '' : path, value: event, set: (name) => set([name, arrival]) }}
      />
      <ColumnField
        label={t('late.arrivalTime')}
        suit={holdsTime}
        bound={{ path: event ? path : '', value: arrival, set: (name) => set([event, name]) }}
      />
      {hasAllowance && (
        <DurationField
          label={t('partitioning.lateness')}
          usualUnit={3600}
          placeholder={isInherited ? t('rule.asDataset') : ''}
          bound={at(bound, 'allowedLatenessSeconds')}
        />
      )}
    </>
  );
}
