import { byCodeUnit } from '../base/collections.ts';
import type { Workspace } from '../model/workspace.ts';
import { type Paired, pairBy } from './compare/pair.ts';

export interface ChangedFile {
  path: string;
  /** `added`, `removed`, `changed`, or `renamed from PATH`. */
  state: string;
  before: string;
  after: string;
}

/** Two checkouts of one repository differ in their top folder. */
export const belowTop = (path: string): string => path.slice(path.indexOf('/') + 1);

/** Each file, as its path and its text, with its earlier self. One file against one other is taken for the same file. */
export function pairFiles(before: Workspace['files'], after: Workspace['files']): Paired<[string, string]> {
  const [old, fresh] = [Object.entries(before), Object.entries(after)];
  return pairBy(
    old,
    fresh,
    ([path]) => path,
    ([path]) => belowTop(path),
    ([, text]) => text,
    ([path]) => (old.length === 1 && fresh.length === 1 ? '' : path.slice(path.lastIndexOf('/') + 1)),
  );
}

/** The files whose text or name differs, by path. */
export function changedFiles(before: Workspace['files'], after: Workspace['files']): ChangedFile[] {
  const { both, removed, added } = pairFiles(before, after);
  return [
    ...both
      .filter(([was, now]) => was[0] !== now[0] || was[1] !== now[1])
      .map(([[from, before], [path, after]]) => ({
        path,
        state: from === path ? 'changed' : `renamed from ${from}`,
        before,
        after,
      })),
    ...removed.map(([path, text]) => ({ path, state: 'removed', before: text, after: '' })),
    ...added.map(([path, text]) => ({ path, state: 'added', before: '', after: text })),
  ].sort((a, b) => byCodeUnit(a.path, b.path));
}
