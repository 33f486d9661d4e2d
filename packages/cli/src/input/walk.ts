import { dirname, join, relative, sep } from 'node:path';
import type { FolderOptions } from '@slipway/core/folder';
import { byCodeUnit, folderOf, isUnder, joinPath, SKIPPED_FOLDERS } from '@slipway/core/view';
import { orNothing, reading } from '../failure.ts';
import { type Kind, kindIn, type Tree } from './tree.ts';

export const posixWay = (from: string, to: string): string => relative(from, to).split(sep).join('/');

export interface Listing {
  /** Relative POSIX paths. A folder that `SKIPPED_FOLDERS` names stands for all that it holds. */
  readonly paths: string[];
  /** Why each other entry was left out. */
  readonly skipped: Map<string, string>;
}

/** The regular files in a folder, at any depth. Links are followed last, so that a file is met by its real path first. */
export function listFolder(tree: Tree, top: string, isExcluded: (path: string) => boolean): Listing {
  const { paths, skipped }: Listing = { paths: [], skipped: new Map() };
  const links: string[] = [];
  const visited = new Set<string>();
  function visit(folder: string): void {
    const list = () => tree.entriesOf(join(top, folder));
    const entries = folder === '' ? reading(top, list) : orNothing(list);
    if (!entries) skipped.set(folder, 'unreadable');
    for (const entry of entries?.sort((a, b) => byCodeUnit(a.name, b.name)) ?? []) {
      const path = joinPath(folder, entry.name);
      if (SKIPPED_FOLDERS.includes(entry.name)) paths.push(path);
      else if (entry.kind === 'link') links.push(path);
      else take(path, entry.kind);
    }
  }
  /** A chart that several others link to is needed under each of them, but not inside itself. */
  function isNew(folder: string): boolean {
    const realOf = (path: string): string => orNothing(() => tree.realPathOf(join(top, path))) ?? path;
    const real = realOf(folder);
    if (!visited.has(real)) return Boolean(visited.add(real));
    if (
      !/(?:^|\/)charts\//.test(folder) ||
      !kindIn(tree, join(top, folder.replace(/(^|.*\/)charts\/.*/, '$1Chart.yaml')))
    )
      return false;
    for (let above = folder; above !== ''; ) {
      above = folderOf(above);
      if (isUnder(realOf(above), real)) return false;
    }
    return true;
  }
  function take(path: string, kind: Kind | undefined): void {
    if (isExcluded(kind === 'folder' ? `${path}/` : path)) skipped.set(path, 'excluded');
    else if (kind === 'file') paths.push(path);
    else if (kind !== 'folder') skipped.set(path, kind ? 'not a regular file' : 'broken link');
    else if (isNew(path)) visit(path);
  }
  isNew('');
  visit('');
  for (const link of links) take(link, kindIn(tree, join(top, link)));
  return { paths, skipped };
}

/** The `.gitignore` files between the root of the repository and a folder in it. */
export function ignoreFilesAbove(tree: Tree, folder: string): FolderOptions['above'] {
  const parents: string[] = [];
  let root = folder;
  while (!kindIn(tree, join(root, '.git'))) {
    if (dirname(root) === root) return undefined;
    root = dirname(root);
    parents.push(root);
  }
  const ignoreFiles = parents.map((parent) => ({
    folder: posixWay(root, parent),
    text: orNothing(() => String(tree.bytesOf(join(parent, '.gitignore')))) ?? '',
  }));
  return { path: posixWay(root, folder), ignoreFiles };
}
