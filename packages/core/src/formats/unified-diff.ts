/** Writes changes to files as a unified diff, in the form that `git apply` takes. */
import { sha1 } from '@noble/hashes/legacy.js';
import { bytesToHex, concatBytes } from '@noble/hashes/utils.js';
import { structuredPatch } from 'diff';
import { strToU8, zlibSync } from 'fflate';

/** A file on one side of a change. Text stands for its UTF-8; any other content is given as bytes. */
export interface DiffSide {
  readonly path: string;
  readonly content: string | Uint8Array;
}

/** A new file has no `before`, a deleted one no `after`, and a renamed one has two paths. */
export interface FileDiff {
  readonly before: DiffSide | null;
  readonly after: DiffSide | null;
}

const CONTEXT = 3;
/** Bounds the work of one file's diff, which grows with the square of this. Past it, the file is replaced whole. */
const MAX_CHANGED_LINES = 4000;
const NO_NEWLINE = '\\ No newline at end of file';
const NO_FILE = '/dev/null';

export const contentBytes = (content: DiffSide['content']): Uint8Array =>
  typeof content === 'string' ? strToU8(content) : content;

export const sameBytes = (a: Uint8Array, b: Uint8Array): boolean =>
  a.length === b.length && a.every((byte, at) => byte === b[at]);

/** As git quotes a path: in C's notation, where it holds anything but printable ASCII. */
function quoted(path: string): string {
  if (!/[^ -~]|["\\]/.test(path)) return path;
  const escaped = Array.from(strToU8(path), (byte) => {
    if (byte < 0x20 || byte > 0x7e) return `\\${byte.toString(8).padStart(3, '0')}`;
    return String.fromCharCode(byte).replace(/["\\]/, '\\$&');
  });
  return `"${escaped.join('')}"`;
}

/** A tab ends a name that holds a space. */
const label = (prefix: string, side: DiffSide | null): string =>
  side ? quoted(prefix + side.path) + (side.path.includes(' ') ? '\t' : '') : NO_FILE;

const range = (start: number, count: number): string => `${count === 0 ? start - 1 : start},${count}`;

function replacingAll(before: string, after: string): string[] {
  const [removed = [], added = []] = [before, after].map((text) => text.match(/[^\n]*\n|[^\n]+/g) ?? []);
  const marked = (sign: string, lines: string[]): string[] =>
    lines.flatMap((line) => (line.endsWith('\n') ? sign + line.slice(0, -1) : [sign + line, NO_NEWLINE]));
  return [`@@ -${range(1, removed.length)} +${range(1, added.length)} @@`].concat(
    marked('-', removed),
    marked('+', added),
  );
}

/** Only a line feed ends a line, so a carriage return stays a part of its line, as git has it. */
function hunks(before: string, after: string): string[] {
  const options = { context: CONTEXT, maxEditLength: MAX_CHANGED_LINES };
  const patch = before && after ? structuredPatch('', '', before, after, '', '', options) : undefined;
  if (!patch) return replacingAll(before, after);
  return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) =>
    [`@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`].concat(lines),
  );
}

const BASE_85 = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~';
const BYTES_PER_LINE = 52;

/** Deflated, in lines of base 85 that each start with a letter for their count of bytes. */
function literal(bytes: Uint8Array): string[] {
  const packed = zlibSync(bytes);
  const lines = [`literal ${bytes.length}`];
  for (let from = 0; from < packed.length; from += BYTES_PER_LINE) {
    const chunk = packed.subarray(from, from + BYTES_PER_LINE);
    let line = BASE_85.charAt(9 + chunk.length);
    for (let at = 0; at < chunk.length; at += 4) {
      const word = [0, 1, 2, 3].reduce((sum, step) => sum * 256 + (chunk[at + step] ?? 0), 0);
      for (let power = 4; power >= 0; power--) line += BASE_85.charAt(Math.floor(word / 85 ** power) % 85);
    }
    lines.push(line);
  }
  return lines.concat('');
}

/** git applies a binary patch only to the file that has this ID. */
function blobId(side: DiffSide | null): string {
  if (!side) return '0'.repeat(40);
  const bytes = contentBytes(side.content);
  return bytesToHex(sha1(concatBytes(strToU8(`blob ${bytes.length}\0`), bytes)));
}

function header({ before, after }: FileDiff): string[] {
  const [from, to] = [(before ?? after)?.path ?? '', (after ?? before)?.path ?? ''];
  const first = `diff --git ${quoted(`a/${from}`)} ${quoted(`b/${to}`)}`;
  if (!before || !after) return [first, `${before ? 'deleted' : 'new'} file mode 100644`];
  return from === to ? [first] : [first, `rename from ${quoted(from)}`, `rename to ${quoted(to)}`];
}

function body({ before, after }: FileDiff): string[] {
  const [old, now] = [before?.content ?? '', after?.content ?? ''];
  if (sameBytes(contentBytes(old), contentBytes(now))) return [];
  if (typeof old === 'string' && typeof now === 'string')
    return [`--- ${label('a/', before)}`, `+++ ${label('b/', after)}`].concat(hunks(old, now));
  return [`index ${blobId(before)}..${blobId(after)}`, 'GIT binary patch'].concat(
    literal(contentBytes(now)),
    literal(contentBytes(old)),
  );
}

/** Paths count from the repository's top. Content in bytes gives a binary patch, so the result is always text. */
export function writeUnifiedDiff(diffs: readonly FileDiff[]): string {
  return diffs
    .map((diff) => header(diff).concat(body(diff)))
    .map((lines) => (lines.length > 1 ? `${lines.join('\n')}\n` : ''))
    .join('');
}
