/**
 * Writes YAML character for character as Helm does, since charts hash it and put it into strings. `toYaml` folds long
 * lines and leaves lists unindented; `toYamlPretty` does neither.
 */

import { readPlain } from '../../../source/scalars.ts';
import type { Origin } from '../../types.ts';
import { type Budget, checkLength, decline } from '../template/failure.ts';
import { hex } from '../template/format.ts';
import { formatFloat, plainFloat } from '../template/numbers.ts';
import { originOf, sliceText, TextBuilder } from '../template/text.ts';
import { byteLength } from '../template/utf8.ts';
import type { Str, Value } from '../template/value.ts';
import { asData, type Data, EMPTY, isFilled } from './json.ts';

const WIDTH = 80;
const LONGEST_KEY = 128;

const UNPRINTABLE = /[^\n -~\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/;
const NOT_PLAIN = /^(?:---|\.\.\.|[ #,[\]{}&*!|>'"%@`]|[-?](?: |$))|:(?: |$)| #| $/;
const BASE_60 = /^[-+]?\d[\d_]*(?::[0-5]?\d)+(?:\.[\d_]*)?$/;
const TIMESTAMP =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:[Tt](?:[01]?\d|2[0-3])(?::[0-5]?\d){2}(?:[.,]\d+)?(?:Z|[-+]\d\d:\d\d)| +(?:[01]?\d|2[0-3])(?::[0-5]?\d){2}(?:[.,]\d+)?)?$/;
const ESCAPES = new Map([...'\0\x07\b\t\n\v\f\r\x1b"\\'].map((char, at) => [char, '0abtnvfre"\\'[at]]));

function isTimestamp(text: string): boolean {
  const [, year, month, day] = TIMESTAMP.exec(text) ?? [];
  if (!year) return false;
  const date = new Date(Date.UTC(2000 + (Number(year) % 400), Number(month) - 1, Number(day)));
  return date.getUTCMonth() === Number(month) - 1;
}

const readsAsOther = (text: string): boolean =>
  readPlain(text).value !== text || BASE_60.test(text) || isTimestamp(text);

function escaped(char: string): string {
  const code = char.codePointAt(0) ?? 0;
  const digits = hex(code, code <= 0xff ? 2 : code <= 0xffff ? 4 : 8).toUpperCase();
  return `\\${ESCAPES.get(char) ?? (code <= 0xff ? 'x' : code <= 0xffff ? 'u' : 'U') + digits}`;
}

const isLetter = (char: string): boolean => /\p{L}/u.test(char);

/** Runs of digits count as numbers, and letters come after all else. */
function compareKeys(a: string, b: string, pretty: boolean): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  if (at === a.length || at === b.length) return a.length - b.length;
  const [x, y] = [a.charAt(at), b.charAt(at)];
  const byCode = x < y ? -1 : 1;
  if (isLetter(x) && isLetter(y)) return byCode;
  if (isLetter(x) || isLetter(y)) return isLetter(x) === (pretty && /\d/.test(a.charAt(at - 1))) ? -1 : 1;
  const [first = '', second = ''] = [a, b].map((key) => /^\d*/.exec(key.slice(at))?.[0]);
  const lead = (x === '0' || y === '0') && /[1-9]0*$/.test(a.slice(0, at)) ? '1' : '';
  return Number(lead + first) - Number(lead + second) || first.length - second.length || byCode;
}

class YamlWriter {
  readonly out = new TextBuilder();
  private readonly pretty: boolean;
  private readonly budget: Budget;
  private column = 0;

  constructor(pretty: boolean, budget: Budget) {
    this.pretty = pretty;
    this.budget = budget;
  }

  private put(text: string, origin?: Origin): void {
    this.out.add(text, origin);
    const newline = text.lastIndexOf('\n');
    this.column = newline < 0 ? this.column + text.length : text.length - newline - 1;
  }

  /** A block of text may have ended its own line. */
  private startLine(indent: number): void {
    this.put((this.column > 0 ? '\n' : '') + ' '.repeat(indent));
  }

  /** Breaks at the first space past the width. Between double quotes, a `\` guards a space that would lead a line. */
  private folded(text: string, indent: number, quote: string): string {
    if (this.pretty || this.column + text.length <= WIDTH) return quote + text + quote;
    let [result, column, done] = [quote, this.column + quote.length, 0];
    for (const { index } of text.matchAll(quote === '"' ? /(?<=[^ ]) (?!$)/g : /(?<=[^ ]) (?=[^ ])/g)) {
      if (column + index - done <= WIDTH) continue;
      const guard = text[index + 1] === ' ' ? '\\' : '';
      result += `${text.slice(done, index)}\n${' '.repeat(indent)}${guard}`;
      [column, done] = [indent + guard.length, index + 1];
    }
    return result + text.slice(done) + quote;
  }

  /** Keys on one line have no indent, and are never folded. */
  private string(text: string, indent?: number): string {
    if (/^[a-zA-Z][\w./-]{5,}$/.test(text)) return text;
    if (/[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]|\p{Cs}/u.test(text))
      decline('`toYaml` on text with control characters or invalid UTF-8');
    const quoted = (body: string, quote: string): string =>
      indent === undefined ? quote + body + quote : this.folded(body, indent, quote);
    if (text.includes('\n')) {
      if (!UNPRINTABLE.test(this.pretty ? text.replaceAll('\t', '') : text) && !/ (?:\n|$)/.test(text)) {
        const chomping = !text.endsWith('\n') ? '-' : text === '\n' || text.endsWith('\n\n') ? '+' : '';
        checkLength(text.split('\n').length * (indent ?? 0));
        const lines = text.replace(/^(?=[^\n])/gm, ' '.repeat(indent ?? 0));
        return `|${/^[ \n]/.test(text) ? '2' : ''}${chomping}${this.pretty && text.startsWith('\n') ? '' : '\n'}${lines}`;
      }
    } else if (!readsAsOther(text) && !UNPRINTABLE.test(text)) {
      return NOT_PLAIN.test(text) ? quoted(text.replaceAll("'", "''"), "'") : quoted(text, '');
    }
    return quoted(text.replace(/["\\]|[^ -~\xa0-\ufffd]/gu, escaped), '"');
  }

  private scalar(value: Data, indent: number): string {
    if (value.kind === 'string') return this.string(value.value, indent);
    if (value.kind !== 'float') return 'value' in value ? String(value.value) : EMPTY[value.kind];
    const isWhole = !this.pretty && Number.isInteger(value.value) && value.value > -(2 ** 63) && value.value < 2 ** 64;
    return isWhole ? plainFloat(value.value) : formatFloat(value.value);
  }

  /** Writes a value from the present column, which for a list or a map is also its indent. */
  write(given: Value, indent: number, depth: number): void {
    this.budget.descend(depth);
    if (this.pretty && given.kind === 'struct') decline(`\`toYamlPretty\` on a \`${given.type}\``);
    const value = this.data(given);
    if (!isFilled(value)) this.put(this.scalar(value, indent || 2), originOf(value));
    else if (value.kind === 'list') {
      for (const [at, item] of value.items.entries()) {
        if (at > 0) this.startLine(indent);
        this.put('-', originOf(item));
        this.put(' ');
        this.write(item, indent + 2, depth + 1);
      }
    } else {
      const entries = [...value.entries].sort(([a], [b]) => compareKeys(a, b, this.pretty));
      for (const [at, [key, { keyOrigin, value: item }]] of entries.entries()) {
        if (at > 0) this.startLine(indent);
        this.write(item, this.key(key, keyOrigin, this.data(item), indent), depth + 1);
      }
    }
  }

  private data(value: Value): Data {
    return this.pretty && (value.kind === 'list' || value.kind === 'map') ? value : asData(value);
  }

  /** Writes a key and what parts it from its value, and gives the value's indent. */
  private key(key: string, origin: Origin | undefined, value: Data, indent: number): number {
    if (key.includes('\n') || byteLength(key) > LONGEST_KEY) {
      this.put('? ');
      this.put(this.string(key, indent + 2), origin);
      this.startLine(indent);
      this.put(': ');
      return indent + 2;
    }
    this.put(this.string(key), origin);
    const inner = isFilled(value) && value.kind === 'list' && !this.pretty ? indent : indent + 2;
    this.put(isFilled(value) ? `:\n${' '.repeat(inner)}` : ': ');
    return inner;
  }
}

export function toYamlText(value: Value, pretty: boolean, budget: Budget): Str {
  const writer = new YamlWriter(pretty, budget);
  writer.write(value, 0, 0);
  const text = writer.out.build();
  return text.value.endsWith('\n') ? sliceText(text, 0, text.value.length - 1) : text;
}
