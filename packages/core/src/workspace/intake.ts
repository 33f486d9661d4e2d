/** Turning files on disk into text, the same way in the studio and on the command line. */

export const SKIPPED_FOLDERS = ['.git', 'node_modules'];

export interface Decoded {
  readonly text: string;
  /** `base64`: the text stands for the bytes of a packed chart. */
  readonly encoding: 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252' | 'base64';
}

/** The caller brings it, since the core uses no platform API. It must keep a byte order mark. */
export type DecodeUtf8 = (bytes: Uint8Array) => string;

function encodingOf(bytes: Uint8Array): Decoded['encoding'] {
  const [a, b, c, d] = bytes;
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return 'utf-16le';
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return 'utf-16be';
  return 'utf-8';
}

function decodeUtf16(bytes: Uint8Array, littleEndian: boolean): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const units = Uint16Array.from({ length: bytes.length >> 1 }, (_, at) => view.getUint16(at * 2, littleEndian));
  return fromCodeUnits(units);
}

function fromCodeUnits(units: Uint16Array): string {
  let text = '';
  for (let at = 0; at < units.length; at += 8192) text += String.fromCharCode(...units.subarray(at, at + 8192));
  return text;
}

/** Windows-1252 is Latin-1 but for the bytes 0x80 to 0x9f. */
const FROM_0X80 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

export const decodeWindows1252 = (bytes: Uint8Array): string =>
  fromCodeUnits(Uint16Array.from(bytes, (byte) => FROM_0X80[byte - 0x80]?.charCodeAt(0) ?? byte));

/** A character that the encoding lacks becomes `?`. */
export const encodeWindows1252 = (text: string): Uint8Array =>
  Uint8Array.from(text, (char) => {
    const at = FROM_0X80.indexOf(char);
    return at >= 0 ? 0x80 + at : (char > '\xff' ? '?' : char).charCodeAt(0);
  });

/** Some bytes are not UTF-8, and none beyond ASCII are. */
function isLegacy(bytes: Uint8Array, asUtf8: string): boolean {
  if (!asUtf8.includes('\uFFFD') || /[\x80-\uFFFC]/.test(asUtf8)) return false;
  return !bytes.some((byte, at) => byte === 0xef && bytes[at + 1] === 0xbf && bytes[at + 2] === 0xbd);
}

/** A file's text, or null if it is binary. It reads UTF-8, UTF-16 with or without a byte order mark, and Latin-1. */
export function decodeFile(bytes: Uint8Array, decodeUtf8: DecodeUtf8): Decoded | null {
  const encoding = encodingOf(bytes);
  const text = encoding === 'utf-8' ? decodeUtf8(bytes) : decodeUtf16(bytes, encoding === 'utf-16le');
  if (text.includes('\0')) return null;
  if (encoding === 'utf-8' && isLegacy(bytes, text))
    return { text: decodeWindows1252(bytes), encoding: 'windows-1252' };
  return { text, encoding };
}
