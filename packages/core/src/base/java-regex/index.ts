import { Matcher, OutOfSteps } from './match.ts';
import { parse } from './parse.ts';
import { referencedCaptures } from './references.ts';
import { PatternFault, type Term } from './syntax.ts';

export type { PatternFault };

export interface JavaPattern {
  readonly root: Term;
  readonly referenced: ReadonlySet<number>;
}

export type Compiled =
  { readonly ok: true; readonly pattern: JavaPattern } | { readonly ok: false; readonly fault: PatternFault };

export type MatchResult =
  | {
      readonly kind: 'answered';
      /** Java's `Matcher.matches()`: the pattern matches the whole text. */
      readonly matches: boolean;
      /** Java's `Matcher.lookingAt()`: it matches a prefix, perhaps an empty one. */
      readonly lookingAt: boolean;
      /** The length of the longest prefix that it matches, or -1. */
      readonly longestPrefix: number;
      readonly steps: number;
    }
  | { readonly kind: 'out-of-steps' | 'not-ascii'; readonly steps: number };

/** As `java.util.regex.Pattern.compile`, with no flags. */
export function compile(source: string): Compiled {
  try {
    const root = parse(source);
    return { ok: true, pattern: { root, referenced: referencedCaptures(root) } };
  } catch (error) {
    if (error instanceof PatternFault) return { ok: false, fault: error };
    throw error;
  }
}

/** Matches printable ASCII text, which every valid label key is. The step count is the same on every machine. */
export function run({ root, referenced }: JavaPattern, text: string, maxSteps: number): MatchResult {
  if (/[^ -~]/.test(text)) return { kind: 'not-ascii', steps: 0 };
  const matcher = new Matcher(text, referenced, maxSteps);
  try {
    const longestPrefix = matcher.prefixes(root).reduce((longest, length) => Math.max(longest, length), -1);
    const matches = longestPrefix === text.length;
    return { kind: 'answered', matches, lookingAt: longestPrefix >= 0, longestPrefix, steps: matcher.steps };
  } catch (error) {
    if (error instanceof OutOfSteps) return { kind: 'out-of-steps', steps: maxSteps };
    throw error;
  }
}

/** A pattern that matches exactly this text. */
export const quote = (text: string): string => text.replace(/[\\^$.|?*+()[\]{}]/g, '\\$&');
