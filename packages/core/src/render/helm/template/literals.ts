/** Go's notation for numbers and strings. */

import { fromBytes, toBytes } from './utf8.ts';

const INTEGER = /^([-+]?)(0[xX](?:_?[\da-fA-F])+|0[bB](?:_?[01])+|0[oO]?(?:_?[0-7])+|0|[1-9](?:_?\d)*)$/;

export const fitsInt64 = (value: bigint): boolean => BigInt.asIntN(64, value) === value;

/** An integer in the base that its prefix names: `0x`, `0b`, `0o` or `0`. */
export function parseInteger(text: string): bigint | undefined {
  const [, sign, written] = (text.length < 200 && INTEGER.exec(text)) || [];
  if (written === undefined) return undefined;
  const digits = written.replaceAll('_', '');
  const size = BigInt(/^0\d/.test(digits) ? `0o${digits}` : digits);
  return sign === '-' ? -size : size;
}

export function parseDecimal(text: string): number | undefined {
  if (/^[-+]?inf(?:inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  if (/^nan$/i.test(text)) return NaN;
  const [, sign, whole, part = '', power] = /^([-+]?)0x([\da-f]*)(?:\.([\da-f]*))?p([-+]?\d+)$/i.exec(text) ?? [];
  let value = NaN;
  if (power) value = Number(`${sign}1`) * Number(`0x${whole}${part}`) * 2 ** (Number(power) - 4 * part.length);
  else if (/^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i.test(text)) value = Number(text);
  return Number.isFinite(value) ? value : undefined;
}

export const ESCAPES: Readonly<Record<string, string>> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
  '\\': '\\',
};

/** The content of a string or character literal; undefined if it has an escape that Go lacks. */
export function unquote(literal: string): string | undefined {
  const [quote, body] = [literal[0], literal.slice(1, -1)];
  if (quote === '`') return body.replaceAll('\r', '');
  if (!body.includes('\\')) return body;
  let isValid = true;
  const escapes = /\\(x[\da-fA-F]{2}|[0-3][0-7]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|.)/gs;
  const text = body.replace(escapes, (_, what: string) => {
    if (what.length === 1) {
      isValid &&= what === quote || what in ESCAPES;
      return ESCAPES[what] ?? what;
    }
    const code = /^\d/.test(what) ? Number.parseInt(what, 8) : Number.parseInt(what.slice(1), 16);
    if (!/^u/i.test(what) && quote === '"') return fromBytes(Uint8Array.of(code));
    isValid &&= code <= 0x10ffff && code >> 11 !== 0x1b;
    return isValid ? String.fromCodePoint(code) : '';
  });
  return isValid ? fromBytes(toBytes(text)) : undefined;
}
