import { decodeFile, formatCount, LIMITS, listOf, plural, SKIPPED_FOLDERS, skipReason } from '@slipway/core/view';
import { freePath, tidyPath } from './paths.ts';
import type { Files } from './workspace.ts';

/** Something that the user handed over. */
export interface Offered {
  path: string;
  /** It was met inside a folder. A file chosen by name is read whatever it is called. */
  inFolder: boolean;
  open: () => Promise<Blob>;
}

export interface Read {
  files: Files;
  /** A sentence on what was left out, or nothing. */
  skipped: string;
}

/** UTF-16 takes two bytes a character, so a file within the core's limit is always read. */
const MAX_BYTES = 2 * LIMITS.fileCharacters;
const BATCH = 64;

// The byte order mark stays in the text, so that a download gives back the same file.
const decodeUtf8 = (bytes: Uint8Array): string => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);

async function readOne({ path, inFolder, open }: Offered): Promise<{ text: string } | { reason: string }> {
  const reason = inFolder ? skipReason(path) : null;
  if (reason !== null) return { reason };
  try {
    const blob = await open();
    if (blob.size > MAX_BYTES) return { reason: `oversized (past ${formatCount(MAX_BYTES / 1e6)} MB)` };
    return decodeFile(new Uint8Array(await blob.arrayBuffer()), decodeUtf8) ?? { reason: 'binary' };
  } catch {
    return { reason: 'unreadable' };
  }
}

function describeSkipped(skipped: ReadonlyMap<string, string[]>): string {
  const parts = [...skipped].map(([reason, paths]) => {
    if (SKIPPED_FOLDERS.includes(reason)) return `\`${reason}\``;
    return paths.length === 1 ? `the ${reason} file \`${paths[0]}\`` : plural(paths.length, `${reason} file`);
  });
  return parts.length > 0 ? `Skipped ${listOf(parts, 'and', parts.length)}.` : '';
}

export async function readOffered(offered: readonly Offered[]): Promise<Read> {
  const files = new Map<string, string>();
  const skipped = new Map<string, string[]>();
  // Files from several folders may be chosen together, and the browser gives only their names.
  const distinct = (path: string): string =>
    files.has(path) ? freePath(path, [...files.keys(), ...offered.map((one) => tidyPath(one.path))]) : path;
  for (let start = 0; start < offered.length; start += BATCH) {
    const batch = offered.slice(start, start + BATCH);
    const results = await Promise.all(batch.map(async (one) => ({ path: one.path, ...(await readOne(one)) })));
    for (const result of results) {
      if ('text' in result) files.set(distinct(tidyPath(result.path)), result.text);
      else if (!skipped.get(result.reason)?.push(result.path)) skipped.set(result.reason, [result.path]);
    }
  }
  return { files: Object.fromEntries(files), skipped: describeSkipped(skipped) };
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
  const itself = [{ path: tidyPath(entry.fullPath), inFolder: inFolder || entry.isDirectory, open }];
  if (!entry.isDirectory || SKIPPED_FOLDERS.includes(entry.name)) return itself;
  const children = await childrenOf(entry as FileSystemDirectoryEntry).catch(() => null);
  return children ? (await Promise.all(children.map((child) => offerEntry(child, true)))).flat() : itself;
}

/** What was dropped, with folders walked. Call it during the event: the browser empties `data` afterwards. */
export async function offerDropped(data: DataTransfer): Promise<Offered[]> {
  const offers = [...data.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry ? offerEntry(entry, false) : offerFiles(file ? [file] : []);
  });
  return (await Promise.all(offers)).flat();
}
