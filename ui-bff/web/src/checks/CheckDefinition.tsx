import type { Check } from '@proto/check_pb';
import { useText } from '@/i18n/translate';
import { Code } from '@/widgets/Code';
import { Facts } from '@/widgets/Facts';

/** A check as someone saved it. */
export function CheckDefinition({ check }: { check: Check }) {
  const { t } = useText();
  return (
    <div className="stack" style={{ gap: 8 }}>
      <Code>{check.checkYml}</Code>
      <Facts
        items={[
          [t('field.name'), check.checkName],
          [t('field.weight'), check.weight],
          [t('field.owner'), check.owner],
          [t('field.alertList'), check.alertList.join(', ')],
        ]}
      />
    </div>
  );
}
