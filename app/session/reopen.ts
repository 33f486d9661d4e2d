/** What opening files does to those that the workspace already has. */
import { diskFileAt } from '@slipway/core/view';
import { ownContents } from './files.ts';
import { commit } from './history.ts';
import { foldersOf, freePath, tidyPath } from './paths.ts';
import type { Offered } from './readFiles.ts';
import { workspaceValue } from './session.ts';
import { type Files, textOf, useWorkspace, withTexts } from './workspace.ts';

/** The text of each file that was opened by name. A reload forgets it, and any of them may then hold edits. */
const asOpened = workspaceValue(() => new Map<string, string>());

export interface Overlap {
  /** Files of an opened folder that are no longer on disk. */
  gone: string[];
  /** The present text of each file that is replaced or removed. */
  displaced: Files;
  /** Those of them that may exist nowhere else. */
  edited: string[];
}

/** Says what these files will displace, and records them as opened. */
export function recordOpening(offered: readonly Offered[], opened: Files): Overlap {
  const { files } = ownContents();
  // A file or folder that was skipped is still on disk.
  const onDisk = new Set(offered.flatMap(({ path }) => [tidyPath(path), `${tidyPath(path)}/`]));
  const roots = new Set(offered.flatMap(({ path, inFolder }) => (inFolder ? foldersOf(tidyPath(path)).slice(-1) : [])));
  const isGone = (path: string): boolean =>
    roots.has(foldersOf(path).at(-1) ?? '') &&
    !Object.hasOwn(opened, path) &&
    ![path, ...foldersOf(path)].some((part) => onDisk.has(part));
  const displaced = Object.entries(files).filter(
    ([path, text]) => isGone(path) || (textOf(opened, path) ?? text) !== text,
  );
  const { disk } = useWorkspace.getState();
  const edited = displaced
    .filter(([path, text]) => (diskFileAt(disk, path)?.text ?? asOpened().get(path)) !== text)
    .map(([path]) => path);
  for (const [path, text] of Object.entries(opened)) asOpened().set(path, text);
  return { gone: Object.keys(files).filter(isGone), displaced: Object.fromEntries(displaced), edited };
}

/** Puts displaced files back. What took their place stays too, under a free name. */
export function keepBoth(displaced: Files): void {
  let { files } = useWorkspace.getState();
  for (const [path, text] of Object.entries(displaced)) {
    const present = textOf(files, path) ?? text;
    if (present !== text)
      files = withTexts(files, [[freePath(path, Object.keys({ ...files, ...displaced })), present]]);
    files = withTexts(files, [[path, text]]);
  }
  commit({ files }, 'Kept both. Where a name was taken, the opened file has a number after it.', {
    replaces: true,
    fromDisk: true,
  });
}
