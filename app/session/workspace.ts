import type { Settings, Workspace } from '@slipway/core/view';
import { create } from 'zustand';

export type Files = Workspace['files'];

/** An example whose files the user has not touched, with the settings that it brought. */
export interface UntouchedExample {
  id: string;
  settings: Settings;
}

export interface WorkspaceState {
  files: Files;
  settings: Settings;
  example: UntouchedExample | null;
  /** Rises with every write. Offsets from one revision mean nothing in another. */
  revision: number;
  /** Rises when another workspace takes this one's place, so that nothing carries over. */
  epoch: number;
}

export type Contents = Pick<WorkspaceState, 'files' | 'settings' | 'example'>;

/** Read it, or `subscribe` to it. Only `write` changes it. */
export const useWorkspace = create<WorkspaceState>(() => ({
  files: {},
  settings: {},
  example: null,
  revision: 0,
  epoch: 0,
}));

/** Makes every write. A change to the files ends an example's untouched state unless the patch says otherwise. */
export function write(patch: Partial<Contents>, replacesWorkspace = false): void {
  useWorkspace.setState((state) => ({
    ...(patch.files && { example: null }),
    ...patch,
    revision: state.revision + 1,
    epoch: state.epoch + (replacesWorkspace ? 1 : 0),
  }));
}

/** Puts another workspace in this one's place, and drops the undo history. */
export function load(workspace: Workspace, example: UntouchedExample | null = null): void {
  write({ files: workspace.files, settings: workspace.settings ?? {}, example }, true);
}

export function currentWorkspace(): Required<Workspace> {
  const { files, settings } = useWorkspace.getState();
  return { files, settings };
}

/** A file may be called `constructor`, so never index `files` directly. */
export function textOf(files: Files, path: string): string | undefined {
  return Object.hasOwn(files, path) ? files[path] : undefined;
}

/** `files` with these texts set, or removed where they are undefined. */
export function withTexts(files: Files, texts: Iterable<readonly [string, string | undefined]>): Files {
  const next = new Map(Object.entries(files));
  for (const [path, text] of texts) {
    if (text === undefined) next.delete(path);
    else next.set(path, text);
  }
  return Object.fromEntries(next);
}

export function setText(path: string, text: string): void {
  const { files } = useWorkspace.getState();
  if (textOf(files, path) !== text) write({ files: { ...files, [path]: text } });
}

/** Merges settings. An undefined value restores the default. */
export function setSettings(patch: Settings): void {
  const merged = Object.entries({ ...useWorkspace.getState().settings, ...patch });
  write({ settings: Object.fromEntries(merged.filter(([, value]) => value !== undefined)) });
}
