/**
 * Reads the YAML that most manifests keep to, many times as fast as the `yaml` package: block maps and lists, scalars,
 * and brackets on one line. At anything else, and at every mistake, it gives up and leaves the document to that package.
 */
import { CST } from 'yaml';
import { LIMITS } from '../base/limits.ts';
import type { Converter } from './convert.ts';
import { Unreadable } from './diagnostics.ts';
import type { Entry, Mapping, Node, Scalar, Sequence } from './tree.ts';

// biome-ignore lint/suspicious/noControlCharactersInRegex: tabs and carriage returns are among them.
const UNUSUAL = /[\0-\t\v-\x1f\x7f\u2028\u2029\ufeff]|\n(?:---|\.\.\.)|^\.\.\./;
const SEPARATOR = /^---(?: +#.*| *)(?:\n|$)/;

const PLAIN_START = /[^-?:,[\]{}#&*!|>'"%@` \n]|-[-\w.]/y;
/** Words with spaces between, up to a comment or a key's colon. */
const PLAIN = /(?:[^ \n:]+|:(?=[^ \n])| +(?=[^ \n#:]|:[^ \n]))*/y;
const PLAIN_IN_BRACKETS = /(?:[^ \n:,[\]{}]+|:(?=[^ \n,[\]{}])| +(?=[^ \n#:,[\]{}]))*/y;
const SINGLE_QUOTED = /'[^']*(?:''[^']*)*'/y;
const DOUBLE_QUOTED = /"[^"\\]*(?:\\[\s\S][^"\\]*)*"/y;
const BLOCK_HEADER = /[|>]-?(?= *\n)/y;

const [SPACE, BREAK, HASH, DASH, COLON] = [32, 10, 35, 45, 58];

/** Well within the limits of the other reader, so that it alone decides what is past them. */
const MOST = { depth: 40, keyCharacters: 500, steps: LIMITS.tokensPerDocument / 5 };

const GIVE_UP = new Error('The document is not simple.');

function giveUp(): never {
  throw GIVE_UP;
}

const resolve = (token: CST.FlowScalar | CST.BlockScalar): string => CST.resolveAsScalar(token, true, giveUp).value;

class Reader {
  private readonly text: string;
  private readonly converter: Converter;
  private at = 0;
  /** The column of `at` after a move to the next content; -1 at the end. */
  private column = 0;
  private steps = 0;

  constructor(text: string, converter: Converter) {
    this.text = text;
    this.converter = converter;
  }

  document(): Node | null {
    if (this.text.startsWith('---')) this.at = SEPARATOR.exec(this.text)?.[0].length ?? giveUp();
    this.toContent();
    const root = this.column < 0 ? null : (this.collection(0) ?? giveUp());
    return this.column < 0 && this.steps < MOST.steps ? root : giveUp();
  }

  /** Where a pattern's match at `from` ends; -1 without one. */
  private matchEnd(pattern: RegExp, from = this.at): number {
    pattern.lastIndex = from;
    return pattern.test(this.text) ? pattern.lastIndex : -1;
  }

  private afterSpaces(from: number): number {
    let at = from;
    while (this.text.charCodeAt(at) === SPACE) at++;
    return at;
  }

  private lineEnd(from: number): number {
    const end = this.text.indexOf('\n', from);
    return end < 0 ? this.text.length : end;
  }

  private endsLine(at: number): boolean {
    return at >= this.text.length || this.text.charCodeAt(at) === BREAK;
  }

  /** The character stands at `at`, with a space or the line's end after it. */
  private isMark(code: number, at = this.at): boolean {
    return this.text.charCodeAt(at) === code && (this.text.charCodeAt(at + 1) === SPACE || this.endsLine(at + 1));
  }

  /** From the start of a line, past blank lines and comments. */
  private toContent(): void {
    for (let start = this.at; start < this.text.length; start = this.lineEnd(this.at) + 1) {
      this.steps++;
      this.at = this.afterSpaces(start);
      this.column = this.at - start;
      if (!this.endsLine(this.at) && this.text.charCodeAt(this.at) !== HASH) return;
    }
    this.at = this.text.length;
    this.column = -1;
  }

  /** Moves on to the next content, if only spaces and a comment are left on this line. */
  private leaveLine(): boolean {
    const at = this.afterSpaces(this.at);
    if (!this.endsLine(at) && (at === this.at || this.text.charCodeAt(at) !== HASH)) return false;
    this.at = this.lineEnd(at) + 1;
    this.toContent();
    return true;
  }

  private collection(depth: number): Node | undefined {
    if (depth > MOST.depth) giveUp();
    if (this.isMark(DASH)) return this.list(depth);
    const end = this.keyEnd();
    return end < 0 ? undefined : this.map(end, depth);
  }

  /** Where the scalar at `at` ends, as far as that is on its first line or within quotes; -1 if none starts there. */
  private scalarEnd(plain: RegExp): number {
    const first = this.text[this.at];
    if (first === '"' || first === "'") return this.matchEnd(first === '"' ? DOUBLE_QUOTED : SINGLE_QUOTED);
    return this.matchEnd(PLAIN_START) < 0 ? -1 : this.matchEnd(plain);
  }

  private keyEnd(): number {
    const end = this.scalarEnd(PLAIN);
    return end >= 0 && this.isMark(COLON, end) ? end : -1;
  }

  /** Further lines must be indented past `owner`. Without one, there may be none. */
  private scalar(end: number, owner?: number): Scalar {
    const start = end < 0 ? giveUp() : this.at;
    const source = this.text.slice(start, end);
    const style = source[0] === '"' ? 'double' : source[0] === "'" ? 'single' : 'plain';
    const isFolded = source.includes('\n');
    if (isFolded) {
      const isShallow = (line: string): boolean => line !== '' && line.search(/[^ ]|$/) <= (owner ?? 0);
      if (owner === undefined || source.split('\n').slice(1).some(isShallow)) giveUp();
    }
    let content = style === 'plain' ? source : source.slice(1, -1);
    if (isFolded || (style !== 'plain' && content.includes(style === 'double' ? '\\' : "'"))) {
      const type = style === 'plain' ? 'scalar' : (`${style}-quoted-scalar` as const);
      content = resolve({ type, offset: start, indent: 0, source });
    }
    this.at = end;
    this.steps++;
    return this.converter.scalarOf(style, start, end, content);
  }

  private addEntry(entries: Map<string, Entry>, key: Scalar, value: Node): void {
    const name = String(key.value);
    if (key.value === null || name === '<<' || key.end - key.start > MOST.keyCharacters || entries.has(name)) giveUp();
    entries.set(name, { key: name, keyStart: key.start, keyEnd: key.end, value });
  }

  private map(firstKeyEnd: number, depth: number): Mapping {
    const { at: start, column } = this;
    const entries = new Map<string, Entry>();
    for (let keyEnd = firstKeyEnd; ; keyEnd = this.keyEnd()) {
      const key = this.scalar(keyEnd);
      const empty = this.afterSpaces(++this.at);
      let value: Node;
      if (this.leaveLine()) {
        const isNested = this.column > column || (this.column === column && this.isMark(DASH));
        value = isNested ? this.below(depth + 1) : this.converter.scalarOf('plain', empty, empty, '');
      } else {
        this.at = empty;
        value = this.inline(column, depth + 1);
      }
      this.addEntry(entries, key, value);
      if (this.column > column) giveUp();
      if (this.column < column) return { kind: 'map', start, end: value.end, entries, flow: false };
    }
  }

  private list(depth: number): Sequence {
    const { at: start, column } = this;
    const items: Node[] = [];
    for (;;) {
      const dash = this.at++;
      let item: Node;
      if (this.leaveLine()) item = this.column > column ? this.below(depth + 1) : giveUp();
      else {
        this.at = this.afterSpaces(this.at);
        this.column += this.at - dash;
        item = this.collection(depth + 1) ?? this.inline(column, depth + 1);
      }
      items.push(item);
      this.steps++;
      if (this.column > column) giveUp();
      if (this.column < column || !this.isMark(DASH)) return { kind: 'list', start, end: item.end, items, flow: false };
    }
  }

  /** A value that starts on a line of its own. */
  private below(depth: number): Node {
    const nested = this.collection(depth);
    if (nested) return nested;
    const node = this.matchEnd(PLAIN_START) < 0 ? this.inBrackets(depth) : giveUp();
    return this.leaveLine() ? node : giveUp();
  }

  /** A value on the line of its key or dash, which stands in the column `owner`. */
  private inline(owner: number, depth: number): Node {
    const first = this.text[this.at];
    if (first === '|' || first === '>') return this.blockScalar(owner);
    let node: Node;
    if (first === '[' || first === '{') node = this.inBrackets(depth);
    else {
      const end = this.scalarEnd(PLAIN);
      node = this.scalar(end < 0 || first === '"' || first === "'" ? end : this.plainEnd(end, owner), owner);
    }
    return this.leaveLine() ? node : giveUp();
  }

  /** A plain value goes on in the lines that are indented past its owner. */
  private plainEnd(firstLineEnd: number, owner: number): number {
    let end = firstLineEnd;
    for (let at = this.afterSpaces(end); this.text.charCodeAt(at) === BREAK; ) {
      const start = at + 1;
      at = this.afterSpaces(start);
      if (this.endsLine(at)) continue;
      if (at - start <= owner || this.text.charCodeAt(at) === HASH) break;
      end = this.matchEnd(PLAIN, at);
      at = end === at ? giveUp() : this.afterSpaces(end);
    }
    return end;
  }

  private blockScalar(owner: number): Scalar {
    const start = this.at;
    const headerEnd = this.matchEnd(BLOCK_HEADER);
    const from = headerEnd < 0 ? giveUp() : this.lineEnd(headerEnd) + 1;
    const indent = this.afterSpaces(from) - from;
    if (indent <= owner || this.endsLine(from + indent)) giveUp();
    let [end, next, endsInSpaces] = [from, from, false];
    for (; next < this.text.length; next = this.lineEnd(next) + 1) {
      const content = this.afterSpaces(next);
      if (this.endsLine(content)) endsInSpaces ||= content - next > indent;
      else if (content - next < indent) break;
      else [end, endsInSpaces] = [this.lineEnd(content), false];
    }
    if (endsInSpaces) giveUp();
    const props: CST.Token[] = [
      { type: 'block-scalar-header', offset: start, indent: owner, source: this.text.slice(start, headerEnd) },
    ];
    const source = this.text.slice(from, end + 1);
    const content = resolve({ type: 'block-scalar', offset: start, indent: owner, props, source });
    this.at = next;
    this.toContent();
    this.steps++;
    return this.converter.scalarOf('block', start, start + this.text.slice(start, end).trimEnd().length, content);
  }

  /** A map, a list or a scalar, by the rules within brackets, on one line. */
  private inBrackets(depth: number): Node {
    const start = this.at;
    const isMap = this.text[start] === '{';
    if (!isMap && this.text[start] !== '[') return this.scalar(this.scalarEnd(PLAIN_IN_BRACKETS));
    if (depth > MOST.depth) giveUp();
    const close = isMap ? '}' : ']';
    const entries = new Map<string, Entry>();
    const items: Node[] = [];
    this.steps++;
    this.at = this.afterSpaces(start + 1);
    for (let isFirst = true; this.text[this.at] !== close; isFirst = false) {
      if (!isFirst) this.at = this.text[this.at] === ',' ? this.afterSpaces(this.at + 1) : giveUp();
      if (isMap) {
        const key = this.scalar(this.scalarEnd(PLAIN_IN_BRACKETS));
        this.at = this.isMark(COLON) ? this.afterSpaces(this.at + 1) : giveUp();
        this.addEntry(entries, key, this.inBrackets(depth + 1));
      } else items.push(this.inBrackets(depth + 1));
      this.at = this.afterSpaces(this.at);
    }
    const end = ++this.at;
    return isMap ? { kind: 'map', start, end, entries, flow: true } : { kind: 'list', start, end, items, flow: true };
  }
}

/** Null for an empty document. Undefined where it gives up; `converter` is then spent. */
export function readSimple(text: string, converter: Converter): Node | null | undefined {
  if (UNUSUAL.test(text)) return undefined;
  try {
    return new Reader(text, converter).document();
  } catch (error) {
    // A pattern runs out of stack on a line of millions of words.
    if (error === GIVE_UP || error instanceof Unreadable || error instanceof RangeError) return undefined;
    throw error;
  }
}
