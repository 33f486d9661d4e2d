import { create } from 'zustand';
import { preferences } from './preferences.ts';

/** The file list's width and the dock's height in pixels, and the editor's share of the rest in per cent. */
export const SIZES = {
  files: { usual: 200, min: 140, max: 480, step: 16 },
  editor: { usual: 45, min: 20, max: 80, step: 2 },
  dock: { usual: 200, min: 96, max: 640, step: 16 },
};
export type SizeName = keyof typeof SIZES;
export type DockView = 'problems' | 'checked' | 'placeholders';

interface LayoutState extends Record<SizeName, number> {
  narrow: boolean;
  filesOpen: boolean;
  dockOpen: boolean;
  dockView: DockView;
  /** Off at first, since a wrapped value looks like a nested line. */
  wrapLines: boolean;
}

const clamp = (name: SizeName, size: number): number => Math.min(SIZES[name].max, Math.max(SIZES[name].min, size));
const remembered = (name: SizeName): number => clamp(name, Number(preferences.getItem(name)) || SIZES[name].usual);

/** The same width as in `shell.css`. */
const narrowWindow = matchMedia('(width < 900px)');

/** In a narrow window the file list covers the editor, so there it starts closed and is not remembered. */
const fitted = (): Pick<LayoutState, 'narrow' | 'filesOpen'> => ({
  narrow: narrowWindow.matches,
  filesOpen: !narrowWindow.matches && preferences.getItem('filesOpen') !== 'false',
});

export const useLayout = create<LayoutState>(() => ({
  ...fitted(),
  files: remembered('files'),
  editor: remembered('editor'),
  dock: remembered('dock'),
  dockOpen: preferences.getItem('dockOpen') !== 'false',
  dockView: 'problems',
  wrapLines: preferences.getItem('wrapLines') === 'true',
}));

narrowWindow.addEventListener('change', () => useLayout.setState(fitted()));

export function resize(name: SizeName, size: number): void {
  const fitting = clamp(name, Math.round(size * 10) / 10);
  preferences.setItem(name, String(fitting));
  useLayout.setState({ [name]: fitting });
}

export function setFilesOpen(filesOpen: boolean): void {
  if (!useLayout.getState().narrow) preferences.setItem('filesOpen', String(filesOpen));
  useLayout.setState({ filesOpen });
}

export function setDockOpen(dockOpen: boolean): void {
  preferences.setItem('dockOpen', String(dockOpen));
  useLayout.setState({ dockOpen });
}

export function setWrapLines(wrapLines: boolean): void {
  preferences.setItem('wrapLines', String(wrapLines));
  useLayout.setState({ wrapLines });
}

export function showDock(dockView: DockView): void {
  useLayout.setState({ dockView });
  setDockOpen(true);
}
