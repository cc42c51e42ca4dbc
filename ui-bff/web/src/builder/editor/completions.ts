import {
  snippetCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import type { Column } from '@proto/dataset_pb';
import { Rule_Match_Format as Format, Rule_Metric_Type as Type } from '@proto/rule_pb';

function namesOf(type: Record<number, string>, except: number[] = []) {
  return Object.keys(type)
    .map(Number)
    .filter((value) => value > 0 && !except.includes(value))
    .map((value) => type[value]?.toLowerCase() ?? '');
}

const checks: Completion[] = [
  ...namesOf(Type, [Type.ROW_COUNT, Type.EXPRESSION, Type.QUERY]).map((label) =>
    snippetCompletion(`${label}(#{})`, { label }),
  ),
  ...['row_count', 'schema:', 'failed rows:', 'group by:', 'group evolution:', 'filter interceptor:'].map((label) => ({
    label,
  })),
  ...['anomaly detection for', 'change for', 'change percent for', 'change same day last week for'].map((label) => ({
    label,
    apply: `${label} `,
  })),
  snippetCompletion('values in (#{column}) must exist in #{table} (#{id})', { label: 'values in' }),
];

const keys = [
  ...['name', 'filter', 'warn', 'fail', 'fail condition', 'fail query', 'query', 'fields', 'checks'],
  ...[
    'samples limit',
    'samples columns',
    'valid min',
    'valid max',
    'valid length',
    'valid min length',
    'valid max length',
  ],
  ...['valid', 'invalid', 'missing'].flatMap((part) => [`${part} values`, `${part} format`, `${part} regex`]),
  ...[
    'when required column missing',
    'when forbidden column present',
    'when wrong column type',
    'when wrong column index',
    'when schema changes',
  ],
].map((label) => ({ label, apply: `${label}: ` }));

const formats = namesOf(Format).map((name) => ({ label: name.replaceAll('_', ' ') }));
const variables = ['ds', 'execution_date', 'data_interval_start', 'data_interval_end', 'NOW'].map((label) => ({
  label,
  apply: `${label}}`,
}));

/** Completes by where the cursor stands: a check, a key, a format, a variable or a column. */
export function complete(context: CompletionContext, columns: Column[]): CompletionResult | null {
  const line = context.state.doc.lineAt(context.pos);
  const before = line.text.slice(0, context.pos - line.from);
  const names = columns.map(({ name, dataType }) => ({
    label: name,
    detail: dataType,
    apply: /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) ? name : `"${name.replaceAll('"', '""')}"`,
  }));
  const places: [RegExp, Completion[]][] = [
    [/\$\{(\w*)$/, variables],
    [/format: ([\w ]*)$/, formats],
    [/^(?:\s*- )?(\w*)$/, checks],
    [/^\s+(\w[\w ]*|)$/, keys],
    [/(?:[([,]\s*|(?:filter|condition): (?:.*\s)?)([\p{L}\p{N}_]*)$/u, names],
  ];
  for (const [place, options] of places) {
    const typed = place.exec(before)?.[1];
    if (typed === undefined) continue;
    // An empty line offers nothing unasked, so that Enter makes a new line.
    return before.trim() || context.explicit ? { from: context.pos - typed.length, options } : null;
  }
  return null;
}
