import { byCodeUnit } from '../../../base/collections.ts';
import { type Budget, checkLength, needKnown, paid, refuse } from '../template/failure.ts';
import { quoted, show, textOfBytes } from '../template/format.ts';
import { type Funcs, fn, onText, variadic, withUnknown } from '../template/func.ts';
import { indentText, originOf, replaceText, sliceText, TextBuilder } from '../template/text.ts';
import { byteLength, fromBytes, isAscii, sliceBytes, toBytes } from '../template/utf8.ts';
import { dict, type Int, list, STRING_MAP, type Str, str, type Value } from '../template/value.ts';

export const toText = (value: Value, budget: Budget): Str =>
  value.kind === 'list' && value.type === '[]uint8' ? str(textOfBytes(value.items), value.origin) : show(value, budget);

function toTexts(value: Value, budget: Budget): Str[] {
  const items = value.kind === 'list' ? value.items : [value];
  return items.filter(({ kind }) => kind !== 'nil').map((item) => toText(item, budget));
}

function joined(parts: readonly Str[], separator: Str): Str {
  const [only] = parts;
  if (only && parts.length === 1) return only;
  const out = new TextBuilder();
  for (const [at, part] of parts.entries()) (at > 0 ? out.append(separator) : out).append(part);
  return out.build();
}

const quoteEach = (args: readonly Value[], budget: Budget, quote: (text: string) => string): Str =>
  joined(
    toTexts(list(args), budget).map((text) => str(quote(text.value), originOf(text))),
    str(' '),
  );

function count({ value }: Int, name: string): number {
  return value < 0 ? refuse(`\`${name}\` gets the negative count ${value}`) : Number(value);
}

function indent(out: TextBuilder, width: Int, text: Str): Str {
  checkLength(count(width, 'indent'));
  indentText(out, text, Number(width.value));
  return out.build();
}

/** Go's white space lacks the byte order mark, and has the "next line" control. */
const isSpace = (char: string): boolean => /[^\S\uFEFF]|\x85/.test(char);

function trimmed(text: Str, isCut: (char: string) => boolean): Str {
  let [start, end] = [0, text.value.length];
  while (start < end && isCut(text.value.charAt(start))) start++;
  while (end > start && isCut(text.value.charAt(end - 1))) end--;
  return sliceText(text, start, end);
}

function split(separator: Str, text: Str, most = -1): string[] {
  if (most === 0) return [];
  const parts = separator.value === '' ? [...text.value] : text.value.split(separator.value);
  return most < 0 || parts.length <= most
    ? parts
    : [...parts.slice(0, most - 1), parts.slice(most - 1).join(separator.value)];
}

function abbreviate(text: string, offset: number, width: number): string {
  const length = byteLength(text);
  if (length <= width) return text;
  const start = Math.min(offset, length - (width - 3));
  if (start <= 4) return `${sliceBytes(text, 0, width - 3)}...`;
  if (start + width - 3 < length) return `...${abbreviate(sliceBytes(text, start), 0, width - 3)}`;
  return `...${sliceBytes(text, length - (width - 3))}`;
}

function wrap(text: string, most: number, newline: string, cutsWords: boolean): string {
  const width = Math.max(1, most);
  const lines: string[] = [];
  // One character for each byte, since Go counts bytes.
  const bytes = isAscii(text) ? text : Array.from(toBytes(text), (byte) => String.fromCharCode(byte)).join('');
  let at = 0;
  while (bytes.length - at > width) {
    if (bytes[at] === ' ') {
      at++;
      continue;
    }
    const space = bytes.slice(at, at + width + 1).lastIndexOf(' ');
    const end = space >= 0 ? at + space : cutsWords ? at + width : bytes.indexOf(' ', at + width);
    if (end < 0) break;
    lines.push(bytes.slice(at, end));
    at = space < 0 && cutsWords ? end : end + 1;
  }
  checkLength(lines.length * newline.length);
  const decoded = [...lines, bytes.slice(at)].map((line) =>
    fromBytes(Uint8Array.from(line, (char) => char.charCodeAt(0))),
  );
  return decoded.join(newline || '\n');
}

/** Go maps one character to one, so `ß` has no capital. */
const recase = (text: string, change: (text: string) => string): string =>
  isAscii(text)
    ? change(text)
    : text.replace(/./gsu, (char) => (change(char).length === char.length ? change(char) : char));

const upper = (text: string): string => recase(text, (part) => part.toUpperCase());
const lower = (text: string): string => recase(text, (part) => part.toLowerCase());

const SMALL = String.raw`[^\P{L}\p{Lu}\p{sc=Han}]`;
const SYMBOL = String.raw`(?:[^\p{L}\p{N}\p{P}\s]|\p{sc=Han})`;

/** A number ends the word before it, unless small letters follow: `bld4_floor`, but `http_2xx`. */
const WORD = new RegExp(
  String.raw`(?:\p{Lu}?${SMALL}+|\p{Lu}+(?!${SMALL})|${SYMBOL}+)(?:\p{N}+(?![\p{N}\p{Ll}]))?|\p{N}[\p{N}\p{Ll}]*`,
  'gu',
);

function delimited(text: string, connector: string): string {
  let end = -1;
  const parted = text.replace(WORD, (word: string, at: number) => {
    const follows = at === end;
    end = at + word.length;
    return follows ? connector + word : word;
  });
  return lower(parted).replace(/[-_\s]/g, connector);
}

const pascalCase = (text: string): string =>
  text.replace(
    /([-_\s]*)([^-_\s]?)(\p{Lu}*)([^-_\s]*)/gu,
    (word: string, gap: string, first: string, capitals: string, rest: string, at: number) => {
      if (first === '') return at === 0 ? word + word.slice(-1) : word;
      return (
        (at === 0 ? gap : gap.slice(0, -1)) + upper(first) + (/\p{Lu}/u.test(first) ? lower(capitals) : capitals) + rest
      );
    },
  );

