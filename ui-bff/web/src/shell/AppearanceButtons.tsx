import { MoonOutlined, SunOutlined } from '@ant-design/icons';
import { Button } from 'antd';
import { useText } from '@/i18n/translate';
import { usePreferences } from './preferences';

export function AppearanceButtons() {
  const { t, language } = useText();
  const { mode, setMode, setLanguage } = usePreferences();
  const other = language === 'en' ? 'zh-CN' : 'en';
  const modeLabel = t(mode === 'dark' ? 'shell.light' : 'shell.dark');
  return (
    <div className="row tight">
      <Button type="text" lang={other} onClick={() => setLanguage(other)}>
        {other === 'en' ? 'English' : '中文'}
      </Button>
      <Button
        type="text"
        title={modeLabel}
        aria-label={modeLabel}
        icon={mode === 'dark' ? <SunOutlined aria-hidden /> : <MoonOutlined aria-hidden />}
        onClick={() => setMode(mode === 'dark' ? 'light' : 'dark')}
      />
    </div>
  );
}
