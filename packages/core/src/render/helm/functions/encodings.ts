import { sha1 } from '@noble/hashes/legacy.js';
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { regroup } from '../../../base/bytes.ts';
import { type Func, type Funcs, onText, withUnknown } from '../template/func.ts';
import { fromBytes, toBytes } from '../template/utf8.ts';
import { placeholderFor } from '../template/value.ts';

interface Base {
  readonly alphabet: string;
  readonly bits: number;
  /** Characters in a padded group. */
  readonly group: number;
}

const CAPITALS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';
const BASE_64: Base = { alphabet: `${CAPITALS}abcdefghijklmnopqrstuvwxyz0123456789+/`, bits: 6, group: 4 };
const BASE_32: Base = { alphabet: `${CAPITALS}234567`, bits: 5, group: 8 };

function encode(bytes: Uint8Array, { alphabet, bits, group }: Base): string {
  const text = fromBytes(regroup(bytes, 8, bits).map((digit) => alphabet.charCodeAt(digit)));
  return text.padEnd(Math.ceil(text.length / group) * group, '=');
}

function decode(written: string, { alphabet, bits, group }: Base): Uint8Array | undefined {
  const text = written.replace(/[\r\n]/g, '');
  const end = text.indexOf('=');
  const digits = toBytes(end < 0 ? text : text.slice(0, end)).map((code) =>
    alphabet.indexOf(String.fromCharCode(code)),
  );
  const size = Math.floor((digits.length * bits) / 8);
  const padding = '='.repeat((group - (digits.length % group)) % group);
  if (digits.includes(255) || Math.ceil((size * 8) / bits) !== digits.length || text.slice(digits.length) !== padding)
    return undefined;
  return regroup(digits, bits, 8).subarray(0, size);
}

export const encodeBase64 = (bytes: Uint8Array): string => encode(bytes, BASE_64);
export const decodeBase64 = (text: string): Uint8Array | undefined => decode(text, BASE_64);

/** Sprig gives Go's error message in place of the text. */
const decoder = (base: Base): Func =>
  onText((text) => {
    const bytes = decode(text, base);
    if (bytes) return fromBytes(bytes);
    const name = `base${2 ** base.bits}`;
    const stray = [...text].findIndex((char) => !base.alphabet.includes(char));
    const at = stray < 0 ? text.length - (text.length % base.group) : stray;
    return /[=\r\n]/.test(text) ? placeholderFor(`${name}.error`) : `illegal ${name} data at input byte ${at}`;
  });

const hasher = (hash: (bytes: Uint8Array) => Uint8Array): Func => onText((text) => bytesToHex(hash(toBytes(text))));

function adler32(text: string): string {
  let [low, high] = [1, 0];
  for (const byte of toBytes(text)) {
    low = (low + byte) % 65521;
    high = (high + low) % 65521;
  }
  return String(high * 65536 + low);
}

export const ENCODINGS: Funcs = withUnknown('text', {
  b64enc: onText((text) => encodeBase64(toBytes(text))),
  b32enc: onText((text) => encode(toBytes(text), BASE_32)),
  b64dec: decoder(BASE_64),
  b32dec: decoder(BASE_32),
  sha1sum: hasher(sha1),
  sha256sum: hasher(sha256),
  sha512sum: hasher(sha512),
  adler32sum: onText(adler32),
});
