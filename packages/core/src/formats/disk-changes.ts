/** What was changed in an opened folder, as the content to write and as a patch. */
import { fromBase64Url, toBase64 } from '../base/bytes.ts';
import { byCodeUnit, groupBy } from '../base/collections.ts';
import { joinPath } from '../base/paths.ts';
import type { Blanked } from '../model/blanked.ts';
import { isPackedChart } from '../source/file-types.ts';
import { type Decoded, decodeWindows1252, encodeWindows1252 } from '../workspace/intake.ts';
import { type Disk, type DiskFile, diskFileAt, unsavedPaths, withDiskFiles } from './disk.ts';
import { contentBytes, type DiffSide, type FileDiff, sameBytes, writeUnifiedDiff } from './unified-diff.ts';

/** Its path is the workspace's. */
export interface ChangeSide extends DiffSide {
  readonly file: DiskFile;
}

export interface DiskChange extends FileDiff {
  readonly kind: 'new' | 'edited' | 'renamed' | 'deleted';
  /** The path that it has now, or had if it is deleted. */
  readonly path: string;
  readonly before: ChangeSide | null;
  readonly after: ChangeSide | null;
  /** Why it must not be written, and what to do instead. */
  readonly refusal?: string;
}

function encodeUtf16(text: string, littleEndian: boolean): Uint8Array {
  const view = new DataView(new ArrayBuffer(text.length * 2));
  for (let at = 0; at < text.length; at++) view.setUint16(at * 2, text.charCodeAt(at), littleEndian);
  return new Uint8Array(view.buffer);
}

function contentOf({ text, encoding = 'utf-8' }: DiskFile): DiffSide['content'] {
  if (encoding === 'utf-8') return text;
  if (encoding === 'windows-1252') return encodeWindows1252(text);
  if (encoding !== 'base64') return encodeUtf16(text, encoding === 'utf-16le');
  return fromBase64Url(text.replace(/=+$/, '').replaceAll('+', '-').replaceAll('/', '_'));
}

/** What to remember of a file that was read. Only a file that may not have decoded cleanly is encoded again. */
export function toDiskFile({ text, encoding }: Decoded, bytes: Uint8Array): DiskFile {
  if (encoding === 'utf-8' && !text.includes('\uFFFD')) return { text };
  const file = { text, ...(encoding !== 'utf-8' && { encoding }) };
  return sameBytes(contentBytes(contentOf(file)), bytes) ? file : { ...file, inexact: true };
}

/** Beyond this many pairs of a deleted and a new file, only those with the same text count as renamed. */
const MAX_PAIRS = 2500;

function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return [...a].filter((line) => b.has(line)).length / Math.max(a.size, b.size);
}

/** For each new path, the deleted one that has its text, or else most of its lines. It then keeps its encoding. */
function findRenames(deleted: ReadonlyMap<string, string>, added: ReadonlyMap<string, string>): Map<string, string> {
  const renames = new Map<string, string>();
  const byText = groupBy(deleted, ([, text]) => text);
  for (const [path, text] of added) {
    const [from] = byText.get(text)?.shift() ?? [];
    if (from !== undefined) renames.set(path, from);
  }
  const [left, fresh] = [[...byText.values()].flat(), [...added].filter(([path]) => !renames.has(path))];
  if (left.length * fresh.length > MAX_PAIRS) return renames;
  const unpaired = new Map(left.map(([path, text]) => [path, new Set(text.split('\n'))]));
  for (const [path, text] of fresh) {
    const lines = new Set(text.split('\n'));
    const [best] = [...unpaired]
      .map(([from, old]) => ({ from, score: likeness(old, lines) }))
      .sort((a, b) => b.score - a.score);
    if (!best || best.score <= 0.5) continue;
    renames.set(path, best.from);
    unpaired.delete(best.from);
  }
  return renames;
}

/** The base64 of a gzip file, which is how a workspace holds a packed chart. */
const isPacked = (text: string): boolean => /^H4sI[\w+/]{20,}=*$/.test(text);

