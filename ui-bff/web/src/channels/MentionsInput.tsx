import { CloseOutlined, PlusOutlined } from '@ant-design/icons';
import { Button, Input } from 'antd';
import { useText } from '@/i18n/translate';

export type Mention = [owner: string, account: string];

interface Props {
  id?: string;
  accountLabel: string;
  value?: Mention[];
  onChange?: (mentions: Mention[]) => void;
}

export function MentionsInput({ id, accountLabel, value = [], onChange }: Props) {
  const { t } = useText();
  return (
    <div id={id} className="stack" style={{ gap: 8, alignItems: 'start' }}>
      {value.map(([owner, account], index) => (
        <div key={index} className="row end wide">
          <Input
            aria-label={t('field.owner')}
            placeholder={t('field.owner')}
            value={owner}
            onChange={(event) => onChange?.(value.with(index, [event.target.value, account]))}
          />
          <Input
            aria-label={accountLabel}
            placeholder={accountLabel}
            value={account}
            onChange={(event) => onChange?.(value.with(index, [owner, event.target.value]))}
          />
          <Button
            type="text"
            size="small"
            aria-label={t('action.remove')}
            icon={<CloseOutlined aria-hidden />}
            onClick={() => onChange?.(value.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button
        size="small"
        type="dashed"
        icon={<PlusOutlined aria-hidden />}
        onClick={() => onChange?.([...value, ['', '']])}
      >
        {t('channel.addMention')}
      </Button>
    </div>
  );
}
