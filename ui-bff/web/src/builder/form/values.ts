import { create } from '@bufbuild/protobuf';
import { Column_Kind } from '@proto/dataset_pb';
import { Rule_ValueSchema, type Rule_Value } from '@proto/rule_pb';

const EMPTY = "''";

export function showValue({ kind }: Rule_Value): string {
  return String(kind.value ?? '') || EMPTY;
}

/** Reads typed words as values of the column's kind. A value that was there before keeps its own kind. */
export function readValues(words: string[], before: Rule_Value[], columnKind?: Column_Kind): Rule_Value[] {
  return words.map(
    (word) =>
      before.find((value) => showValue(value) === word) ?? create(Rule_ValueSchema, { kind: kindOf(word, columnKind) }),
  );
}

function kindOf(word: string, columnKind?: Column_Kind): Rule_Value['kind'] {
  const isNumeric = columnKind === Column_Kind.NUMBER || columnKind === Column_Kind.BOOLEAN;
  if (isNumeric && /^-?\d+(\.\d+)?$/.test(word.trim())) return { case: 'number', value: word.trim() };
  if (columnKind === Column_Kind.BOOLEAN && /^(true|false)$/i.test(word))
    return { case: 'boolean', value: /t/i.test(word) };
  return { case: 'text', value: word === EMPTY ? '' : word };
}
