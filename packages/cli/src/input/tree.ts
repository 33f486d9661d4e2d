/** Where files are read from: the disk, or one state of a git repository. Paths are the system's. */
import { closeSync, openSync, readdirSync, readFileSync, readSync, realpathSync, type Stats, statSync } from 'node:fs';
import { LIMITS } from '@slipway/core/view';
import { orNothing } from '../failure.ts';

export type Kind = 'file' | 'folder' | 'other';

/** Each method throws where a system call would. */
export interface Tree {
  /** It follows links. */
  kindOf(path: string): Kind;
  entriesOf(folder: string): { name: string; kind: Kind | 'link' }[];
  realPathOf(path: string): string;
  /** At most `MAX_BYTES`. */
  bytesOf(path: string): Buffer;
  /** Names the files that will be read next, for a tree that reads many faster than one. */
  preload?(paths: readonly string[]): void;
}

/** So many bytes hold more characters than a file may have, in any encoding. The core then reports the limit. */
export const MAX_BYTES = LIMITS.fileCharacters * 3 + 6;

export const kindIn = (tree: Tree, path: string): Kind | undefined => orNothing(() => tree.kindOf(path));

const kindFrom = (entry: Pick<Stats, 'isFile' | 'isDirectory'>): Kind =>
  entry.isFile() ? 'file' : entry.isDirectory() ? 'folder' : 'other';

export const DISK: Tree = {
  kindOf: (path) => kindFrom(statSync(path)),
  entriesOf: (folder) =>
    readdirSync(folder, { withFileTypes: true }).map((entry) => ({
      name: entry.name,
      kind: entry.isSymbolicLink() ? 'link' : kindFrom(entry),
    })),
  realPathOf: (path) => realpathSync(path),
  bytesOf(path) {
    if (statSync(path).size <= MAX_BYTES) return readFileSync(path);
    const [start, file] = [Buffer.alloc(MAX_BYTES), openSync(path, 'r')];
    try {
      return start.subarray(0, readSync(file, start));
    } finally {
      closeSync(file);
    }
  },
};
