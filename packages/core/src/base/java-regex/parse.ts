import { checkNesting, readClass } from './char-class.ts';
import { ALL, type CharSet, NONE, single } from './char-set.ts';
import { codeOf, readEscape } from './escapes.ts';
import { reachOf } from './reach.ts';
import { Scanner } from './scanner.ts';
import { type Anchor, EMPTY, type Term, UNBOUNDED } from './syntax.ts';

const ANCHORS = new Map<string, Anchor>([
  ['A', 'start'],
  ['G', 'start'],
  ['z', 'end'],
  ['Z', 'end'],
  ['b', 'word-edge'],
  ['B', 'not-word-edge'],
]);

const oneOf = (set: CharSet): Term => ({ type: 'char', set });

class Parser {
  private readonly scanner: Scanner;
  private readonly names = new Map<string, number>();
  private captures = 0;
  private depth = 0;
  private lookingBehind = false;

  constructor(pattern: string) {
    this.scanner = new Scanner(pattern);
  }

  parse(): Term {
    const term = this.choice();
    if (this.scanner.accept(')')) this.scanner.fail("Unmatched closing ')'");
    return term;
  }

  private choice(): Term {
    const first = this.sequence();
    const items = [first];
    while (this.scanner.accept('|')) items.push(this.sequence());
    return items.length === 1 ? first : { type: 'choice', items };
  }

