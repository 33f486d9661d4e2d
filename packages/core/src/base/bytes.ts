import { Inflate, strFromU8 } from 'fflate';

/** Deflate expands at most about 1,000 times, so one step cannot go far past a cap. */
const STEP = 4096;

/** Inflates raw deflate data, and stops as soon as the result passes `most` bytes. */
export function inflateAtMost(data: Uint8Array, most: number): Uint8Array | 'oversized' | 'damaged' {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const stream = new Inflate((chunk) => {
    chunks.push(chunk);
    size += chunk.length;
  });
  try {
    for (let at = 0; at < data.length && size <= most; at += STEP) {
      stream.push(data.subarray(at, at + STEP), at + STEP >= data.length);
    }
  } catch {
    return 'damaged';
  }
  if (size > most) return 'oversized';
  const result = new Uint8Array(size);
  let offset = 0;
  for (const chunk of chunks) {
    result.set(chunk, offset);
    offset += chunk.length;
  }
  return result;
}

let crcTable: Uint32Array | undefined;

/** The checksum of ZIP and gzip. fflate writes it, but never checks it. */
export function crc32(bytes: Uint8Array): number {
  crcTable ??= Uint32Array.from({ length: 256 }, (_, byte) => {
    let entry = byte;
    for (let bit = 0; bit < 8; bit++) entry = entry & 1 ? 0xedb88320 ^ (entry >>> 1) : entry >>> 1;
    return entry;
  });
  let crc = -1;
  for (let at = 0; at < bytes.length; at++) crc = (crcTable[(crc ^ (bytes[at] ?? 0)) & 255] ?? 0) ^ (crc >>> 8);
  return ~crc >>> 0;
}

/** Keeps a byte order mark, which decoders drop. */
export function fromUtf8(bytes: Uint8Array): string {
  let marks = 0;
  while (bytes[marks * 3] === 0xef && bytes[marks * 3 + 1] === 0xbb && bytes[marks * 3 + 2] === 0xbf) marks++;
  return '\uFEFF'.repeat(marks) + strFromU8(bytes.subarray(marks * 3));
}

const ALPHABET = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_';

/** Cuts a run of `from`-bit numbers into `to`-bit ones. Bits left over at the end are padded with zeros. */
export function regroup(input: Uint8Array, from: number, to: number): Uint8Array {
  const output = new Uint8Array(Math.ceil((input.length * from) / to));
  let [held, bits, at] = [0, 0, 0];
  for (const value of input) {
    held = (held << from) | value;
    for (bits += from; bits >= to; bits -= to) output[at++] = (held >> (bits - to)) & ((1 << to) - 1);
  }
  if (bits > 0) output[at] = (held << (to - bits)) & ((1 << to) - 1);
  return output;
}

export const toBase64Url = (bytes: Uint8Array): string =>
  Array.from(regroup(bytes, 8, 6), (digit) => ALPHABET[digit]).join('');

export const toBase64 = (bytes: Uint8Array): string =>
  toBase64Url(bytes)
    .replaceAll('-', '+')
    .replaceAll('_', '/')
    .padEnd(Math.ceil(bytes.length / 3) * 4, '=');

/** For text that holds only the alphabet's characters. */
export function fromBase64Url(text: string): Uint8Array {
  const digits = Uint8Array.from(text, (char) => ALPHABET.indexOf(char));
  return regroup(digits, 6, 8).subarray(0, Math.floor((text.length * 6) / 8));
}
