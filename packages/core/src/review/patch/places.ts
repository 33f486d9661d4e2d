/** A patch counts its paths from the top of a repository, and the open files from wherever they were opened. */
import { groupBy } from '../../base/collections.ts';
import { baseName, folderOf } from '../../base/paths.ts';

/** Gives a patch's path as the open files would have it, or undefined where it lies outside them. */
export type Placing = (path: string) => string | undefined;

/** The folders to drop from a patch's path and to put before it. One of them is empty. */
type Shift = readonly [drop: string, add: string];

function shiftsBetween(patched: readonly string[], open: readonly string[]): Shift[] {
  const byName = groupBy([...new Set(open)], baseName);
  return [...new Set(patched)].flatMap((path) =>
    (byName.get(baseName(path)) ?? []).flatMap((own): Shift[] => {
      if (`/${own}`.endsWith(`/${path}`)) return [['', own.slice(0, -path.length)]];
      return path.endsWith(`/${own}`) ? [[path.slice(0, -own.length), '']] : [];
    }),
  );
}

const foldersOf = (path: string): string[] => (folderOf(path) ? [folderOf(path), ...foldersOf(folderOf(path))] : []);

/** The likeliest ways to place the paths. There are several where they match equally many files. */
export function placingsOf(patched: readonly string[], open: readonly string[]): Placing[] {
  const byFile = shiftsBetween(patched, open);
  const [only] = open;
  // A pasted file has no name of its own.
  if (byFile.length === 0 && open.length === 1 && /^pasted[^/]*$/.test(only ?? '') && new Set(patched).size === 1)
    return [() => only, (path) => path];
  const shifts = byFile.length > 0 ? byFile : shiftsBetween(patched.flatMap(foldersOf), open.flatMap(foldersOf));
  const votes = [...groupBy(shifts, (shift) => shift.join('\n')).values()];
  const most = votes.reduce((best, { length }) => Math.max(best, length), 0);
  const best = votes.flatMap((all) => (all.length === most ? all.slice(0, 1) : []));
  // Files that are open under the patch's very paths are the ones that it means.
  const exact = best.filter((shift) => shift.join('') === '');
  return (exact.length > 0 || best.length === 0 ? [['', ''] as const] : best).map(
    ([drop, add]) =>
      (path) =>
        path.startsWith(drop) && !path.startsWith('..') ? add + path.slice(drop.length) : undefined,
  );
}
