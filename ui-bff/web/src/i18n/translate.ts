import { createContext, use } from 'react';
import { messages, type MessageKey } from './messages';

export type Language = 'en' | 'zh-CN';
export type Values = Record<string, string | number | bigint>;

type NamesOf<E> = Exclude<keyof E & string, `${string}UNSPECIFIED`>;
type Prefix<Key> = Key extends `${infer P}.${string}` ? P : never;
/** The prefixes under which every value of an enum has a message. A new value without one breaks the build. */
type PrefixFor<E> = {
  [P in Prefix<MessageKey>]: `${P}.${NamesOf<E>}` extends MessageKey ? P : never;
}[Prefix<MessageKey>];

export function isMessageKey(key: string): key is MessageKey {
  return key in messages;
}

export function translator(language: Language) {
  function t(key: MessageKey, values: Values = {}): string {
    return messages[key][language === 'en' ? 0 : 1]
      .replace(/\{(\w+)\|(\w+)\|(\w+)}/g, (_, name: string, one: string, many: string) =>
        String(values[name]) === '1' ? one : many,
      )
      .replace(/\{(\w+)}/g, (_, name: string) => {
        const value = values[name] ?? '';
        return typeof value === 'string' ? value : value.toLocaleString(language);
      });
  }

  function label<E extends Record<number, string>>(prefix: PrefixFor<E>, type: E, value: number): string {
    const key = `${prefix}.${type[value] ?? ''}`;
    return isMessageKey(key) ? t(key) : '';
  }

  /** An enum's values as the options of a select. */
  function options<E extends Record<number, string>>(prefix: PrefixFor<E>, type: E) {
    return (Object.keys(type).map(Number) as Extract<E[keyof E], number>[])
      .filter((value) => value > 0)
      .map((value) => ({ value, label: label(prefix, type, value) }));
  }

  return { language, t, label, options };
}

export type Translator = ReturnType<typeof translator>;

export const TranslatorContext = createContext(translator('en'));

export function useText() {
  return use(TranslatorContext);
}
