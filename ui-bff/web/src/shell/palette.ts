import { theme, type ThemeConfig } from 'antd';
import { usePreferences, type Mode } from './preferences';

export const FONT =
  "-apple-system, BlinkMacSystemFont, 'Segoe UI', Roboto, Helvetica, Arial, 'PingFang SC', 'Microsoft YaHei', sans-serif";

/** Each text colour has a contrast of at least 4.5 on each background of its mode. */
export const palettes = {
  light: {
    page: '#f7f8fa',
    surface: '#ffffff',
    sunken: '#f3f4f7',
    border: '#e3e5ea',
    text: '#1c1f26',
    muted: '#5d6472',
    accent: '#4353d4',
    selected: '#eaecfb',
    pass: '#15753f',
    warn: '#8f5a00',
    fail: '#c0272d',
    error: '#8738b8',
  },
  dark: {
    page: '#101116',
    surface: '#17191f',
    sunken: '#1f222a',
    border: '#2b2e38',
    text: '#e6e8ee',
    muted: '#9ea5b4',
    accent: '#98a4ff',
    selected: '#252a45',
    pass: '#55c98a',
    warn: '#e5b045',
    fail: '#ff8585',
    error: '#d09bf5',
  },
};

export type Palette = (typeof palettes)[Mode];

export function usePalette(): Palette {
  return palettes[usePreferences().mode];
}

export function themeOf(mode: Mode): ThemeConfig {
  const colors = palettes[mode];
  const base = mode === 'dark' ? theme.darkAlgorithm : theme.defaultAlgorithm;
  // The algorithms' own hover colours are too faint for text.
  const hover = mode === 'dark' ? '#b7bfff' : '#3340b0';
  return {
    // The dark algorithm dims its seed colours, which would spoil their contrast.
    algorithm: (seed) => ({ ...base(seed), colorPrimary: colors.accent, colorError: colors.fail }),
    token: {
      colorPrimary: colors.accent,
      colorPrimaryHover: hover,
      colorLinkHover: hover,
      colorInfo: colors.accent,
      colorLink: colors.accent,
      colorSuccess: mode === 'dark' ? colors.pass : '#2fa862',
      colorText: colors.text,
      colorTextSecondary: colors.muted,
      colorTextTertiary: colors.muted,
      colorTextDescription: colors.muted,
      colorTextPlaceholder: mode === 'dark' ? '#8b92a1' : '#6d7482',
      colorTextLightSolid: mode === 'dark' ? colors.page : '#ffffff',
      colorBgLayout: colors.page,
      colorBgContainer: colors.surface,
      colorBgElevated: mode === 'dark' ? colors.sunken : colors.surface,
      colorBorderSecondary: colors.border,
      controlItemBgActive: colors.selected,
      controlItemBgActiveHover: colors.selected,
      fontFamily: FONT,
      motion: !matchMedia('(prefers-reduced-motion: reduce)').matches,
    },
    components: {
      Button: { primaryShadow: 'none', defaultShadow: 'none', dangerShadow: 'none' },
      Form: { itemMarginBottom: 16, verticalLabelPadding: '0 0 4px' },
      Tooltip: { colorTextLightSolid: '#ffffff' },
    },
  };
}
