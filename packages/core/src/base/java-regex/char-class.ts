import { ALL, between, type CharSet, eitherCase, NONE, not, single } from './char-set.ts';
import { codeOf, readEscape } from './escapes.ts';
import type { Scanner } from './scanner.ts';

/** Real patterns nest two or three deep. The cap keeps every recursion within a browser worker's stack. */
const MAX_NESTING = 50;

export function checkNesting(depth: number, scanner: Scanner): void {
  if (depth > MAX_NESTING) scanner.fail(`it nests more than ${MAX_NESTING} levels deep`, 'too-large');
}

function readMember(scanner: Scanner, endsRange: boolean): number | CharSet {
  const char = scanner.take();
  if (char !== '\\') return codeOf(char);
  const letter = scanner.takeRaw();
  if (letter === '') scanner.fail('Unclosed character class');
  // At either end of a range, `\v` keeps its old meaning of a vertical tab.
  if (letter === 'v' && (endsRange || scanner.raw() === '-')) return 11;
  if (endsRange && /p/i.test(letter)) scanner.fail('Illegal/unsupported escape sequence');
  return readEscape(letter, scanner);
}

function readRange(scanner: Scanner): CharSet {
  const first = readMember(scanner, false);
  if (typeof first !== 'number') return first;
  if (scanner.peek() !== '-' || /[[\]]/.test(scanner.raw(1))) return single(first, scanner.flags);
  scanner.take();
  const last = readMember(scanner, true);
  if (typeof last !== 'number' || last < first) scanner.fail('Illegal character range');
  return scanner.flags.has('i') ? eitherCase(between(first, last)) : between(first, last);
}

/** Java documents no meaning for these shapes, and its releases disagree on some. */
const oddAmpersand = (scanner: Scanner): never => scanner.fail('this use of `&` in a character class', 'unsupported');

/** Reads a class whose `[` has been taken: unions of members, intersected by `&&`. */
export function readClass(scanner: Scanner, depth: number): CharSet {
  checkNesting(depth, scanner);
  const negated = scanner.raw() === '^' && scanner.accept('^');
  let common: CharSet | null = null;
  let union = NONE;
  // One letter for each member of the current union: `c` for a nested class, `m` for the rest.
  let shape = '';
  for (;;) {
    const char = scanner.peek();
    if (char === '') scanner.fail('Unclosed character class');
    if (char === ']' && (shape || common !== null)) break;
    if (char === '&' && scanner.raw(1) === '&') {
      if (!shape || (common !== null && /^c+m/.test(shape))) oddAmpersand(scanner);
      scanner.position += 2;
      common = (common ?? ALL) & union;
      union = NONE;
      shape = '';
    } else if (char === '&' && (common !== null || (scanner.flags.has('x') && /[\s#]/.test(scanner.raw(1))))) {
      oddAmpersand(scanner);
    } else {
      union |= scanner.accept('[') ? readClass(scanner, depth + 1) : readRange(scanner);
      shape += char === '[' ? 'c' : 'm';
    }
  }
  if (!shape) oddAmpersand(scanner);
  scanner.take();
  const set = (common ?? ALL) & union;
  return negated ? not(set) : set;
}