const numbered = (parts: readonly string[], origin: Str['origin']): Value =>
  dict(new Map(parts.map((part, at) => [`_${at}`, { value: str(part, origin) }])), STRING_MAP, origin);

const trimAll = fn(['string', 'string'], ([cutset, text]) => trimmed(text, (char) => cutset.value.includes(char)));

export const STRINGS: Funcs = {
  ...withUnknown('passes', {
    toString: fn(['any'], ([value], { budget }) => toText(value, budget)),
    toStrings: fn(['any'], ([value], { budget }) => list(toTexts(value, budget), '[]string')),
    quote: variadic([], 'any', (args, { budget }) => quoteEach(args, budget, quoted)),
    squote: variadic([], 'any', (args, { budget }) => quoteEach(args, budget, (text) => `'${text}'`)),
    cat: variadic([], 'any', (args, { budget }) => joined(toTexts(list(args), budget), str(' '))),
    join: fn(['string', 'any'], ([separator, items], { budget }) => joined(toTexts(items, budget), separator)),
    indent: fn(['int', 'string'], ([width, text]) => indent(new TextBuilder(), width, text)),
    nindent: fn(['int', 'string'], ([width, text]) => indent(new TextBuilder().add('\n'), width, text)),
    trim: fn(['string'], ([text]) => trimmed(text, isSpace)),
    trimSuffix: fn(['string', 'string'], ([{ value }, text]) =>
      text.value.endsWith(value) ? sliceText(text, 0, text.value.length - value.length) : text,
    ),
    trimPrefix: fn(['string', 'string'], ([{ value }, text]) =>
      text.value.startsWith(value) ? sliceText(text, value.length, text.value.length) : text,
    ),
  }),
  ...withUnknown('text', {
    upper: onText(upper),
    lower: onText(lower),
    title: onText((text) => text.replace(/(?<=^|\s|[^\w\P{ASCII}])\p{L}/gu, upper)),
    trunc: fn(['int', 'string'], ([{ value }, text]) =>
      value < 0 ? sliceBytes(text.value, Number(value)) : sliceBytes(text.value, 0, Number(value)),
    ),
  }),
  hello: fn([], () => 'Hello!'),
  trimAll,
  trimall: trimAll,
  untitle: onText((text) => text.replace(/(?<!\S)\S/gu, lower)),
  swapcase: onText((text) => text.replace(/\p{L}/gu, (char) => (/\p{Ll}/u.test(char) ? upper(char) : lower(char)))),
  snakecase: onText((text) => delimited(text, '_')),
  kebabcase: onText((text) => delimited(text, '-')),
  camelcase: onText(pascalCase),
  nospace: onText((text) => text.replace(/\s/g, '')),
  initials: onText((text) => (text.match(/(?<!\S)\S/gu) ?? []).join('')),
  contains: fn(['string', 'string'], ([part, text]) => text.value.includes(part.value)),
  hasPrefix: fn(['string', 'string'], ([part, text]) => text.value.startsWith(part.value)),
  hasSuffix: fn(['string', 'string'], ([part, text]) => text.value.endsWith(part.value)),
  plural: fn(['string', 'string', 'int'], ([one, many, { value }]) => (value === 1n ? one : many)),
  repeat: fn(['int', 'string'], ([times, { value }]) => {
    checkLength(count(times, 'repeat') * value.length);
    return value.repeat(Number(times.value));
  }),
  replace: fn(['string', 'string', 'string'], ([old, replacement, text], { budget }) => {
    budget.spend((text.value.split(old.value).length - 1) / 2);
    if (old.value) return replaceText(text, old.value, replacement);
    checkLength(text.value.length * replacement.value.length);
    return ['', ...text.value, ''].join(replacement.value);
  }),
  substr: fn(['int', 'int', 'string'], ([from, to, { value }]) => {
    const [start, end, length] = [Number(from.value), Number(to.value), byteLength(value)];
    const last = start >= 0 && (end < 0 || end > length) ? length : end;
    if (last < Math.max(0, start) || last > length)
      refuse(`\`substr\` cannot cut ${start} to ${end} out of ${length} bytes`);
    return sliceBytes(value, Math.max(0, start), last);
  }),
  abbrev: fn(['int', 'string'], ([width, text]) =>
    width.value < 4 ? text : abbreviate(text.value, 0, Number(width.value)),
  ),
  abbrevboth: fn(['int', 'int', 'string'], ([offset, { value: width }, text]) =>
    width < 4 || (offset.value > 0 && width < 7) ? text : abbreviate(text.value, Number(offset.value), Number(width)),
  ),
  wrap: fn(['int', 'string'], ([width, text]) => wrap(text.value, Number(width.value), '\n', false)),
  wrapWith: fn(['int', 'string', 'string'], ([width, newline, text]) =>
    wrap(text.value, Number(width.value), newline.value, true),
  ),
  splitList: fn(['string', 'string'], ([separator, text]) => split(separator, text)),
  split: fn(['string', 'string'], ([separator, text], call) =>
    numbered(paid(split(separator, text), call.budget), call.origin()),
  ),
  splitn: fn(['string', 'int', 'string'], ([separator, most, text], call) =>
    numbered(paid(split(separator, text, Number(most.value)), call.budget), call.origin()),
  ),
  sortAlpha: fn(['any'], ([value], { budget }) => {
    const texts = value.kind === 'list' ? paid(toTexts(value, budget), budget) : [toText(value, budget)];
    for (const text of texts) needKnown(text);
    return list(
      texts.sort((a, b) => byCodeUnit(a.value, b.value)),
      '[]string',
    );
  }),
};
