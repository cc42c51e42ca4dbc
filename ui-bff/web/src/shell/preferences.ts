import { createContext, use, useState } from 'react';
import type { Language } from '@/i18n/translate';

export type Mode = 'light' | 'dark';

interface Preferences {
  mode: Mode;
  setMode: (mode: Mode) => void;
  setLanguage: (language: Language) => void;
}

export const PreferencesContext = createContext<Preferences>({ mode: 'light', setMode() {}, setLanguage() {} });

export function usePreferences() {
  return use(PreferencesContext);
}

/** A choice that this browser remembers. Until one is made, `fallback` holds. */
export function useStoredChoice<T extends string>(key: string, choices: readonly T[], fallback: T) {
  const [chosen, setChosen] = useState(() => choices.find((choice) => choice === localStorage.getItem(key)));
  function choose(choice: T) {
    localStorage.setItem(key, choice);
    setChosen(choice);
  }
  return [chosen ?? fallback, choose] as const;
}
