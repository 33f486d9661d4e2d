/** Cuts a Go template into text and the tokens of its actions. Comments and trimmed white space are dropped here. */

export type TokenKind =
  'text' | 'open' | 'close' | 'word' | 'field' | 'variable' | 'dot' | 'string' | 'char' | 'number' | 'mark' | 'end';

export interface Token {
  readonly kind: TokenKind;
  readonly text: string;
  readonly start: number;
  readonly end: number;
  /** White space stands before it. `$a.b` is a field of `$a`, and `$a .b` is two operands. */
  readonly spaced: boolean;
}

export class SyntaxFault extends Error {
  readonly start: number;
  readonly end: number;
  /** Helm takes it, but Slipway does not. */
  readonly declined: boolean;

  constructor(message: string, { start, end }: { start: number; end: number }, declined = false) {
    super(message);
    this.start = start;
    this.end = end;
    this.declined = declined;
  }
}

const isSpace = (char: string | undefined): boolean => char === ' ' || char === '\n' || char === '\t' || char === '\r';

const NAME = /[\p{L}\p{Nd}_]*/uy;
const NUMBER =
  /[-+]?(?:0[xX][\da-fA-F_]*(?:\.[\da-fA-F_]*)?(?:[pP][-+]?[\d_]*)?|0[oObB][\d_]*|[\d_]*(?:\.[\d_]*)?(?:[eE][-+]?[\d_]*)?)i?/y;

function endOf(pattern: RegExp, source: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(source) ? pattern.lastIndex : from;
}

function endOfQuoted(source: string, start: number): number {
  const quote = source[start];
  for (let at = start + 1; at < source.length; at++) {
    if (source[at] === quote) return at + 1;
    if (quote === '`') continue;
    if (source[at] === '\\') at++;
    if (source[at] === '\n') break;
  }
  throw new SyntaxFault('this quote is never closed', { start, end: start + 1 });
}

function endOfName(source: string, start: number, from: number): number {
  const end = endOf(NAME, source, from);
  const next = source[end];
  if (next === undefined || isSpace(next) || '.,|:()'.includes(next) || source.startsWith('}}', end)) return end;
  const hint = next === '-' ? '. For a key with a dash, use `index`' : '';
  throw new SyntaxFault(`\`${next}\` cannot stand in or right after a name${hint}`, { start, end: end + 1 });
}

function scan(source: string, start: number): [TokenKind, number] {
  const char = source.charAt(start);
  if (char === '"' || char === '`') return ['string', endOfQuoted(source, start)];
  if (char === "'") return ['char', endOfQuoted(source, start)];
  if (char === '$') return ['variable', endOfName(source, start, start + 1)];
  if (char === '.' && !/\d/.test(source.charAt(start + 1))) {
    const end = endOfName(source, start, start + 1);
    return [end === start + 1 ? 'dot' : 'field', end];
  }
  if ('|()=,'.includes(char)) return ['mark', start + 1];
  if (source.startsWith(':=', start)) return ['mark', start + 2];
  if ('+-.0123456789'.includes(char)) return ['number', endOf(NAME, source, endOf(NUMBER, source, start))];
  if (endOf(NAME, source, start) > start) return ['word', endOfName(source, start, start)];
  throw new SyntaxFault(`\`${char}\` cannot stand in an action`, { start, end: start + 1 });
}

/** The length of the closing braces at an offset, with their trim marker. */
const closerAt = (source: string, at: number): number =>
  source.startsWith('}}', at) ? 2 : isSpace(source[at]) && source.startsWith('-}}', at + 1) ? 4 : 0;

export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  const push = (kind: TokenKind, start: number, end: number, spaced = false): void => {
    tokens.push({ kind, text: kind === 'text' ? '' : source.slice(start, end), start, end, spaced });
  };
  let at = 0;
  while (at < source.length) {
    const open = source.indexOf('{{', at);
    const trims = open >= 0 && source[open + 2] === '-' && isSpace(source[open + 3]);
    let textEnd = open < 0 ? source.length : open;
    while (trims && textEnd > at && isSpace(source[textEnd - 1])) textEnd--;
    if (textEnd > at) push('text', at, textEnd);
    if (open < 0) break;

    const opening = { start: open, end: open + 2 };
    at = open + (trims ? 4 : 2);
    if (source.startsWith('/*', at)) {
      const end = source.indexOf('*/', at + 2);
      if (end < 0) throw new SyntaxFault('this comment is never closed', opening);
      at = end + 2;
      if (!closerAt(source, at)) throw new SyntaxFault('a comment must end right at the closing braces', opening);
    } else {
      push('open', open, at);
      for (let spaced = false; !closerAt(source, at); ) {
        if (at >= source.length) throw new SyntaxFault('this action is never closed with `}}`', opening);
        if (isSpace(source[at])) [at, spaced] = [at + 1, true];
        else {
          const [kind, end] = scan(source, at);
          push(kind, at, end, spaced);
          [at, spaced] = [end, false];
        }
      }
      push('close', at, at + closerAt(source, at));
    }
    const closer = closerAt(source, at);
    at += closer;
    while (closer === 4 && isSpace(source[at])) at++;
  }
  return tokens;
}
