import { foldersOf } from '../../session/paths.ts';

export interface TreeRow {
  /** A folder's ends in a slash. */
  path: string;
  /** A folder that holds only another folder shares its row, as in `apps/kafka`. */
  name: string;
  depth: number;
  isFolder: boolean;
}

const byName = new Intl.Collator('en', { numeric: true }).compare;
const foldersFirst = (a: string, b: string): number =>
  Number(b.endsWith('/')) - Number(a.endsWith('/')) || byName(a, b);

/** The rows of the file list, without what `closed` folders hold. */
export function treeRows(paths: readonly string[], closed: Pick<ReadonlySet<string>, 'has'>): TreeRow[] {
  const children = new Map<string, Set<string>>();
  for (const path of paths) {
    let child = path;
    for (const parent of [...foldersOf(path), '']) {
      children.set(parent, (children.get(parent) ?? new Set<string>()).add(child));
      child = parent;
    }
  }
  const innermost = (path: string): string => {
    const [only, another] = children.get(path) ?? [];
    return only?.endsWith('/') && another === undefined ? innermost(only) : path;
  };
  const rowsIn = (folder: string, depth: number): TreeRow[] =>
    [...(children.get(folder) ?? [])].sort(foldersFirst).flatMap((child) => {
      const path = innermost(child);
      const isFolder = children.has(path);
      const row = { path, name: path.slice(folder.length, isFolder ? -1 : undefined), depth, isFolder };
      return isFolder && !closed.has(path) ? [row, ...rowsIn(path, depth + 1)] : [row];
    });
  return rowsIn('', 0);
}

/** A list of more files than this starts with its folders closed. */
const MAX_UNFOLDED = 40;

/** `chosen` says which folders the user has opened or closed, by hand or by going to a file. */
export function closedFolders(count: number, chosen: ReadonlyMap<string, boolean>): Pick<ReadonlySet<string>, 'has'> {
  return { has: (folder) => !(chosen.get(folder) ?? count <= MAX_UNFOLDED) };
}
