import { byCodeUnit } from '../base/collections.ts';
import type { Workspace } from '../model/workspace.ts';
import { pairBy } from './compare/pair.ts';

export interface ChangedFile {
  path: string;
  /** `added`, `removed`, `changed`, or `renamed from PATH`. */
  state: string;
  before: string;
  after: string;
}

/** The files whose text or name differs, by path. One file against one other is taken for the same file. */
export function changedFiles(before: Workspace['files'], after: Workspace['files']): ChangedFile[] {
  const [old, fresh] = [Object.entries(before), Object.entries(after)];
  const { both, removed, added } = pairBy(
    old,
    fresh,
    ([path]) => path,
    // Two checkouts of one repository differ in their top folder.
    ([path]) => path.slice(path.indexOf('/') + 1),
    ([, text]) => text,
    ([path]) => (old.length === 1 && fresh.length === 1 ? '' : path.slice(path.lastIndexOf('/') + 1)),
  );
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
