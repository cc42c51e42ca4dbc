import { create, type DescMessage, type MessageShape } from '@bufbuild/protobuf';
import { camelCase } from '@/forms/fieldName';

/** A part of the rule: its value, a way to replace it, and its path, by which the master's problems find it. */
export interface Bound<T> {
  value: T;
  set: (value: T) => void;
  path: string;
}

export function at<T, K extends keyof T & string>({ value, set, path }: Bound<T>, key: K): Bound<T[K]> {
  return { value: value[key], set: (part) => set({ ...value, [key]: part }), path: path ? `${path}.${key}` : key };
}

/** A message that may be absent reads as an empty one, and comes to exist once it is edited. */
export function orEmpty<Desc extends DescMessage>(
  bound: Bound<MessageShape<Desc> | undefined>,
  type: Desc,
): Bound<MessageShape<Desc>> {
  return { ...bound, value: bound.value ?? create(type) };
}

/** A count for which zero means that it is not set. */
export function orZero({ value, set, path }: Bound<number>): Bound<number | undefined> {
  return { value: value || undefined, set: (count) => set(count ?? 0), path };
}

export function item<T>({ value: items, set, path }: Bound<T[]>, value: T, index: number): Bound<T> {
  return { value, set: (changed) => set(items.with(index, changed)), path: `${path}[${index}]` };
}

/** A list that holds at most one name, as that name. */
export function only({ value, set, path }: Bound<string[]>): Bound<string> {
  return { value: value[0] ?? '', set: (name) => set(name ? [name] : []), path };
}

/** The master's `rule.measure.metric.valid_min` is the form's `measure.metric.validMin`. */
export function formPath(field: string): string {
  return camelCase(field.replace(/^rule\./, ''));
}
