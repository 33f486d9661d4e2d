/**
 * A set of ASCII characters: bit N stands for code N. Label keys are ASCII, so a pattern's other
 * characters can never match, and no Unicode tables are needed.
 */
export type CharSet = bigint;

export const NONE: CharSet = 0n;
export const ALL: CharSet = (1n << 128n) - 1n;

export const not = (set: CharSet): CharSet => ALL ^ set;
export const has = (set: CharSet, code: number): boolean => ((set >> BigInt(code)) & 1n) === 1n;

export function between(first: number, last: number): CharSet {
  if (first > 127) return NONE;
  return (1n << BigInt(Math.min(last, 127) + 1)) - (1n << BigInt(first));
}

export function setOf(test: RegExp): CharSet {
  let set = NONE;
  for (let code = 0; code < 128; code++) if (test.test(String.fromCharCode(code))) set |= 1n << BigInt(code);
  return set;
}

const UPPER = between(0x41, 0x5a);
const LOWER = between(0x61, 0x7a);

export const eitherCase = (set: CharSet): CharSet => set | ((set & UPPER) << 32n) | ((set & LOWER) >> 32n);

/** Dotted I, dotless i, long s and the kelvin sign: under `(?iu)` they match an ASCII letter. */
const FOLDS_TO_ASCII = new Map([
  [0x130, 0x69],
  [0x131, 0x69],
  [0x17f, 0x73],
  [0x212a, 0x6b],
]);

export function single(code: number, flags: ReadonlySet<string>): CharSet {
  if (!flags.has('i')) return between(code, code);
  const folded = (flags.has('u') ? FOLDS_TO_ASCII.get(code) : undefined) ?? code;
  return eitherCase(between(folded, folded));
}
