/** What a workspace remembers of the folders that it was read from. It stays in the browser that read them. */
import type { Decoded } from '../workspace/intake.ts';

export interface DiskFile {
  /** As it was last read or written. */
  text: string;
  /** The default is UTF-8. */
  encoding?: Decoded['encoding'];
  /** Its text or its path does not give back what is on disk, so it is never written. */
  inexact?: boolean;
}

export interface DiskFolder {
  /** The first step of its files' paths. */
  name: string;
  /** The key under which the browser keeps its handle, if it gave one. */
  handle?: string;
  /** The way to it from the repository's top: empty if it holds `.git`, else what the user gave. */
  prefix?: string;
  holdsGit: boolean;
}

export interface Disk {
  folders: DiskFolder[];
  /** By their paths in the workspace. */
  files: Record<string, DiskFile>;
}

type Files = Readonly<Record<string, string>>;

export const diskFileAt = (disk: Disk | undefined, path: string): DiskFile | undefined =>
  disk && Object.hasOwn(disk.files, path) ? disk.files[path] : undefined;

/** `disk` with these files recorded, or forgotten where they are undefined. */
export function withDiskFiles(disk: Disk, entries: Iterable<readonly [string, DiskFile | undefined]>): Disk {
  const files = new Map(Object.entries(disk.files));
  for (const [path, file] of entries) {
    if (file) files.set(path, file);
    else files.delete(path);
  }
  return { ...disk, files: Object.fromEntries(files) };
}

/** A folder of which no file is left was closed, and not emptied. */
export function openFolders(disk: Disk | undefined, files: Files): DiskFolder[] {
  const holds = (record: object, name: string): boolean =>
    Object.keys(record).some((path) => path.startsWith(`${name}/`));
  return disk?.folders.filter(({ name }) => holds(files, name) && holds(disk.files, name)) ?? [];
}

/** The paths in a folder at which the workspace is not as the disk was. */
export function unsavedPaths(disk: Disk, files: Files, folder: string): string[] {
  const isInside = (path: string): boolean => path.startsWith(`${folder}/`);
  return [
    ...Object.keys(files).filter((path) => isInside(path) && diskFileAt(disk, path)?.text !== files[path]),
    ...Object.keys(disk.files).filter((path) => isInside(path) && !Object.hasOwn(files, path)),
  ];
}
