/** Reads a ZIP's directory. fflate's own reader trusts the sizes that entries declare, and skips their checksums. */

import { crc32, fromUtf8, inflateAtMost } from '../base/bytes.ts';
import { formatCount, LIMITS } from '../base/limits.ts';
import { code } from '../base/words.ts';
import { damaged, type Failure, failure } from './failure.ts';

export interface ZipEntry {
  readonly name: string;
  readonly isLink: boolean;
  /** Unpacks it. All the entries of one ZIP share one cap on their size. */
  read(): Uint8Array;
}

/** Ends the reading of a ZIP. */
export class ZipError extends Error {
  readonly failure: Failure;

  constructor(reason: Failure) {
    super(reason.message);
    this.failure = reason;
  }
}

const END_MARK = 0x06054b50;
const ENTRY_MARK = 0x02014b50;
const [STORED, DEFLATED] = [0, 8];
const SYMBOLIC_LINK = 0o12;

const tooLarge = (how: string): ZipError => new ZipError(failure('file', 'oversized', `is too large: ${how}`));

function findEnd(view: DataView): number {
  for (let at = view.byteLength - 22; at >= Math.max(0, view.byteLength - 22 - 0xffff); at--) {
    if (view.getUint32(at, true) === END_MARK) return at;
  }
  const startsWell = view.byteLength >= 2 && view.getUint16(0) === 0x504b;
  throw new ZipError(
    startsWell ? failure('file', 'cut-off', 'is cut off before its end') : failure('file', 'damaged', 'is not a ZIP'),
  );
}

/** It throws a `ZipError`, or a `RangeError` where the directory points outside the file. */
export function listZip(zip: Uint8Array): ZipEntry[] {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.byteLength);
  const short = (at: number): number => view.getUint16(at, true);
  const long = (at: number): number => view.getUint32(at, true);
  const end = findEnd(view);
  const count = short(end + 10);
  if (count === 0xffff || long(end + 16) === 0xffffffff)
    throw tooLarge(`it has over ${formatCount(0xfffe)} entries, or 4 GB`);

  let room: number = LIMITS.archiveBytes;
  function read(at: number, name: string): Uint8Array {
    const method = short(at + 10);
    if (short(at + 8) & 1 || (method !== STORED && method !== DEFLATED)) {
      throw new ZipError(failure('file', 'damaged', `has a password or an unusual compression on ${code(name)}`));
    }
    const local = long(at + 42);
    const start = local + 30 + short(local + 26) + short(local + 28);
    const packed = zip.subarray(start, start + long(at + 20));
    const bytes = method === STORED ? packed : inflateAtMost(packed, room);
    // Entries may overlap, so what is read counts as well as what comes out.
    if (bytes !== 'oversized' && bytes !== 'damaged') room -= Math.max(bytes.length, packed.length);
    if (bytes === 'oversized' || room < 0) throw tooLarge(`it unpacks to over ${LIMITS.archiveBytes / 1e6} MB`);
    if (bytes !== 'damaged' && crc32(bytes) === long(at + 16)) return bytes;
    throw new ZipError(damaged('file', `${code(name)} does not match its checksum`));
  }

  let next = long(end + 16);
  return Array.from({ length: count }, () => {
    const at = next;
    if (long(at) !== ENTRY_MARK) throw new RangeError('No entry starts here');
    next += 46 + short(at + 28) + short(at + 30) + short(at + 32);
    const name = fromUtf8(zip.subarray(at + 46, at + 46 + short(at + 28)));
    return { name, isLink: long(at + 38) >>> 28 === SYMBOLIC_LINK, read: () => read(at, name) };
  });
}
