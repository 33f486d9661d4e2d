import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compile, type MatchResult, quote, run } from './index.ts';

type Extent = 'whole' | 'prefix' | 'none';

function outcomeOf(source: string, text: string, maxSteps = 1_000_000): MatchResult {
  const compiled = compile(source);
  if (!compiled.ok) throw compiled.fault;
  return run(compiled.pattern, text, maxSteps);
}

function extentOf(source: string, text: string): Extent | MatchResult['kind'] {
  const outcome = outcomeOf(source, text);
  if (outcome.kind !== 'answered') return outcome.kind;
  return outcome.matches ? 'whole' : outcome.lookingAt ? 'prefix' : 'none';
}

/** Recorded from OpenJDK 17: `whole` is `matches()`, and `prefix` is only `lookingAt()`. */
const ANSWERS: [pattern: string, byText: Record<string, Extent>][] = [
  [
    '^app.kubernetes.io/(?!part-of).*',
    { 'app.kubernetes.io/name': 'whole', 'app.kubernetes.io/part-of-x': 'none', 'appXkubernetesYio/': 'whole' },
  ],
  ['', { '': 'whole', a: 'prefix' }],
  ['own', { owner: 'prefix', own: 'whole' }],
  ['o(?i)WN|ZONE', { own: 'whole', Own: 'none', zone: 'whole' }],
  ['(o(?i)WN)|ZONE', { own: 'whole', zone: 'none' }],
  ['(?x) a b | c # d', { ab: 'whole', c: 'whole', 'a b': 'none' }],
  ['(?x)[a b]{1, 2}', { ab: 'whole', ' ': 'none' }],
  ['\\Qa.b', { 'a.b': 'whole', axb: 'none' }],
  ['\\Qab\\E+', { abb: 'whole', abab: 'prefix' }],
  ['a*+a', { aa: 'none' }],
  ['(?>a|ab)c', { ac: 'whole', abc: 'none' }],
  ['(?>a*?)b', { b: 'whole', ab: 'none' }],
  ['(?:a|ab){2}+', { aa: 'whole', aba: 'none', aab: 'prefix' }],
  ['(a|ab)*c', { ababc: 'whole', abab: 'none' }],
  ['(|a)+', { aa: 'whole', '': 'whole' }],
  ['(?>(|a)+)', { a: 'prefix', '': 'whole' }],
  ['(^|a){2}', { a: 'prefix', aa: 'whole', '': 'whole' }],
  ['a{2}{3}', { aa: 'whole', aaaaaa: 'prefix' }],
  ['{2}a', { a: 'whole' }],
  ['[a-f&&[^c]]', { b: 'whole', c: 'none', g: 'none' }],
  ['[^a-f&&[^c]]', { b: 'none', c: 'whole', g: 'whole' }],
  ['[^a[b]]', { a: 'none', b: 'none', c: 'whole' }],
  ['[]a]', { ']': 'whole', a: 'whole' }],
  ['[[:digit:]]', { d: 'whole', '1': 'none' }],
  ['[\\w-.]', { '-': 'whole', '.': 'whole', '/': 'none' }],
  ['[a-[b]]', { '-': 'whole', b: 'whole' }],
  ['(?i)[Y-a]', { z: 'whole', A: 'whole', b: 'none' }],
  ['\\p{Punct}', { $: 'whole', '-': 'whole' }],
  ['(?U)\\p{Punct}', { $: 'none', '-': 'whole' }],
  ['(?i)\\P{Lower}', { A: 'none', '1': 'whole' }],
  ['\\p{IsLatin}\\pN', { a1: 'whole', '11': 'none' }],
  ['(?iu)\\u212a', { k: 'whole' }],
  ['(?i)\\u212a', { k: 'none' }],
  ['\\0141\\x62\\x{63}\\u0064\\c%', { abcde: 'whole' }],
  ['\\0401', { ' 1': 'whole' }],
  ['a\\b-\\B-', { 'a--': 'whole' }],
  ['(?m)^', { '': 'none', a: 'prefix' }],
  ['\\Ga\\Z$\\z', { a: 'whole' }],
  ['.*(?<!-id)', { 'team-id': 'prefix', team: 'whole' }],
  ['.*(?<=a.*)', { ab: 'whole', b: 'none', a: 'whole' }],
  ['.*(?<=a+b+)', { ab: 'none', aab: 'none' }],
  ['.*(?<=ab?|c)', { ab: 'whole', xc: 'whole', b: 'none' }],
  ['(.+)-\\1', { 'ab-ab': 'whole', 'ab-a': 'none' }],
  ['(?<w>a)(?i)\\k<w>', { aA: 'whole' }],
  ['(a)?b\\1', { b: 'none', aba: 'whole' }],
  ['(a)\\11', { aa1: 'whole' }],
  ['(?=(a+))\\1b', { aab: 'whole' }],
  ['(\\2b|(a))+', { aab: 'whole', ab: 'prefix' }],
  ['([ab])+\\1', { abb: 'whole', aba: 'none' }],
];

