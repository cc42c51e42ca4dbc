import { useText } from '@/i18n/translate';
import { ChoiceFilter } from '@/lists/Filters';
import { useSourceNames } from './useSourceNames';

export function SourceFilter() {
  const { t } = useText();
  const options = useSourceNames().map((name) => ({ value: name, label: name }));
  return <ChoiceFilter name="source" label={t('field.source')} options={options} />;
}
