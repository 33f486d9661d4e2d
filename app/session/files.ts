import { freeFileName, plural, type Settings } from '@slipway/core/view';
import { startAfresh } from './analysis.ts';
import { commit } from './history.ts';
import { isWithin } from './paths.ts';
import { browseFile, firstFile, openFile, useView } from './view.ts';
import { type Contents, type Files, textOf, useWorkspace, withTexts } from './workspace.ts';

/** `path`, or the first of `path-2`, `path-3`… that is free. */
export function freePath(path: string, files: Files = useWorkspace.getState().files): string {
  return freeFileName(path, (candidate) => Object.hasOwn(files, candidate));
}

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
}

/** Adds files as one undo step, and opens the first. A file of the same name is replaced. */
export function addFiles(added: Files, { keepExample = false, note = '' }: AddOptions = {}): void {
  const first = firstFile(added);
  if (first === null) return;
  const state = useWorkspace.getState();
  const { files, settings } = keepExample ? state : ownContents();
  const entries = Object.entries(added);
  const replaced = entries.filter(([path, text]) => (textOf(files, path) ?? text) !== text).length;
  const message = [
    `Added ${entries.length === 1 ? `\`${first}\`` : plural(entries.length, 'file')}`,
    files === state.files ? '' : ' in place of the example',
    replaced > 0 ? `, replacing ${plural(replaced, 'file')} of the same name.` : '.',
    note && ` ${note}`,
  ];
  if (replaced > 0 || files !== state.files) startAfresh();
  commit({ files: withTexts(files, entries), settings }, message.join(''));
  (keepExample ? openFile : browseFile)(first);
}

/** Adds an empty file. Like any file of the user's own, it replaces an untouched example. */
export function createFile(path: string): void {
  addFiles({ [path]: '' });
}

/** Deletes a file, or a folder with all that it holds. */
export function removePath(root: string): void {
  const { files } = useWorkspace.getState();
  const gone = Object.keys(files).filter((path) => isWithin(path, root));
  const what = gone[0] === root ? `\`${root}\`` : `\`${root}/\` and its ${plural(gone.length, 'file')}`;
  const removals = gone.map((path) => [path, undefined] as const);
  if (gone.length > 0) commit({ files: withTexts(files, removals) }, `Deleted ${what}.`);
}

export function removeAll(): void {
  const count = Object.keys(useWorkspace.getState().files).length;
  if (count > 0) commit({ files: {}, settings: ownContents().settings }, `Deleted ${plural(count, 'file')}.`);
}

/** Renames or moves a file or a folder. `pathFault` says whether it can be done. */
export function movePath(from: string, to: string): void {
  const moved = (path: string): string => (isWithin(path, from) ? to + path.slice(from.length) : path);
  const { activeFile } = useView.getState();
  const entries = Object.entries(useWorkspace.getState().files).map(([path, text]) => [moved(path), text]);
  commit({ files: Object.fromEntries(entries) }, `Renamed \`${from}\` to \`${to}\`.`);
  if (activeFile !== null) openFile(moved(activeFile));
}
