import { type Compiled, compile, type MatchResult, run } from '../../base/java-regex/index.ts';
import { formatCount, LIMITS } from '../../base/limits.ts';
import { KeyedCache } from '../../base/memo.ts';
import { code } from '../../base/words.ts';
import { hasPlaceholder } from '../../source/placeholders.ts';

/** Why a pattern gives no result. `cause` follows the words "The pattern". */
export interface PatternTrouble {
  readonly kind: 'invalid' | 'unsupported' | 'limit';
  readonly cause: string;
}

const UNANSWERED: MatchResult = { kind: 'not-ascii', steps: 0 };

/** An exclusion pattern that remembers what it made of each key. */
export class Pattern {
  readonly source: string;
  private readonly compiled: Compiled | undefined;
  private readonly outcomes = new KeyedCache<MatchResult>();

  constructor(source: string) {
    this.source = source;
    this.compiled = source.length <= LIMITS.patternCharacters ? compile(source) : undefined;
  }

  get trouble(): PatternTrouble | undefined {
    const { compiled } = this;
    if (!compiled) return { kind: 'limit', cause: `is over ${formatCount(LIMITS.patternCharacters)} characters long` };
    if (compiled.ok) return undefined;
    const { kind, message, index } = compiled.fault;
    if (kind === 'invalid') {
      return { kind, cause: `is not a Java regular expression (${message}, near character ${index + 1})` };
    }
    if (kind === 'unsupported') return { kind, cause: `uses ${message}, which Slipway does not evaluate` };
    return { kind: 'limit', cause: `is too complex to evaluate (${message})` };
  }

  outcome(key: string): MatchResult {
    const { compiled } = this;
    return this.outcomes.get(key, () =>
      compiled?.ok && !hasPlaceholder(key) ? run(compiled.pattern, key, LIMITS.regexStepsPerKey) : UNANSWERED,
    );
  }

  /** Undefined for a key that holds a placeholder, or a character that no label key may hold. */
  matches(key: string): boolean | undefined {
    const outcome = this.outcome(key);
    return outcome.kind === 'answered' ? outcome.matches : undefined;
  }

  sweep(): void {
    this.outcomes.sweep();
  }
}

/** The regex work of one analysis. Remembered matches are charged too, so the result never depends on a cache. */
export class Budget {
  private left: number = LIMITS.regexSteps;
  private readonly charged = new Set<MatchResult>();

  /** Runs a pattern on every key, and stops at the first trouble. */
  admit(pattern: Pattern, keys: Iterable<string>): PatternTrouble | undefined {
    const { trouble } = pattern;
    if (trouble) return trouble;
    for (const key of keys) {
      if (this.left <= 0) {
        const cause = `was stopped when the workspace's patterns had taken ${formatCount(LIMITS.regexSteps)} steps`;
        return { kind: 'limit', cause };
      }
      const outcome = pattern.outcome(key);
      if (!this.charged.has(outcome)) this.left -= outcome.steps;
      this.charged.add(outcome);
      if (outcome.kind === 'out-of-steps') {
        const cause = `was stopped after ${formatCount(LIMITS.regexStepsPerKey)} steps on the key ${code(key)}`;
        return { kind: 'limit', cause };
      }
    }
    return undefined;
  }
}
