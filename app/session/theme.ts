import { create } from 'zustand';
import { preferences } from './preferences.ts';

export const THEMES = ['system', 'light', 'dark'] as const;
export type ThemeChoice = (typeof THEMES)[number];
export const THEME_NAMES = { system: 'System theme', light: 'Light theme', dark: 'Dark theme' };

export const useTheme = create<{ choice: ThemeChoice; shown: 'light' | 'dark' }>(() => ({
  choice: THEMES.find((theme) => theme === preferences.getItem('theme')) ?? 'system',
  shown: 'light',
}));

const systemIsDark = (): MediaQueryList => matchMedia('(prefers-color-scheme: dark)');

function show(choice: ThemeChoice): void {
  const system = systemIsDark().matches ? 'dark' : 'light';
  const shown = choice === 'system' ? system : choice;
  document.documentElement.dataset.theme = shown;
  useTheme.setState({ choice, shown });
}

export function setTheme(choice: ThemeChoice): void {
  preferences.setItem('theme', choice);
  show(choice);
}

export function startTheme(): void {
  const refresh = (): void => show(useTheme.getState().choice);
  systemIsDark().addEventListener('change', refresh);
  refresh();
}
