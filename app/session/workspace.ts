import type { Disk, Settings, Workspace } from '@slipway/core/view';
import { openSession, Session, sessionStore } from './session.ts';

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
  /** What was read from opened folders. */
  disk?: Disk;
  /** Rises with every write, and is never the same in two sessions. Offsets from one revision mean nothing in another. */
  revision: number;
}

export type Contents = Pick<WorkspaceState, 'files' | 'settings' | 'example' | 'disk'>;

/** Read it, or `subscribe` to it. Only `write` changes it. */
export const useWorkspace = sessionStore<WorkspaceState>(() => ({
  files: {},
  settings: {},
  example: null,
  revision: 0,
}));

let lastRevision = 0;

export const nextRevision = (): number => lastRevision + 1;

/** Makes every write. A change to the files ends an example's untouched state unless the patch says otherwise. */
export function write(patch: Partial<Contents>): void {
  useWorkspace.setState({ ...(patch.files && { example: null }), ...patch, revision: ++lastRevision });
}

/** Opens a workspace in a new session. */
export function load(
  workspace: Workspace & Pick<Contents, 'disk'>,
  example: UntouchedExample | null = null,
  session = new Session(),
): void {
  const { files, settings = {}, disk } = workspace;
  useWorkspace.of(session).setState({ files, settings, example, disk, revision: ++lastRevision });
  openSession(session);
}

export function currentWorkspace(): Required<Workspace> {
  const { files, settings } = useWorkspace.getState();
  return { files, settings };
}

/** A file may be called `constructor`, so never index `files` directly. */
export function textOf(files: Files, path: string): string | undefined {
  return Object.hasOwn(files, path) ? files[path] : undefined;
}

export function sameFiles(a: Files, b: Files): boolean {
  const paths = Object.keys(a);
  return paths.length === Object.keys(b).length && paths.every((path) => a[path] === textOf(b, path));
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
