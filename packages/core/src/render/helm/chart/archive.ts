/** Unpacks a packed chart, which stands in the workspace as the base64 of its bytes. */

import { inflateAtMost } from '../../../base/bytes.ts';
import { LIMITS } from '../../../base/limits.ts';
import { memoize } from '../../../base/memo.ts';
import { joinPath } from '../../../base/paths.ts';
import { type SourceFile, unreadFile } from '../../../source/file.ts';
import { decodeBase64, encodeBase64 } from '../functions/encodings.ts';
import { fromBytes } from '../template/utf8.ts';

export interface Archive {
  /** By their paths inside the chart's folder. */
  readonly files: ReadonlyMap<string, SourceFile>;
  readonly bytes: number;
}

export type ArchiveFault = 'damaged' | 'oversized' | 'escapes';

const BLOCK = 512;
const GZIP = { extra: 4, name: 8, comment: 16, checksum: 2 };

function gunzip(data: Uint8Array): Uint8Array | ArchiveFault {
  const [first, second, , flags = 0] = data;
  if (first !== 0x1f || second !== 0x8b) return 'damaged';
  let at = 10;
  if (flags & GZIP.extra) at += 2 + (data[at] ?? 0) + 256 * (data[at + 1] ?? 0);
  for (const field of [GZIP.name, GZIP.comment]) if (flags & field) at = data.indexOf(0, at) + 1;
  return inflateAtMost(data.subarray(flags & GZIP.checksum ? at + 2 : at), LIMITS.packedChartBytes);
}

const untilZero = (bytes: Uint8Array): string =>
  fromBytes(bytes.subarray(0, bytes.includes(0) ? bytes.indexOf(0) : undefined));

/** Each size is checked, since a negative one would lead back to an earlier header for ever. */
function untar(tar: Uint8Array): Map<string, Uint8Array> | ArchiveFault {
  const entries = new Map<string, Uint8Array>();
  let longName: string | undefined;
  for (let at = 0; at + BLOCK <= tar.length && tar[at] !== 0; ) {
    const field = (start: number, length: number): string => untilZero(tar.subarray(at + start, at + start + length));
    const size = /^ *[0-7]+ *$/.test(field(124, 12)) ? Number.parseInt(field(124, 12), 8) : Infinity;
    if (at + BLOCK + size > tar.length) return 'damaged';
    const [type, data] = [field(156, 1), tar.subarray(at + BLOCK, at + BLOCK + size)];
    const prefix = field(257, 6) === 'ustar' ? field(345, 155) : '';
    if (type === '0' || type === '') entries.set(longName ?? (prefix && `${prefix}/`) + field(0, 100), data);
    longName =
      type === 'L' ? untilZero(data) : type === 'x' ? /^\d+ path=(.*)$/m.exec(fromBytes(data))?.[1] : undefined;
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
  return entries;
}

export const unpack = memoize(({ path, text }: SourceFile): Archive | ArchiveFault => {
  const packed = decodeBase64(text);
  const tar = packed ? gunzip(packed) : 'damaged';
  if (typeof tar === 'string') return tar;
  const entries = untar(tar);
  if (typeof entries === 'string') return entries;
  const files = new Map<string, SourceFile>();
  for (const [written, data] of entries) {
    const name = joinPath('', written.slice(written.indexOf('/') + 1));
    if (name.startsWith('..')) return 'escapes';
    const content = name.endsWith('.tgz') ? encodeBase64(data) : fromBytes(data);
    files.set(name, unreadFile(`${path}/${name}`, content, 'foreign'));
  }
  return { files, bytes: tar.length };
});