  private sequence(): Term {
    const items: Term[] = [];
    while (/[^|)]/.test(this.scanner.peek())) {
      const atom = this.atom();
      if (atom) items.push(this.repeated(atom));
    }
    return { type: 'sequence', items };
  }

  /** Null for a bare flag group such as `(?i)`, which cannot be repeated. */
  private atom(): Term | null {
    const { scanner } = this;
    // A count with nothing before it repeats the empty string.
    if (scanner.peek() === '{') return EMPTY;
    const char = scanner.take();
    if (char === '(') return this.group();
    if (char === '[') return oneOf(readClass(scanner, this.depth + 1));
    if (char === '\\') return this.escape();
    if (char === '.') return oneOf(ALL);
    if (char === '^') return { type: 'anchor', anchor: scanner.flags.has('m') ? 'line-start' : 'start' };
    if (char === '$') return { type: 'anchor', anchor: 'end' };
    if ('*+?'.includes(char)) scanner.fail(`Dangling meta character '${char}'`);
    return oneOf(single(codeOf(char), scanner.flags));
  }

  private repeated(body: Term): Term {
    const count = this.count();
    if (!count) return body;
    const greed = this.scanner.accept('?') ? 'lazy' : this.scanner.accept('+') ? 'possessive' : 'greedy';
    if (this.lookingBehind && count[1] === UNBOUNDED && count[2])
      this.unsupported('a count this large in a look-behind');
    return { type: 'repeat', body, min: count[0], max: count[1], greed };
  }

  private count(): [min: number, max: number, maxIsWritten?: boolean] | null {
    const { scanner } = this;
    if (scanner.accept('?')) return [0, 1];
    if (scanner.accept('*')) return [0, UNBOUNDED];
    if (scanner.accept('+')) return [1, UNBOUNDED];
    if (!scanner.accept('{')) return null;
    if (!/\d/.test(scanner.raw())) scanner.fail('Illegal repetition');
    const least = scanner.takeWhile(/\d/);
    const most = scanner.accept(',') ? scanner.takeWhile(/\d/) : least;
    const [min, max] = [Number(least), most ? Number(most) : UNBOUNDED];
    if (Math.max(min, max) > UNBOUNDED) scanner.fail('Illegal repetition range');
    if (!scanner.accept('}')) scanner.fail('Unclosed counted closure');
    if (max < min) scanner.fail('Illegal repetition range');
    return [min, max, most !== ''];
  }

  private escape(): Term {
    const { scanner } = this;
    const letter = scanner.takeRaw();
    if (letter === 'b' && scanner.peek() === '{' && scanner.raw(1) === 'g') this.unsupported('`\\b{g}`');
    const anchor = ANCHORS.get(letter);
    if (anchor) return { type: 'anchor', anchor };
    if (/[1-9k]/.test(letter)) {
      const capture = letter === 'k' ? this.namedCapture() : this.numberedCapture(Number(letter));
      return { type: 'reference', capture, ignoreCase: scanner.flags.has('i') };
    }
    if (letter === 'R' || letter === 'X') {
      if (this.lookingBehind) this.unsupported(`\`\\${letter}\` in a look-behind`);
      return oneOf(letter === 'X' ? ALL : NONE);
    }
    const value = readEscape(letter, scanner);
    return oneOf(typeof value === 'number' ? single(value, scanner.flags) : value);
  }

  /** A further digit belongs to the number only while that many groups have been opened. */
  private numberedCapture(firstDigit: number): number {
    let capture = firstDigit;
    while (/\d/.test(this.scanner.peek()) && capture * 10 + Number(this.scanner.peek()) <= this.captures) {
      capture = capture * 10 + Number(this.scanner.take());
    }
    return capture;
  }

  private namedCapture(): number {
    if (!this.scanner.accept('<')) this.scanner.fail("\\k is not followed by '<' for named capturing group");
    const name = this.name();
    return this.names.get(name) ?? this.scanner.fail(`named capturing group <${name}> does not exist`);
  }

  private name(): string {
    const name = this.scanner.takeWhile(/[A-Za-z0-9]/);
    if (!/^[A-Za-z]/.test(name)) this.scanner.fail('capturing group name does not start with a Latin letter');
    if (!this.scanner.accept('>')) this.scanner.fail("named capturing group is missing trailing '>'");
    return name;
  }

  private group(): Term | null {
    const { scanner } = this;
    const outerFlags = scanner.flags;
    checkNesting(++this.depth, scanner);
    const term = scanner.accept('?') ? this.specialGroup() : this.capturingGroup();
    this.depth--;
    if (!scanner.accept(')')) scanner.fail('Unclosed group');
    if (term) scanner.flags = outerFlags;
    return term;
  }

  private capturingGroup(): Term {
    return { type: 'group', capture: ++this.captures, body: this.choice() };
  }

  private specialGroup(): Term | null {
    const { scanner } = this;
    const kind = scanner.takeRaw();
    if (kind === '=' || kind === '!') return { type: 'ahead', negated: kind === '!', body: this.choice() };
    if (kind === '>') return { type: 'atomic', body: this.choice() };
    if (kind === '<') return /[=!]/.test(scanner.peek()) ? this.lookBehind(scanner.take() === '!') : this.namedGroup();
    if (kind === '$' || kind === '@') scanner.fail('Unknown group type');
    scanner.position--;
    this.setFlags(true);
    if (scanner.accept('-')) this.setFlags(false);
    if (scanner.peek() === ')') return null;
    if (!scanner.accept(':')) scanner.fail('Unknown inline modifier');
    return { type: 'group', capture: null, body: this.choice() };
  }

  private namedGroup(): Term {
    const name = this.name();
    if (this.names.has(name)) this.scanner.fail(`Named capturing group <${name}> is already defined`);
    this.names.set(name, this.captures + 1);
    return this.capturingGroup();
  }

  private lookBehind(negated: boolean): Term {
    const outer = this.lookingBehind;
    this.lookingBehind = true;
    const body = this.choice();
    this.lookingBehind = outer;
    const reach = reachOf(body) ?? this.scanner.fail('Look-behind group does not have an obvious maximum length');
    // Java counts backwards in another way once the rest of the pattern holds such a character.
    if (reach.max < 0 && this.scanner.hasAstral)
      this.unsupported('an endless look-behind beside characters above U+FFFF');
    if (reach.min >= UNBOUNDED) this.unsupported('a count this large in a look-behind');
    return { type: 'behind', body, negated, reach };
  }

  /** Each flag takes effect at once: after `x`, even the rest of the list may hold spaces. */
  private setFlags(on: boolean): void {
    while (/[imsduxcU]/.test(this.scanner.peek())) {
      const letter = this.scanner.take();
      if (on && letter === 'c') this.unsupported('the flag `c`');
      const flags = new Set(this.scanner.flags);
      for (const flag of letter === 'U' ? 'Uu' : letter) flags[on ? 'add' : 'delete'](flag);
      this.scanner.flags = flags;
    }
  }

  private unsupported(what: string): never {
    return this.scanner.fail(what, 'unsupported');
  }
}

/** Throws a `PatternFault`. */
export const parse = (pattern: string): Term => new Parser(pattern).parse();
