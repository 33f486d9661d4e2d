import { PatternFault } from './syntax.ts';

const QUOTE_OR_ESCAPE = /\\Q(.*?)(?:\\E|$)|\\.|./gsu;
const SPACE = /[ \t-\r]/;
const LINE_END = /[\n\r\u0085\u2028\u2029]/;

/** Java rewrites `\Q…\E` as escapes before it parses, so a quote may stand anywhere, even inside a count. */
function escapeQuoted(text: string): string {
  return text.replace(/[^A-Za-z0-9\u0080-\uffff]/g, '\\$&').replace(/^\d/, '\\x3$&');
}

/** Reads a pattern by code point. The empty string stands for its end. */
export class Scanner {
  /** The inline flags in force, by letter. */
  flags: ReadonlySet<string> = new Set();
  position = 0;
  readonly hasAstral: boolean;
  private readonly chars: string[] = [];
  private readonly offsets: number[] = [];

  constructor(pattern: string) {
    this.hasAstral = /[\ud800-\udfff]/.test(pattern);
    for (const piece of pattern.matchAll(QUOTE_OR_ESCAPE)) {
      for (const char of piece[1] === undefined ? piece[0] : escapeQuoted(piece[1])) {
        this.chars.push(char);
        this.offsets.push(piece.index);
      }
    }
  }

  /** A character as written, even a space under `(?x)`. */
  raw(ahead = 0): string {
    return this.chars[this.position + ahead] ?? '';
  }

  takeRaw(): string {
    return this.chars[this.position++] ?? '';
  }

  peek(): string {
    if (this.flags.has('x')) this.skipComments();
    return this.raw();
  }

  take(): string {
    this.peek();
    return this.takeRaw();
  }

  accept(char: string): boolean {
    const found = this.peek() === char;
    if (found) this.position++;
    return found;
  }

  takeWhile(allowed: RegExp, most = Number.POSITIVE_INFINITY): string {
    let text = '';
    while (text.length < most && allowed.test(this.peek())) text += this.takeRaw();
    return text;
  }

  /** The text up to the next `}`, as written, or null if there is none. */
  takeBraced(): string | null {
    this.peek();
    const start = this.position;
    this.takeWhile(/[^}]/);
    const text = this.chars.slice(start, this.position).join('');
    return this.accept('}') ? text : null;
  }

  fail(message: string, kind: PatternFault['kind'] = 'invalid'): never {
    throw new PatternFault(kind, message, this.offsets[Math.min(this.position, this.chars.length) - 1] ?? 0);
  }

  private skipComments(): void {
    for (;;) {
      while (SPACE.test(this.raw())) this.position++;
      if (this.raw() !== '#') return;
      while (!this.endsComment(this.raw())) this.position++;
    }
  }

  private endsComment(char: string): boolean {
    return char === '' || char === '\0' || (this.flags.has('d') ? char === '\n' : LINE_END.test(char));
  }
}
