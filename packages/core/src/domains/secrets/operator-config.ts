import { KeyedCache, memoize } from '../../base/memo.ts';
import { refOf } from '../../model/item.ts';
import type { Finding } from '../../model/problem.ts';
import type { ResolvedSettings } from '../../workspace/settings.ts';
import { checkPattern, checkTrouble } from './check-pattern.ts';
import { knownValue } from './env.ts';
import { PREFIX_VARIABLE } from './keys.ts';
import type { UserOperator } from './operators.ts';
import { Budget, Pattern } from './pattern.ts';
import { NO_OPERATOR, type OperatorConfig } from './secret.ts';
import type { Served } from './served.ts';

/** Shared by the analyses of one engine, for as long as the settings stay. */
const memosFor = memoize((_: ResolvedSettings) => ({
  patterns: new KeyedCache<Pattern>(),
  terms: new KeyedCache<OperatorConfig>(),
}));

const fixedTerms = memoize((operator: UserOperator) => {
  const { resource, stores, prefix, pattern, runs } = operator;
  const inputs = [resource, ...stores].map(({ doc }) => refOf(doc));
  // A prefix that only the cluster knows is shown as a placeholder.
  const known = runs
    ? { pattern: pattern?.value ?? null, prefix: prefix ? (prefix.value ?? `\${${PREFIX_VARIABLE}}`) : '' }
    : {};
  const terms = { ...NO_OPERATOR, ...known, inputs };
  return { terms, key: JSON.stringify(terms) };
});

export function filterOf(pattern: Pattern | undefined, trouble: OperatorConfig['trouble']): OperatorConfig['filter'] {
  if (trouble) return () => undefined;
  return pattern ? (key) => pattern.matches(key) : null;
}

export interface Settled {
  readonly terms: OperatorConfig;
  /** Set where the pattern has been run on all of its users' keys. */
  readonly pattern: Pattern | undefined;
  readonly findings: readonly Finding[];
}

/** Past this many Secrets in a workspace, their edits are left to the rewrite, which is worked out on demand. */
const MAX_SECRETS_IN_FIXES = 100;

/** Runs each operator's pattern, within one budget. Equal terms keep their identity from one analysis to the next. */
export function settle(all: readonly Served[], settings: ResolvedSettings): Map<UserOperator, Settled> {
  const memos = memosFor(settings);
  const budget = new Budget();
  const used = new Set<Pattern>();
  const filtered = all.filter(({ operator }) => operator.pattern);
  const offerFix = filtered.reduce((sum, { exposed }) => sum + exposed.length, 0) <= MAX_SECRETS_IN_FIXES;

  function settleOne(served: Served): Settled {
    const { operator } = served;
    const variable = operator.runs ? operator.pattern : undefined;
    const source = variable && knownValue(variable);
    const pattern = source === undefined ? undefined : memos.patterns.get(source, () => new Pattern(source));
    const fault = pattern && budget.admit(pattern, served.keys);
    const trouble = fault?.kind ?? (variable && !pattern ? 'unknown' : null);
    const fixed = fixedTerms(operator);
    const terms = memos.terms.get(trouble ? trouble + fixed.key : fixed.key, () => ({
      ...fixed.terms,
      trouble,
      filter: filterOf(pattern, trouble),
    }));
    if (!variable || !pattern) return { terms, pattern, findings: [] };
    used.add(pattern);
    if (!fault) return { terms, pattern, findings: checkPattern(served, pattern, offerFix) };
    return { terms, pattern: undefined, findings: [checkTrouble(operator, variable.field, pattern.source, fault)] };
  }

  const settled = new Map(all.map((served) => [served.operator, settleOne(served)]));
  for (const memo of [memos.patterns, memos.terms, ...used]) memo.sweep();
  return settled;
}
