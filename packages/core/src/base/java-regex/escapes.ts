import { type CharSet, NONE, not, setOf } from './char-set.ts';
import { readProperty } from './properties.ts';
import type { Scanner } from './scanner.ts';

const HEX = /[0-9A-Fa-f]/;
const OCTAL = /[0-7]/;

const CONTROLS = new Map(Object.entries({ a: 7, e: 27, f: 12, n: 10, r: 13, t: 9 }));
export const WORD = setOf(/\w/);
const CLASSES = new Map(Object.entries({ d: setOf(/\d/), h: setOf(/ /), s: setOf(/ /), v: NONE, w: WORD }));

export const codeOf = (char: string): number => char.codePointAt(0) ?? 0;

function octal(scanner: Scanner): number {
  const digits = scanner.takeWhile(OCTAL, scanner.peek() <= '3' ? 3 : 2);
  return digits ? Number.parseInt(digits, 8) : scanner.fail('Illegal octal escape sequence');
}

function hexadecimal(scanner: Scanner): number {
  const braced = scanner.accept('{');
  const digits = scanner.takeWhile(HEX, braced ? undefined : 2);
  if (digits.length < (braced ? 1 : 2)) scanner.fail('Illegal hexadecimal escape sequence');
  const code = Number.parseInt(digits, 16);
  if (code > 0x10ffff) scanner.fail('Hexadecimal codepoint is too big');
  if (braced && !scanner.accept('}')) scanner.fail('Unclosed hexadecimal escape sequence');
  return code;
}

function codeUnit(scanner: Scanner): number {
  const digits = scanner.takeWhile(HEX, 4);
  return digits.length === 4 ? Number.parseInt(digits, 16) : scanner.fail('Illegal Unicode escape sequence');
}

function unicode(scanner: Scanner): number {
  const high = codeUnit(scanner);
  const after = scanner.position;
  if (high >> 10 === 0x36 && scanner.accept('\\') && scanner.accept('u')) {
    const low = codeUnit(scanner);
    if (low >> 10 === 0x37) return codeOf(String.fromCharCode(high, low));
  }
  scanner.position = after;
  return high;
}

function control(scanner: Scanner): number {
  if (scanner.raw() === '') scanner.fail('Illegal control escape sequence');
  return codeOf(scanner.take() || scanner.fail('Illegal control escape sequence')) ^ 64;
}

function characterName(scanner: Scanner): never {
  if (!scanner.accept('{')) scanner.fail('Illegal character name escape sequence');
  if (scanner.takeBraced() === null) scanner.fail('Unclosed character name escape sequence');
  return scanner.fail('a character given by name, `\\N{…}`', 'unsupported');
}

const READERS = new Map(Object.entries({ 0: octal, x: hexadecimal, u: unicode, c: control, N: characterName }));

/** Reads an escape that is valid both in and outside a class: a code point, or a set. `letter` follows the backslash. */
export function readEscape(letter: string, scanner: Scanner): number | CharSet {
  if (letter === '') scanner.fail('Unescaped trailing backslash');
  if (!/[A-Za-z0-9]/.test(letter)) return codeOf(letter);
  if (letter === 'p' || letter === 'P') return readProperty(scanner, letter === 'P');
  const set = CLASSES.get(letter.toLowerCase());
  if (set !== undefined) return CLASSES.has(letter) ? set : not(set);
  return CONTROLS.get(letter) ?? READERS.get(letter)?.(scanner) ?? scanner.fail('Illegal/unsupported escape sequence');
}
