/** Go's `fmt`: `%v`, `print` and `printf`. */

import { type Budget, checkLength, decline } from './failure.ts';
import { ESCAPES } from './literals.ts';
import { formatFloat } from './numbers.ts';
import { originOf, TextBuilder } from './text.ts';
import { fromBytes, isStrayByte, toBytes } from './utf8.ts';
import { ANY_LIST, placeholderFor, type Str, sortedEntries, str, typeOf, type Value } from './value.ts';

interface Verb {
  readonly letter: string;
  readonly flags: string;
  readonly width?: number | undefined;
  readonly precision?: number | undefined;
}

const PLAIN: Verb = { letter: 'v', flags: '' };
const ESCAPE_LETTERS = new Map(Object.entries(ESCAPES).map(([letter, char]) => [char, letter]));
const BASES: Readonly<Record<string, number>> = { v: 10, d: 10, b: 2, o: 8, O: 8, x: 16, X: 16 };
const BASE_PREFIXES: Readonly<Record<string, string>> = { b: '0b', o: '0', x: '0x', X: '0X' };

export const hex = (code: number, digits: number): string => code.toString(16).padStart(digits, '0');

/** Formats as Go's `%q` does. */
export function quoted(text: string, quote = '"', asciiOnly = false): string {
  const special = asciiOnly ? /["'\\]|[^ -~]/gu : /["'\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu;
  const body = text.replace(special, (char) => {
    if (char === '"' || char === "'") return char === quote ? `\\${char}` : char;
    const code = char.codePointAt(0) ?? 0;
    if (ESCAPE_LETTERS.has(char)) return `\\${ESCAPE_LETTERS.get(char)}`;
    if (code < 0x80 || isStrayByte(code)) return `\\x${hex(code & 0xff, 2)}`;
    return code < 0x10000 ? `\\u${hex(code, 4)}` : `\\U${hex(code, 8)}`;
  });
  return quote + body + quote;
}

function padded(text: string, { flags, width }: Verb, fill = flags.includes('0') ? '0' : ' '): string {
  const missing = width ? width - [...text].length : 0;
  if (missing <= 0) return text;
  return flags.includes('-') ? text + ' '.repeat(missing) : fill.repeat(missing) + text;
}

const signOf = (isNegative: boolean, { flags, letter }: Verb): string =>
  isNegative ? '-' : flags.includes('+') && letter !== 'v' ? '+' : flags.includes(' ') ? ' ' : '';

const zeroWidth = ({ flags, width = 0 }: Verb): number => (flags.includes('0') && !flags.includes('-') ? width : 0);

function formatInt(value: bigint, verb: Verb): string | undefined {
  const { letter, flags, precision } = verb;
  if (letter === 'c' || letter === 'q') {
    const char = value >= 0 && value <= 0x10ffff ? String.fromCodePoint(Number(value)) : '\uFFFD';
    return padded(letter === 'c' ? char : quoted(char, "'", flags.includes('+')), verb);
  }
  if (letter === 'U')
    return padded(`U+${BigInt.asUintN(64, value).toString(16).toUpperCase().padStart(4, '0')}`, verb, ' ');
  if (!BASES[letter]) return undefined;
  if (precision === 0 && value === 0n) return padded('', verb, ' ');
  const sign = signOf(value < 0, verb);
  const digits = (value < 0 ? -value : value)
    .toString(BASES[letter])
    .padStart(precision ?? zeroWidth(verb) - sign.length, '0');
  const hasPrefix = flags.includes('#') && !(letter === 'o' && digits.startsWith('0'));
  const prefix = letter === 'O' ? '0o' : hasPrefix ? (BASE_PREFIXES[letter] ?? '') : '';
  return padded(sign + prefix + (letter === 'X' ? digits.toUpperCase() : digits), verb, ' ');
}

function formatReal(value: number, verb: Verb): string | undefined {
  const { letter, flags, precision } = verb;
  if ('bxX'.includes(letter) || (flags.includes('#') && 'eEfFgG'.includes(letter))) {
    decline(`\`printf\` with \`%${flags}${letter}\` on a float`);
  }
  if (!'veEfFgG'.includes(letter)) return undefined;
  const text = formatFloat(value, letter === 'v' ? 'g' : letter.toLowerCase(), precision);
  if (!Number.isFinite(value)) return padded(text, verb, ' ');
  const sign = signOf(text.startsWith('-'), verb);
  const digits = text.replace(/^-/, '').padStart(zeroWidth(verb) - sign.length, '0');
  return padded(sign + ('EG'.includes(letter) ? digits.toUpperCase() : digits), verb, ' ');
}

function formatString(whole: string, verb: Verb): string | undefined {
  const { letter, flags, precision } = verb;
  const isSharp = flags.includes('#');
  if (letter === 'x' || letter === 'X') {
    const gap = flags.includes(' ') ? (isSharp ? ' 0x' : ' ') : '';
    const pairs = Array.from(toBytes(whole).subarray(0, precision), (byte) => hex(byte, 2)).join(gap);
    const text = isSharp && pairs ? `0x${pairs}` : pairs;
    return padded(letter === 'X' ? text.toUpperCase() : text, verb);
  }
  const text = precision === undefined ? whole : [...whole].slice(0, precision).join('');
  if (letter === 'q' && isSharp && !/[`\uFEFF]|[^\P{Cc}\t]/u.test(text)) return padded(`\`${text}\``, verb);
  if (letter === 'q' || (letter === 'v' && isSharp))
    return padded(quoted(text, '"', letter === 'q' && flags.includes('+')), verb);
  return letter === 'v' || letter === 's' ? padded(text, verb) : undefined;
}

function formatScalar(value: Value, verb: Verb): string | undefined {
  if (value.kind === 'string') return formatString(value.value, verb);
  if (value.kind === 'int') return formatInt(value.value, verb);
  if (value.kind === 'float') return formatReal(value.value, verb);
  if (value.kind === 'unknown') return formatString(placeholderFor(value.name), verb.letter === 'q' ? verb : PLAIN);
  if (value.kind === 'nil') return verb.letter === 'v' ? padded('<nil>', verb) : `%!${verb.letter}(<nil>)`;
  return value.kind === 'bool' && 'tv'.includes(verb.letter) ? padded(String(value.value), verb) : undefined;
}

function write(out: TextBuilder, value: Value, verb: Verb, budget: Budget, depth = 0): void {
  budget.descend(depth);
  const isGoSyntax = verb.letter === 'v' && verb.flags.includes('#');
  const writeAll = (open: string, items: readonly Value[], close: string, keys?: readonly Value[]): void => {
    out.add(isGoSyntax ? `${typeOf(value)}{` : open);
    items.forEach((item, at) => {
      if (at > 0) out.add(isGoSyntax ? ', ' : ' ');
      const key = keys?.[at];
      if (key) write(out, key, verb, budget, depth + 1);
      if (key) out.add(':');
      if (item.kind === 'nil') out.add(isGoSyntax ? `${ANY_LIST.slice(2)}(nil)` : '<nil>');
      else write(out, item, verb, budget, depth + 1);
    });
    out.add(isGoSyntax ? '}' : close);
  };
  if (value.kind === 'list') {
    if (value.type !== '[]uint8' || !'sqxX'.includes(verb.letter)) writeAll('[', value.items, ']');
    else write(out, str(textOfBytes(value.items), value.origin), verb, budget);
  } else if (value.kind === 'map') {
    const entries = sortedEntries(value);
    const keys = entries.map(([key, { keyOrigin }]) => str(key, keyOrigin));
    writeAll(
      'map[',
      entries.map(([, entry]) => entry.value),
      ']',
      keys,
    );
  } else if (value.kind === 'struct') {
    if (value.text !== undefined && !isGoSyntax && 'vsq'.includes(verb.letter))
      write(out, str(value.text, value.origin), verb, budget);
    else if (verb.letter !== 'v' || verb.flags || value.type.startsWith('*')) decline(`printing a \`${value.type}\``);
    else writeAll('{', [...value.fields.values()], '}');
  } else {
    const text = formatScalar(value, verb);
    if (value.kind === 'string' && text === value.value) out.append(value);
    else
      out.add(
        text ?? `%!${verb.letter}(${typeOf(value)}=${formatScalar(value, { ...verb, letter: 'v' })})`,
        originOf(value),
      );
  }
}

export const textOfBytes = (items: readonly Value[]): string =>
  fromBytes(Uint8Array.from(items, (item) => (item.kind === 'int' ? Number(item.value) : 0)));

/** Formats as Go's `%v` does. */
export function show(value: Value, budget: Budget): Str {
  if (value.kind === 'string') return value;
  const text = formatScalar(value, PLAIN);
  if (text !== undefined) return str(text, value.origin);
  const out = new TextBuilder();
  write(out, value, PLAIN, budget);
  return out.build();
}

/** `print` puts a space between two operands where neither is a string, and `println` between any two. */
export function sprint(args: readonly Value[], budget: Budget, isLine = false): Str {
  const out = new TextBuilder();
  args.forEach((arg, at) => {
    if (at > 0 && (isLine || (arg.kind !== 'string' && args[at - 1]?.kind !== 'string'))) out.add(' ');
    out.append(show(arg, budget));
  });
  return out.add(isLine ? '\n' : '').build();
}

const VERB = /%([-+# 0]*)(?:\[(\d+)\](?=\*))?(\*|\d+)?(?:(\.)(?:\[(\d+)\](?=\*))?(\*|\d*))?(?:\[(\d+)\])?(.?)/gsu;
const WIDEST = 1e6;

export function sprintf(format: Str, args: readonly Value[], budget: Budget): Str {
  const out = new TextBuilder();
  // The words of a format are the template's, even though they are only a part of its string.
  const addText = (from: number, to: number): TextBuilder =>
    format.origin?.how === 'literal'
      ? out.add(format.value.slice(from, to), format.origin)
      : out.appendRange(format, from, to);
  let [done, next, isReordered] = [0, 0, false];
  for (const match of format.value.matchAll(VERB)) {
    const [whole, written = '', widthIndex, widthText, dot, precisionIndex, precisionText, index, letter] = match;
    addText(done, match.index);
    done = match.index + whole.length;
    let isBadIndex = false;
    const moveTo = (position: string | undefined): void => {
      if (position === undefined) return;
      isReordered = true;
      if (Number(position) >= 1 && Number(position) <= args.length) next = Number(position) - 1;
      else isBadIndex = true;
    };
    const amount = (text: string | undefined, complaint: string): number | undefined => {
      if (text !== '*') return text === undefined ? undefined : Number(text);
      const arg = args[next];
      if (arg) next++;
      if (arg?.kind === 'int' && Math.abs(Number(arg.value)) <= WIDEST) return Number(arg.value);
      return void out.add(complaint);
    };
    moveTo(widthIndex);
    const width = amount(widthText, '%!(BADWIDTH)');
    moveTo(precisionIndex);
    const precision = dot ? amount(precisionText, '%!(BADPREC)') : undefined;
    moveTo(index);
    checkLength(Math.max(width ?? 0, precision ?? 0));
    if (letter === '[') decline(`\`printf\` with an argument index before a width`);
    const flags = width !== undefined && width < 0 ? `${written}-` : written;
    const verb = {
      letter: letter ?? '',
      flags,
      width: width && Math.abs(width),
      precision: (precision ?? 0) < 0 ? undefined : precision,
    };
    const arg = args[next];
    if (!letter) out.add('%!(NOVERB)');
    else if (letter === '%') addText(done - 1, done);
    else if (isBadIndex || !arg) out.add(`%!${letter}(${isBadIndex ? 'BADINDEX' : 'MISSING'})`);
    else {
      next++;
      if (letter === 'p') decline('`printf` with `%p`');
      if (letter === 'T') out.add(padded(typeOf(arg), verb));
      else write(out, arg, verb, budget);
    }
  }
  addText(done, format.value.length);
  if (!isReordered && next < args.length) {
    const extra = args
      .slice(next)
      .map((arg) => (arg.kind === 'nil' ? '<nil>' : `${typeOf(arg)}=${show(arg, budget).value}`));
    out.add(`%!(EXTRA ${extra.join(', ')})`);
  }
  return out.build();
}
