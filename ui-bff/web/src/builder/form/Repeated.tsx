import { ArrowUpOutlined, CloseOutlined, PlusOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import type { ReactNode } from 'react';
import { useText } from '@/i18n/translate';
import { item, type Bound } from './bound';

interface Props<T> {
  /** That of the button that adds an entry. */
  label: string;
  bound: Bound<T[]>;
  blank: T;
  /** The order matters, so entries can be moved. */
  isOrdered?: boolean;
  children: (entry: Bound<T>) => ReactNode;
}

/** A list of small forms. */
export function Repeated<T>({ label, bound, blank, isOrdered, children }: Props<T>) {
  const { t } = useText();
  return (
    <>
      {bound.value.map((value, index) => (
        <div key={index} className="entry whole">
          <div className="fields">{children(item(bound, value, index))}</div>
          <div className="stack" style={{ gap: 4 }}>
            <Button
              type="text"
              size="small"
              aria-label={t('action.remove')}
              icon={<CloseOutlined aria-hidden />}
              onClick={() => bound.set(bound.value.toSpliced(index, 1))}
            />
            {isOrdered && index > 0 && (
              <Button
                type="text"
                size="small"
                aria-label={t('action.moveUp')}
                icon={<ArrowUpOutlined aria-hidden />}
                onClick={() => bound.set(bound.value.toSpliced(index, 1).toSpliced(index - 1, 0, value))}
              />
            )}
          </div>
        </div>
      ))}
      <div className="whole">
        <Button
          size="small"
          type="dashed"
          icon={<PlusOutlined aria-hidden />}
          onClick={() => bound.set([...bound.value, blank])}
        >
          {label}
        </Button>
      </div>
    </>
  );
}
