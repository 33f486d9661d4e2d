/**
 * Go's strings are bytes. Here they are JavaScript strings, in which a byte that is no part of valid UTF-8 stands as
 * a lone surrogate from U+DC80 up, so that binary data survives a trip through `b64dec` and `b64enc`.
 */

const STRAY = 0xdc00;

export const isAscii = (text: string): boolean => !/[\u0080-\uffff]/.test(text);

export const isStrayByte = (code: number): boolean => code >= STRAY + 0x80 && code <= STRAY + 0xff;

export function toBytes(text: string): Uint8Array {
  const bytes = new Uint8Array(isAscii(text) ? text.length : text.length * 3);
  let size = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.codePointAt(at) ?? 0;
    if (code < 0x80 || isStrayByte(code)) bytes[size++] = code & 0xff;
    else {
      const more = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
      bytes[size++] = ((0xff80 >> more) & 0xff) | (code >> (6 * more));
      for (let left = more - 1; left >= 0; left--) bytes[size++] = 0x80 | ((code >> (6 * left)) & 0x3f);
      if (more === 3) at++;
    }
  }
  return bytes.subarray(0, size);
}

const LEAST_CODE = [0, 0x80, 0x800, 0x10000];

export function fromBytes(bytes: Uint8Array): string {
  let text = '';
  let codes: number[] = [];
  for (let at = 0; at < bytes.length; at++) {
    const lead = bytes[at] ?? 0;
    const more = lead < 0xc0 || lead > 0xf4 ? 0 : lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    let code = more === 0 ? lead : lead & (0x3f >> more);
    for (let next = 1; next <= more; next++) {
      const byte = bytes[at + next] ?? 0;
      code = byte >> 6 === 2 && code >= 0 ? (code << 6) | (byte & 0x3f) : -1;
    }
    const isValid =
      more === 0 ? lead < 0x80 : code >= (LEAST_CODE[more] ?? 0) && code <= 0x10ffff && code >> 11 !== 0x1b;
    codes.push(isValid ? code : STRAY + lead);
    if (isValid) at += more;
    if (codes.length === 4096) [text, codes] = [text + String.fromCodePoint(...codes), []];
  }
  return text + String.fromCodePoint(...codes);
}

export const byteLength = (text: string): number => (isAscii(text) ? text.length : toBytes(text).length);

export const sliceBytes = (text: string, start: number, end?: number): string =>
  isAscii(text) ? text.slice(start, end) : fromBytes(toBytes(text).subarray(start, end));