/** Recorded from OpenJDK 17: `PatternSyntaxException.getDescription()`. */
const REFUSALS: [pattern: string, message: string][] = [
  ['*.io', "Dangling meta character '*'"],
  ['a**', "Dangling meta character '*'"],
  ['(?i)+', "Dangling meta character '+'"],
  ['(a', 'Unclosed group'],
  ['a)', "Unmatched closing ')'"],
  ['[a', 'Unclosed character class'],
  ['[]', 'Unclosed character class'],
  ['[^]', 'Unclosed character class'],
  ['[z-a]', 'Illegal character range'],
  ['[a-\\d]', 'Illegal character range'],
  ['a{', 'Illegal repetition'],
  ['{a}', 'Illegal repetition'],
  ['a{,2}', 'Illegal repetition'],
  ['a{2', 'Unclosed counted closure'],
  ['a{3,2}', 'Illegal repetition range'],
  ['a{2147483648}', 'Illegal repetition range'],
  ['\\y', 'Illegal/unsupported escape sequence'],
  ['\\E', 'Illegal/unsupported escape sequence'],
  ['[\\b]', 'Illegal/unsupported escape sequence'],
  ['\\08', 'Illegal octal escape sequence'],
  ['\\xg', 'Illegal hexadecimal escape sequence'],
  ['\\x{110000}', 'Hexadecimal codepoint is too big'],
  ['\\u12', 'Illegal Unicode escape sequence'],
  ['\\p{Word}', 'Unknown character property name {Word}'],
  ['\\p{}', 'Empty character family'],
  ['\\p{L', 'Unclosed character family'],
  ['(?P<n>a)', 'Unknown inline modifier'],
  ['(?#a)', 'Unknown inline modifier'],
  ['(?<a_b>a)', "named capturing group is missing trailing '>'"],
  ['(?<1>a)', 'capturing group name does not start with a Latin letter'],
  ['(?<a>a)(?<a>b)', 'Named capturing group <a> is already defined'],
  ['\\k<a>', 'named capturing group <a> does not exist'],
  ['(?<=(a|b)+)', 'Look-behind group does not have an obvious maximum length'],
  ['(a)(?<=\\1)', 'Look-behind group does not have an obvious maximum length'],
];

describe('as in Java', () => {
  test.each(ANSWERS)('%j matches', (pattern, byText) => {
    expect(Object.fromEntries(Object.keys(byText).map((text) => [text, extentOf(pattern, text)]))).toEqual(byText);
  });

  test.each(REFUSALS)('%j does not compile', (pattern, message) => {
    expect(compile(pattern)).toMatchObject({ ok: false, fault: { kind: 'invalid', message } });
  });
});

describe('what cannot be evaluated', () => {
  test.each(['\\N{DIGIT ONE}', '\\p{IsOgham}', '\\b{g}', '(?c)a', '[a&&]', '(?:(?=(a))x|a)\\1'])(
    '%j is neither answered nor called invalid',
    (pattern) => {
      expect(compile(pattern)).toMatchObject({ ok: false, fault: { kind: 'unsupported' } });
    },
  );

  test('text outside printable ASCII gets no answer', () => {
    expect(extentOf('.*', 'é')).toBe('not-ascii');
  });
});

describe('bounded work', () => {
  test.each(['(a+)+b', '(a|a)*b', '(a*)*b', '(.*a){12}b', '(a|aa){1,200}b'])(
    '%s is answered on the longest label key',
    (pattern) => {
      expect(extentOf(pattern, 'a'.repeat(317))).toBe('none');
    },
  );

  test('a runaway pattern stops at the budget', () => {
    expect(outcomeOf('(.*)(.*)(.*)(.*)\\1\\2\\3\\4!', 'abcdefghij'.repeat(6), 50_000)).toEqual({
      kind: 'out-of-steps',
      steps: 50_000,
    });
  });

  test.each(['(', '[', '(?='])('endless nesting of %s is refused', (opening) => {
    expect(compile(opening.repeat(100_000))).toMatchObject({ ok: false, fault: { kind: 'too-large' } });
  });

  test('long texts, long patterns and huge counts need no stack', () => {
    expect(extentOf('(a|b)*', 'ab'.repeat(25_000))).toBe('whole');
    expect(extentOf('a'.repeat(50_000), 'a'.repeat(50_000))).toBe('whole');
    expect(extentOf('(a?){2000000000}', 'aaa')).toBe('whole');
  });

  test('a quoted text matches itself and nothing longer', () => {
    fc.assert(
      fc.property(fc.string(), (text) => {
        expect([extentOf(quote(text), text), extentOf(quote(text), `${text}x`)]).toEqual(['whole', 'prefix']);
      }),
      { seed: 1 },
    );
  });
});
