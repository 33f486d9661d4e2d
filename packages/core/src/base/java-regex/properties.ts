import { ALL, type CharSet, eitherCase, NONE, not, setOf } from './char-set.ts';
import type { Scanner } from './scanner.ts';

type Table = ReadonlyMap<string, RegExp>;

/** Each row lists names, and the ASCII characters that have that property. */
function table(rows: readonly (readonly [names: string, members: RegExp])[]): Table {
  return new Map(rows.flatMap(([names, members]) => names.split(' ').map((name) => [name, members] as const)));
}

const ANYTHING = /./s;
const NOTHING = /(?!)/;
const LETTER = /[A-Za-z]/;

const CATEGORIES =
  'L Lu Ll Lt Lm Lo LC M Mn Me Mc N Nd Nl No Z Zs Zl Zp C Cc Cf Co Cs Cn P Pd Ps Pe Pc Po Pi Pf S Sm Sc Sk So';

/** Names that are written bare, in exactly this case. */
const NAMED = table([
  ...CATEGORIES.split(' ').map((name) => [name, new RegExp(`\\p{${name}}`, 'u')] as const),
  ['all ASCII L1 javaDefined', ANYTHING],
  ['Alpha javaAlphabetic javaLetter javaUnicodeIdentifierStart', LETTER],
  ['Alnum LD javaLetterOrDigit', /[A-Za-z0-9]/],
  ['Lower javaLowerCase', /[a-z]/],
  ['Upper javaUpperCase', /[A-Z]/],
  ['Digit javaDigit', /\d/],
  ['XDigit', /[0-9A-Fa-f]/],
  ['Blank Space javaSpaceChar javaWhitespace', / /],
  ['Graph', /[!-~]/],
  ['Print', /[ -~]/],
  ['Punct', /[!-/:-@[-`{-~]/],
  ['javaJavaIdentifierStart', /[A-Za-z_$]/],
  ['javaJavaIdentifierPart', /[\w$]/],
  ['javaUnicodeIdentifierPart', /\w/],
  ['javaMirrored', /[()<>[\]{}]/],
  ['Cntrl javaISOControl javaIdentifierIgnorable javaIdeographic javaTitleCase', NOTHING],
]);

/** The POSIX names with their Unicode meaning: after `Is`, or under `(?U)`. */
const POSIX = table([
  ['ALPHA', LETTER],
  ['ALNUM', /[A-Za-z0-9]/],
  ['LOWER', /[a-z]/],
  ['UPPER', /[A-Z]/],
  ['DIGIT', /\d/],
  ['XDIGIT', /[0-9A-Fa-f]/],
  ['BLANK SPACE', / /],
  ['GRAPH', /[!-~]/],
  ['PRINT', /[ -~]/],
  ['PUNCT', /\p{P}/u],
  ['CNTRL', NOTHING],
]);

const BINARY = table([
  ['ASSIGNED', ANYTHING],
  ['ALPHABETIC LETTER', LETTER],
  ['LOWERCASE', /[a-z]/],
  ['UPPERCASE', /[A-Z]/],
  ['HEXDIGIT HEX_DIGIT', /[0-9A-Fa-f]/],
  ['PUNCTUATION', /\p{P}/u],
  ['WHITESPACE WHITE_SPACE', / /],
  ['WORD', /\w/],
  ['CONTROL IDEOGRAPHIC TITLECASE JOINCONTROL JOIN_CONTROL NONCHARACTERCODEPOINT NONCHARACTER_CODE_POINT', NOTHING],
]);

/** Which other scripts and blocks exist depends on the Java release, so those are not evaluated. */
const SCRIPTS = table([
  ['LATIN LATN', LETTER],
  ['COMMON ZYYY', /[^A-Za-z]/],
  ['ARABIC CYRILLIC DEVANAGARI GREEK HAN HANGUL HEBREW HIRAGANA KATAKANA THAI', NOTHING],
]);

const isBasicLatin = (name: string): boolean => /^basic[ _]?latin$/i.test(name);

function lookUp(names: Table, name: string, scanner: Scanner): CharSet | null {
  const members = names.get(name);
  if (!members) return null;
  if (!scanner.flags.has('i')) return setOf(members);
  // When case is ignored, each of the three cases stands for all of them.
  return eitherCase(setOf(/^(Lt|javaTitleCase|TITLECASE)$/.test(name) ? LETTER : members));
}

function script(name: string, scanner: Scanner): CharSet {
  return (
    lookUp(SCRIPTS, name.toUpperCase(), scanner) ??
    scanner.fail(`the Unicode script or property \`${name}\``, 'unsupported')
  );
}

function block(name: string, scanner: Scanner): CharSet {
  if (isBasicLatin(name)) return ALL;
  return /^(greek|cyrillic|arabic|hebrew)$/i.test(name)
    ? NONE
    : scanner.fail(`the Unicode block \`${name}\``, 'unsupported');
}

function keyed(key: string, value: string, scanner: Scanner): CharSet {
  if (key === 'sc' || key === 'script') return script(value, scanner);
  if (key === 'blk' || key === 'block') return block(value, scanner);
  const category = key === 'gc' || key === 'general_category' ? lookUp(NAMED, value, scanner) : null;
  return category ?? scanner.fail(`Unknown Unicode property {name=<${key}>, value=<${value}>}`);
}

function property(name: string, scanner: Scanner): CharSet {
  const equals = name.indexOf('=');
  if (equals >= 0) return keyed(name.slice(0, equals).toLowerCase(), name.slice(equals + 1), scanner);
  const rest = name.slice(2);
  if (name.startsWith('In')) return block(rest, scanner);
  if (name.startsWith('Is')) {
    const upper = rest.toUpperCase();
    return (
      lookUp(BINARY, upper, scanner) ??
      lookUp(POSIX, upper, scanner) ??
      lookUp(NAMED, rest, scanner) ??
      script(rest, scanner)
    );
  }
  const posix = scanner.flags.has('U') ? lookUp(POSIX, name.toUpperCase(), scanner) : null;
  return posix ?? lookUp(NAMED, name, scanner) ?? scanner.fail(`Unknown character property name {${name}}`);
}

/** Reads what follows `\p` or `\P`. */
export function readProperty(scanner: Scanner, negated: boolean): CharSet {
  const start = scanner.position;
  const braced = scanner.accept('{');
  if (!braced && scanner.position !== start) scanner.fail('a space or comment after `\\p`', 'unsupported');
  const name = braced ? scanner.takeBraced() : scanner.take();
  if (name === null) scanner.fail('Unclosed character family');
  if (braced && name === '') scanner.fail('Empty character family');
  const set = property(name, scanner);
  return negated ? not(set) : set;
}
