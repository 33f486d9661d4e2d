import type { FolderContents } from '@slipway/core/folder';
import { type DiskFile, decodeFile, formatCount, LIMITS, listOf, plural, SKIPPED_FOLDERS } from '@slipway/core/view';
import { isFolder } from './fileAccess.ts';
import { freePath, tidyPath } from './paths.ts';
import { useIntake } from './reading.ts';
import type { Files } from './workspace.ts';

/** Something that the user handed over. */
export interface Offered {
  path: string;
  /** It was met inside a folder. A file chosen by name is read whatever it is called. */
  inFolder: boolean;
  open: () => Promise<Blob>;
  /** The opened folder that it is in, where the browser gives a handle. */
  root?: FileSystemDirectoryHandle;
}

export interface Read {
  files: Files;
  /** A sentence on what was left out, or nothing. */
  skipped: string;
  /** What to remember of the files that came in a folder. */
  onDisk: Record<string, DiskFile>;
}

/** UTF-16 takes two bytes a character, so a file within the core's limit is always read. */
const MAX_BYTES = 2 * LIMITS.fileCharacters;

// The byte order mark stays in the text, so that a download gives back the same file.
const decodeUtf8 = (bytes: Uint8Array): string => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);

/** Its bytes, or why there are none. */
async function bytesOf(offered: Offered | undefined): Promise<Uint8Array | string> {
  try {
    const blob = await offered?.open();
    if (!blob) return 'unreadable';
    if (blob.size > MAX_BYTES) return `oversized (past ${formatCount(MAX_BYTES / 1e6)} MB)`;
    return new Uint8Array(await blob.arrayBuffer());
  } catch {
    return 'unreadable';
  }
}

/** The core chooses the files. Its rules are loaded only once a folder is opened. */
async function readMembers(members: readonly Offered[]): Promise<FolderContents & Pick<Read, 'onDisk'>> {
  if (members.length === 0) return { files: new Map(), skipped: new Map(), onDisk: {} };
  const { readFolder, toDiskFile } = await import('./folderReading.ts');
  const byPath = new Map(members.map((member) => [member.path, member]));
  const reader = readFolder([...byPath.keys()], {
    decodeUtf8,
    onProgress: (done, total) => useIntake.setState({ done, total }),
  });
  let step = reader.next();
  const fetched = new Map<string, Uint8Array>();
  const fetch = async (path: string): Promise<Uint8Array | string> => {
    const bytes = await bytesOf(byPath.get(path));
    if (typeof bytes !== 'string') fetched.set(path, bytes);
    return bytes;
  };
  while (!step.done) step = reader.next(await Promise.all(step.value.map(fetch)));
  const onDisk = [...step.value.files].map(([path, decoded]) => {
    const file = toDiskFile(decoded, fetched.get(path) ?? new Uint8Array());
    return [tidyPath(path), tidyPath(path) === path ? file : { ...file, inexact: true }];
  });
  return { ...step.value, onDisk: Object.fromEntries(onDisk) };
}

function describeSkipped(skipped: ReadonlyMap<string, string[]>): string {
  const parts = [...skipped].map(([reason, paths]) => {
    if (SKIPPED_FOLDERS.includes(reason)) return `\`${reason}\``;
    return paths.length === 1 ? `the ${reason} file \`${paths[0]}\`` : plural(paths.length, `${reason} file`);
  });
  return parts.length > 0 ? `Skipped ${listOf(parts, 'and', parts.length)}.` : '';
}

export async function readOffered(offered: readonly Offered[]): Promise<Read> {
  const folder = await readMembers(offered.filter(({ inFolder }) => inFolder));
  const files = new Map([...folder.files].map(([path, { text }]) => [tidyPath(path), text]));
  const skipped = new Map<string, string[]>();
  // Files from several folders may be chosen together, and the browser gives only their names.
  const distinct = (path: string): string =>
    files.has(path) ? freePath(path, [...files.keys(), ...offered.map((one) => tidyPath(one.path))]) : path;
  const skip = (path: string, reason: string) => skipped.get(reason)?.push(path) ?? skipped.set(reason, [path]);
  for (const [path, reason] of folder.skipped) skip(path, reason);
  for (const one of offered.filter(({ inFolder }) => !inFolder)) {
    const bytes = await bytesOf(one);
    const file = typeof bytes === 'string' ? bytes : (decodeFile(bytes, decodeUtf8) ?? 'binary');
    if (typeof file === 'string') skip(one.path, file);
    else files.set(distinct(tidyPath(one.path)), file.text);
  }
  return { files: Object.fromEntries(files), skipped: describeSkipped(skipped), onDisk: folder.onDisk };
}

/** What a file input or the clipboard holds. */
export function offerFiles(files: Iterable<File>): Offered[] {
  return [...files].map((file) => ({
    path: file.webkitRelativePath || file.name,
    inFolder: Boolean(file.webkitRelativePath),
    open: async () => file,
  }));
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  // Each call gives only the next hundred or so.
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (more.length === 0) return children;
    children.push(...more);
  }
}

async function offerEntry(entry: FileSystemEntry, inFolder: boolean): Promise<Offered[]> {
  const open = (): Promise<File> =>
    new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
  const itself = [{ path: entry.fullPath.replace(/^\//, ''), inFolder: inFolder || entry.isDirectory, open }];
  if (!entry.isDirectory || SKIPPED_FOLDERS.includes(entry.name)) return itself;
  const children = await childrenOf(entry as FileSystemDirectoryEntry).catch(() => null);
  return children ? (await Promise.all(children.map((child) => offerEntry(child, true)))).flat() : itself;
}

/** What was dropped, with folders walked. Call it during the event: the browser empties `data` afterwards. */
export async function offerDropped(data: DataTransfer): Promise<Offered[]> {
  const offers = [...data.items].map(async (item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (!entry) return offerFiles(file ? [file] : []);
    const asked = entry.isDirectory && isSecureContext ? item.getAsFileSystemHandle?.().catch(() => null) : null;
    const [offered, root] = await Promise.all([offerEntry(entry, false), asked]);
    return root && isFolder(root) ? offered.map((one) => ({ ...one, root })) : offered;
  });
  return (await Promise.all(offers)).flat();
}
