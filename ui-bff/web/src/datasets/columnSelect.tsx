import { Column_Kind, type Column } from '@proto/dataset_pb';

export function holdsTime({ kind }: Column) {
  return kind === Column_Kind.TIMESTAMP || kind === Column_Kind.DATE;
}

/** What a select needs to offer columns, each with its type. */
export function columnSelect(columns: Column[]) {
  return {
    showSearch: true,
    options: columns.map(({ name, dataType }) => ({ value: name, dataType })),
    optionRender: ({ data }: { data: { value: string; dataType: string } }) => (
      <span className="row spread">
        <span>{data.value}</span>
        <code className="muted">{data.dataType}</code>
      </span>
    ),
  };
}
