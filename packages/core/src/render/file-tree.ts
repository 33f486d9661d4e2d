import { addTo } from '../base/collections.ts';
import { memoize } from '../base/memo.ts';
import { folderOf } from '../base/paths.ts';
import type { SourceFile } from '../source/file.ts';

type Files = ReadonlyMap<string, SourceFile>;

const NONE: readonly string[] = [];

const pathsByFolder = memoize((files: Files): ReadonlyMap<string, readonly string[]> => {
  const folders = new Map<string, string[]>();
  for (const path of files.keys()) {
    for (let folder = path; folder !== ''; addTo(folders, folder, path)) folder = folderOf(folder);
  }
  return folders;
});

/** A workspace's files, as a renderer sees them. It records what was asked for, so that the result can be reused. */
export class FileTree {
  private readonly files: Files;
  private readonly asked = new Map<string, SourceFile | undefined>();
  private readonly listed = new Map<string, readonly string[]>();

  constructor(files: Files) {
    this.files = files;
  }

  /** A file keeps its identity while its text does, so work on it can be memoized. */
  file(path: string): SourceFile | undefined {
    const file = this.files.get(path);
    this.asked.set(path, file);
    return file;
  }

  /** The paths of all files in and below a folder, in order. The top folder is the empty path. */
  pathsUnder(folder: string): readonly string[] {
    const paths = pathsByFolder(this.files).get(folder) ?? NONE;
    this.listed.set(folder, paths);
    return paths;
  }

  /** The files that were read. */
  get read(): string[] {
    return [...this.asked].flatMap(([path, file]) => (file ? [path] : []));
  }

  /** Whether other files give the same answers to all that was asked. */
  agreesWith(files: Files): boolean {
    if (files === this.files) return true;
    for (const [path, file] of this.asked) if (files.get(path) !== file) return false;
    return [...this.listed].every(([folder, before]) => {
      const now = pathsByFolder(files).get(folder) ?? NONE;
      return now.length === before.length && now.every((path, at) => path === before[at]);
    });
  }
}
