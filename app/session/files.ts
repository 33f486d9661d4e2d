import { code, type Disk, listOf, plural, type Settings } from '@slipway/core/view';
import { commit } from './history.ts';
import { pathsAt, withoutSlash } from './paths.ts';
import { browseFile, firstFile, openFile, useView } from './view.ts';
import { type Contents, type Files, textOf, useWorkspace, withTexts } from './workspace.ts';

/** The workspace without an untouched example. Settings that the user chose stay. */
export function ownContents(): Pick<Contents, 'files' | 'settings'> {
  const { files, settings, example } = useWorkspace.getState();
  if (!example) return { files, settings };
  const brought = (key: string, value: unknown): boolean =>
    JSON.stringify(example.settings[key as keyof Settings]) === JSON.stringify(value);
  return {
    files: {},
    settings: Object.fromEntries(Object.entries(settings).filter(([key, value]) => !brought(key, value))),
  };
}

export interface AddOptions {
  /** Add to an untouched example, as generated YAML does. The user's own files replace it. */
  keepExample?: boolean;
  /** Said after the count, such as what was skipped. */
  note?: string;
  /** They were opened from disk, and these files of their folder are no longer there. */
  fromDisk?: { gone: readonly string[]; disk?: Disk };
}

/** Adds files as one undo step, and opens the first. A file of the same name is replaced. */
export function addFiles(added: Files, { keepExample = false, note = '', fromDisk }: AddOptions = {}): void {
  const first = firstFile(added);
  if (first === null) return;
  const state = useWorkspace.getState();
  const { files, settings } = keepExample ? state : ownContents();
  const entries = Object.entries(added);
  const replaced = entries.filter(([path, text]) => (textOf(files, path) ?? text) !== text).length;
  const gone = fromDisk?.gone ?? [];
  const message = [
    `Added ${entries.length === 1 ? code(first) : plural(entries.length, 'file')}`,
    files === state.files ? '' : ' in place of the example',
    replaced > 0 ? `, replacing ${plural(replaced, 'file')} of the same name.` : '.',
    gone.length > 0 ? ` Removed ${listOf(gone.map(code), 'and', 3)}, no longer in the folder.` : '',
    note && ` ${note}`,
  ];
  const texts = [...entries, ...gone.map((path) => [path, undefined] as const)];
  const kind = { replaces: replaced > 0 || files !== state.files, fromDisk: fromDisk !== undefined };
  commit({ files: withTexts(files, texts), settings, disk: fromDisk?.disk ?? state.disk }, message.join(''), kind);
  (keepExample ? openFile : browseFile)(first);
}

/** Adds an empty file. Like any file of the user's own, it replaces an untouched example. */
export function createFile(path: string): void {
  addFiles({ [path]: '' });
}

/** Deletes a file, or a folder with all that it holds. `pathsAt` says which is meant. */
export function removePath(target: string): void {
  const { files } = useWorkspace.getState();
  const gone = pathsAt(files, target);
  const folder = `${code(`${withoutSlash(target)}/`)} and its ${plural(gone.length, 'file')}`;
  const removals = gone.map((path) => [path, undefined] as const);
  if (gone.length > 0)
    commit({ files: withTexts(files, removals) }, `Deleted ${gone[0] === target ? code(target) : folder}.`);
}

export function removeAll(): void {
  const count = Object.keys(useWorkspace.getState().files).length;
  if (count > 0) commit({ files: {}, settings: ownContents().settings }, `Deleted ${plural(count, 'file')}.`);
}

/** Renames or moves a file or a folder. `pathFault` says whether it can be done. */
export function movePath(from: string, to: string): void {
  const moving = new Set(pathsAt(useWorkspace.getState().files, from));
  const moved = (path: string): string => (moving.has(path) ? to + path.slice(withoutSlash(from).length) : path);
  const { activeFile } = useView.getState();
  const entries = Object.entries(useWorkspace.getState().files).map(([path, text]) => [moved(path), text]);
  commit({ files: Object.fromEntries(entries) }, `Renamed ${code(withoutSlash(from))} to ${code(to)}.`);
  if (activeFile !== null) openFile(moved(activeFile));
}
