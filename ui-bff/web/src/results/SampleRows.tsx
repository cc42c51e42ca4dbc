import type { Sample, SampleRow } from '@proto/result_pb';
import { useText } from '@/i18n/translate';
import { Rows } from '@/lists/Rows';

const NULL = 'NULL';

export function SampleRows({ sample }: { sample: Sample }) {
  const { t } = useText();
  const columns = sample.columns.map((title, index) => ({
    title,
    render: ({ cells }: SampleRow) => {
      const text = cells[index]?.text;
      return text ? (
        <span className="cell">{text}</span>
      ) : (
        <em className="muted">{text === undefined ? NULL : t('result.emptyText')}</em>
      );
    },
  }));
  return (
    <div className="sample">
      <Rows rows={sample.rows} columns={columns} />
    </div>
  );
}
