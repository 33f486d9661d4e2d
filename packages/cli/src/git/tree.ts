/** One state of a repository, as if it were checked out at the top of the working tree. */
import { readlinkSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { baseName, folderOf, joinPath } from '@slipway/core/view';
import { orNothing } from '../failure.ts';
import { DISK, type Kind, type Tree } from '../input/tree.ts';
import { posixWay } from '../input/walk.ts';
import { Blobs } from './blobs.ts';
import type { Entries } from './entries.ts';

const MAX_LINKS = 40;
const KINDS = { file: 'file', link: 'link', submodule: 'other' } as const;

const systemError = (code: string): Error => Object.assign(new Error(code), { code });

/** What each folder holds. Git ignores no file that it tracks, so the ignore files are left out. */
function foldersOf(entries: Entries): Map<string, Map<string, Kind | 'link'>> {
  const folders = new Map([['', new Map<string, Kind | 'link'>()]]);
  function add(path: string, kind: Kind | 'link'): void {
    const folder = folderOf(path);
    if (!folders.has(folder)) {
      folders.set(folder, new Map());
      add(folder, 'folder');
    }
    folders.get(folder)?.set(baseName(path), kind);
  }
  for (const [path, { kind }] of entries) if (baseName(path) !== '.gitignore') add(path, KINDS[kind]);
  return folders;
}

export function gitTree(top: string, entries: Entries): Tree {
  const folders = foldersOf(entries);
  const blobs = new Blobs();
  const targets = new Map<string, string>();
  const kindAt = (name: string) => (name === '' ? 'folder' : folders.get(folderOf(name))?.get(baseName(name)));

  function targetOf(link: string): string {
    const id = entries.get(link)?.id;
    const target = targets.get(link) ?? (id ? String(new Blobs().bytesOf(id)) : readlinkSync(join(top, link)));
    targets.set(link, target);
    return target;
  }

  /** The path from the top, with its links followed. One that leads out of the repository leads nowhere. */
  function realName(path: string): string {
    const steps = posixWay(top, path).split('/');
    let [name, links] = ['', 0];
    for (let step = steps.shift(); step !== undefined; step = steps.shift()) {
      const next = joinPath(name, step);
      const kind = kindAt(next);
      if (!kind) throw systemError('ENOENT');
      if (kind !== 'link') name = next;
      else if (++links > MAX_LINKS) throw systemError('ELOOP');
      else if (isAbsolute(targetOf(next))) throw systemError('ENOENT');
      else steps.unshift(...targetOf(next).split('/'));
    }
    return name;
  }

  return {
    kindOf: (path) => kindAt(realName(path)) as Kind,
    entriesOf: (folder) => Array.from(folders.get(realName(folder)) ?? [], ([name, kind]) => ({ name, kind })),
    realPathOf: (path) => join(top, realName(path)),
    bytesOf(path) {
      const name = realName(path);
      const id = entries.get(name)?.id;
      return id ? blobs.bytesOf(id) : DISK.bytesOf(join(top, name));
    },
    preload: (paths) => blobs.load(paths.flatMap((path) => orNothing(() => entries.get(realName(path))?.id) ?? [])),
  };
}
