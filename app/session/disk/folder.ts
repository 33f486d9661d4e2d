/** Reading and writing a folder through its handle. */
import {
  baseName,
  type ChangeSide,
  contentBytes,
  type DiskChange,
  pathInFolder,
  SKIPPED_FOLDERS,
  sameBytes,
} from '@slipway/core/view';
import { isFolder } from '../fileAccess.ts';
import type { Offered } from '../readFiles.ts';

/** Every file in a folder. It throws if the folder itself cannot be listed. */
export function offerFolder(root: FileSystemDirectoryHandle, name = root.name): Promise<Offered[]> {
  async function walk(folder: FileSystemDirectoryHandle, above: string): Promise<Offered[]> {
    const offers: (Offered[] | Promise<Offered[]>)[] = [];
    for await (const child of folder.values()) {
      const path = `${above}/${child.name}`;
      const itself = [{ path, inFolder: true, root, open: async () => (child as FileSystemFileHandle).getFile() }];
      const isWalked = isFolder(child) && !SKIPPED_FOLDERS.includes(child.name);
      offers.push(isWalked ? walk(child, path).catch(() => itself) : itself);
    }
    return (await Promise.all(offers)).flat();
  }
  return walk(root, name);
}

async function parentOf(root: FileSystemDirectoryHandle, path: string, create = false) {
  let folder = root;
  for (const step of pathInFolder(path).split('/').slice(0, -1))
    folder = await folder.getDirectoryHandle(step, { create });
  return folder;
}

/** Null if there is no such file. */
async function bytesAt(root: FileSystemDirectoryHandle, path: string): Promise<Uint8Array | null> {
  try {
    const handle = await (await parentOf(root, path)).getFileHandle(baseName(path));
    return new Uint8Array(await (await handle.getFile()).arrayBuffer());
  } catch (error) {
    if (error instanceof DOMException && error.name === 'NotFoundError') return null;
    throw error;
  }
}

async function remove(root: FileSystemDirectoryHandle, path: string): Promise<void> {
  await (await parentOf(root, path)).removeEntry(baseName(path));
}

/** The browser writes to a copy, and puts that in the file's place as the stream closes. */
async function write(root: FileSystemDirectoryHandle, { path, content }: ChangeSide): Promise<void> {
  const handle = await (await parentOf(root, path, true)).getFileHandle(baseName(path), { create: true });
  const stream = await handle.createWritable();
  await stream.write(new Uint8Array(contentBytes(content)));
  await stream.close();
}

/** What one path must hold before a change, and after it. Null stands for no file. */
interface Step {
  path: string;
  from: ChangeSide | null;
  to: ChangeSide | null;
}

/** A renamed file is written before its old path is removed. */
function stepsOf({ path, before, after }: DiskChange): Step[] {
  if (!before || !after || before.path === path) return [{ path, from: before, to: after }];
  return [
    { path, from: null, to: after },
    { path: before.path, from: before, to: null },
  ];
}

const holds = (bytes: Uint8Array | null, side: ChangeSide | null): boolean =>
  bytes && side ? sameBytes(bytes, contentBytes(side.content)) : !bytes && !side;

/** The steps that are still to take, or null if a file is neither as it was read nor as it should become. */
async function stepsLeft(root: FileSystemDirectoryHandle, change: DiskChange): Promise<Step[] | null> {
  const left: Step[] = [];
  for (const step of stepsOf(change)) {
    const bytes = await bytesAt(root, step.path);
    if (holds(bytes, step.to)) continue;
    if (!holds(bytes, step.from)) return null;
    left.push(step);
  }
  // Where names ignore case, both paths of such a rename are one file, and removing the old one would lose it.
  const isOneFile = change.kind === 'renamed' && change.before?.path.toLowerCase() === change.path.toLowerCase();
  if (isOneFile && left.length === 1 && !left[0]?.to) throw new Error('Its two names differ only in case.');
  return left;
}

export interface Saving {
  saved: DiskChange[];
  /** Their files changed on disk since they were read. */
  conflicts: DiskChange[];
  failures: { change: DiskChange; reason: string }[];
}

/** Changes belong together, so none is made if a file of any has changed on disk. */
export async function saveChanges(root: FileSystemDirectoryHandle, changes: readonly DiskChange[]): Promise<Saving> {
  const result: Saving = { saved: [], conflicts: [], failures: [] };
  async function each(work: (change: DiskChange, steps: Step[]) => Promise<void>): Promise<void> {
    for (const change of changes.filter(({ refusal }) => !refusal)) {
      try {
        const steps = await stepsLeft(root, change);
        if (steps) await work(change, steps);
        else result.conflicts.push(change);
      } catch (error) {
        result.failures.push({ change, reason: error instanceof Error ? error.message : String(error) });
      }
    }
  }
  await each(async () => {});
  if (result.conflicts.length + result.failures.length > 0) return result;
  // Each file is compared again just before it is written.
  await each(async (change, steps) => {
    for (const { path, to } of steps) await (to ? write(root, to) : remove(root, path));
    result.saved.push(change);
  });
  return result;
}
