import { App, ConfigProvider } from 'antd';
import english from 'antd/es/locale/en_US';
import chinese from 'antd/es/locale/zh_CN';
import 'dayjs/locale/zh-cn';
import { useLayoutEffect, useMemo, type ReactNode } from 'react';
import { translator, TranslatorContext, type Language } from '@/i18n/translate';
import { palettes, themeOf } from './palette';
import { PreferencesContext, useStoredChoice, type Mode } from './preferences';

/** Gives the app its language and its colours: the browser's, until the user picks others. */
export function Appearance({ children }: { children: ReactNode }) {
  const browserLanguage = navigator.language.startsWith('zh') ? 'zh-CN' : 'en';
  const browserMode = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const [language, setLanguage] = useStoredChoice<Language>('assay.language', ['en', 'zh-CN'], browserLanguage);
  const [mode, setMode] = useStoredChoice<Mode>('assay.mode', ['light', 'dark'], browserMode);
  const text = useMemo(() => translator(language), [language]);
  const theme = useMemo(() => themeOf(mode), [mode]);

  useLayoutEffect(() => {
    const root = document.documentElement;
    root.lang = language;
    root.style.colorScheme = mode;
    for (const [name, color] of Object.entries(palettes[mode])) root.style.setProperty(`--${name}`, color);
  }, [language, mode]);

  return (
    <PreferencesContext value={{ mode, setMode, setLanguage }}>
      <TranslatorContext value={text}>
        <ConfigProvider
          theme={theme}
          locale={language === 'en' ? english : chinese}
          button={{ autoInsertSpace: false }}
          form={{
            requiredMark: false,
            validateMessages: { required: text.t('reason.REQUIRED'), whitespace: text.t('reason.REQUIRED') },
          }}
          wave={{ disabled: true }}
        >
          <App>{children}</App>
        </ConfigProvider>
      </TranslatorContext>
    </PreferencesContext>
  );
}
