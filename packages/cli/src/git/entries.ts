/** What one state of a repository holds. */
import { existsSync, lstatSync } from 'node:fs';
import { join } from 'node:path';
import { orNothing } from '../failure.ts';
import type { Repository, State } from './range.ts';
import { git, gitLine, recordsOf } from './run.ts';

export interface Entry {
  readonly kind: 'file' | 'link' | 'submodule';
  /** Its object's ID. Null where the working tree has a text of its own. */
  readonly id: string | null;
}

/** By POSIX path from the top. */
export type Entries = ReadonlyMap<string, Entry>;

const KINDS: Readonly<Record<string, Entry['kind']>> = { '120000': 'link', '160000': 'submodule' };

/** Both commands print a mode, two more words, a tab and the path. */
function listed(args: readonly string[], idAt: number, cwd: string): Map<string, Entry> {
  return new Map(
    recordsOf(git(args, { cwd })).map((record) => {
      const tab = record.indexOf('\t');
      const words = record.slice(0, tab).split(' ');
      return [record.slice(tab + 1), { kind: KINDS[words[0] ?? ''] ?? 'file', id: words[idAt] ?? null }];
    }),
  );
}

function entryOnDisk(path: string, staged: Entry | undefined): Entry | undefined {
  const stats = orNothing(() => lstatSync(path));
  if (stats?.isFile()) return { kind: 'file', id: null };
  if (stats?.isSymbolicLink()) return { kind: 'link', id: null };
  if (!stats || staged?.kind !== 'submodule') return undefined;
  const id = existsSync(join(path, '.git')) ? gitLine(['rev-parse', 'HEAD'], { cwd: path }) : undefined;
  return id ? { kind: 'submodule', id } : staged;
}

/**
 * What `git add --all` would commit. An untouched file is read from git, so that a sparse checkout or converted line
 * ends make no change.
 */
function workingEntries(top: string): Entries {
  const entries = listed(['ls-files', '-z', '--stage'], 1, top);
  for (const path of recordsOf(git(['ls-files', '-z', '--modified', '--others', '--exclude-standard'], { cwd: top }))) {
    const entry = entryOnDisk(join(top, path), entries.get(path));
    if (entry) entries.set(path, entry);
    else entries.delete(path);
  }
  return entries;
}

export function entriesOf(state: State, { top }: Repository): Entries {
  if (state.kind === 'revision') return listed(['ls-tree', '-r', '-z', '--full-tree', state.id], 2, top);
  return state.kind === 'empty' ? new Map() : workingEntries(top);
}

export function changedPaths(before: Entries, after: Entries): string[] {
  return [...new Set([...before.keys(), ...after.keys()])].sort().filter((path) => {
    const [was, now] = [before.get(path), after.get(path)];
    return was?.id !== now?.id || was?.kind !== now?.kind;
  });
}