function refusalOf(before: ChangeSide | null, after: ChangeSide | null, blanked?: Blanked): string | undefined {
  if (before?.file.inexact)
    return 'Some of its bytes or its name could not be read exactly, and would be damaged. Change it in your own editor.';
  if (!after) return undefined;
  const { text, encoding } = after.file;
  if (after.path.split('/').some((step) => /^(?:\.git|\.\.?|)$/i.test(step)))
    return 'Its path leads into `.git` or out of the folder. Rename it.';
  if (encoding === 'base64') {
    const isIntact = before
      ? before.file.text === text
      : toBase64(contentBytes(after.content)) === text && isPacked(text);
    return isIntact ? undefined : 'A packed chart cannot be edited as text. Undo the edit, or unpack the chart.';
  }
  // An empty string is a blank only in a file that came with blanks.
  const cameBlanked = blanked?.leftOut.some(({ file }) => file === after.path || file === before?.path);
  const blanks = (within = ''): number => within.match(cameBlanked ? /REDACTED|""/g : /REDACTED/g)?.length ?? 0;
  if (blanks(text) > blanks(before?.file.text))
    return 'It holds a value that was blanked for sharing. Put the real value back first.';
  if (encoding === 'windows-1252' && decodeWindows1252(contentBytes(after.content)) !== text)
    return 'It is in Windows-1252, which lacks a character that was typed. Take that character out.';
  return undefined;
}

/** The changes in one opened folder, by path. `blanked` is what the sender of this workspace left out. */
export function diskChanges(
  disk: Disk,
  files: Readonly<Record<string, string>>,
  folder: string,
  blanked?: Blanked,
): DiskChange[] {
  const [deleted, added, edited] = [new Map<string, string>(), new Map<string, string>(), [] as string[]];
  for (const path of unsavedPaths(disk, files, folder)) {
    const known = diskFileAt(disk, path);
    if (!known) added.set(path, files[path] ?? '');
    else if (Object.hasOwn(files, path)) edited.push(path);
    else deleted.set(path, known.text);
  }
  const renames = findRenames(deleted, added);
  for (const from of renames.values()) deleted.delete(from);

  const side = (path: string, file: DiskFile): ChangeSide => ({ path, file, content: contentOf(file) });
  function change(kind: DiskChange['kind'], path: string, from = path): DiskChange {
    const known = diskFileAt(disk, from);
    const text = files[path] ?? '';
    const encoding = known ? known.encoding : isPackedChart(path) || isPacked(text) ? 'base64' : undefined;
    const before = known ? side(from, known) : null;
    const after = kind === 'deleted' ? null : side(path, { text, ...(encoding && { encoding }) });
    const refusal = refusalOf(before, after, blanked);
    return { kind, path, before, after, ...(refusal && { refusal }) };
  }
  return [
    ...edited.map((path) => change('edited', path)),
    ...[...added.keys()].map((path) => change(renames.has(path) ? 'renamed' : 'new', path, renames.get(path))),
    ...[...deleted.keys()].map((path) => change('deleted', path)),
  ].sort((a, b) => byCodeUnit(a.path, b.path));
}

/** A path of the workspace, without the name of its opened folder. */
export const pathInFolder = (path: string): string => path.slice(path.indexOf('/') + 1);

/** `prefix` is the way from the repository's top to the opened folder. Changes with a refusal are left out. */
export function patchOf(changes: readonly DiskChange[], prefix = ''): string {
  const fromTop = (side: ChangeSide | null): DiffSide | null =>
    side && { path: joinPath(prefix, pathInFolder(side.path)), content: side.content };
  return writeUnifiedDiff(
    changes.flatMap(({ before, after, refusal }) =>
      refusal ? [] : { before: fromTop(before), after: fromTop(after) },
    ),
  );
}

/** What is on disk once these changes are made. */
export const afterChanges = (disk: Disk, changes: readonly DiskChange[]): Disk =>
  withDiskFiles(
    disk,
    changes.flatMap(({ before, after }) => [
      ...(before ? [[before.path, undefined] as const] : []),
      ...(after ? [[after.path, after.file] as const] : []),
    ]),
  );
