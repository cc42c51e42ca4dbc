import { Alert, Button } from 'antd';
import { CheckService, type Check } from '@proto/check_pb';
import { useRead } from '@/api/queries';
import { CheckDefinition } from '@/checks/CheckDefinition';
import { useText } from '@/i18n/translate';
import { Loaded } from '@/widgets/Loaded';

/** Shows what someone else saved meanwhile. Replacing it takes a deliberate click. */
export function Conflict({ id, onReplace }: { id: bigint; onReplace: (theirs: Check) => void }) {
  const { t } = useText();
  const query = useRead(CheckService.method.getCheck, { id }, { forEditing: true });
  const theirs = (check: Check) => (
    <div className="stack" style={{ gap: 8 }}>
      <p>{t('builder.conflictHint')}</p>
      <CheckDefinition check={check} />
      <div className="row">
        <Button onClick={() => location.reload()}>{t('builder.takeTheirs')}</Button>
        <Button onClick={() => onReplace(check)}>{t('builder.keepMine')}</Button>
      </div>
    </div>
  );
  return (
    <Alert
      type="warning"
      showIcon
      title={t('builder.conflict')}
      description={<Loaded query={query}>{theirs}</Loaded>}
    />
  );
}
