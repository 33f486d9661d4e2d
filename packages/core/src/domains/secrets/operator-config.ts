import { KeyedCache, memoize } from '../../base/memo.ts';
import { refOf } from '../../model/item.ts';
import type { Finding } from '../../model/problem.ts';
import { knownValue } from '../../workspace/env.ts';
import type { ResolvedSettings } from '../../workspace/settings.ts';
import { checkPattern, checkTrouble } from './check-pattern.ts';
import { PREFIX_VARIABLE } from './keys.ts';
import type { UserOperator } from './operators.ts';
import { Budget, Pattern } from './pattern.ts';
import { NO_OPERATOR, type OperatorConfig } from './secret.ts';
import type { Served } from './served.ts';

/** Shared by the analyses of one engine, for as long as the settings stay. */
const memosFor = memoize((_: ResolvedSettings) => ({
  patterns: new KeyedCache<Pattern>(),
  config: new KeyedCache<OperatorConfig>(),
}));

const staticConfig = memoize((operator: UserOperator) => {
  const { resource, stores, prefix, pattern, runs } = operator;
  const inputs = [resource, ...stores].map(({ doc }) => refOf(doc));
  // A prefix that only the cluster knows is shown as a placeholder.
  const known = runs
    ? { pattern: pattern?.value ?? null, prefix: prefix ? (prefix.value ?? `\${${PREFIX_VARIABLE}}`) : '' }
    : {};
  const config = { ...NO_OPERATOR, ...known, runs, inputs };
  return { config, key: JSON.stringify(config) };
});

export function filterOf(pattern: Pattern | undefined, trouble: OperatorConfig['trouble']): OperatorConfig['filter'] {
  if (trouble) return () => undefined;
  return pattern ? (key) => pattern.matches(key) : null;
}

export interface EvaluatedOperator {
  readonly config: OperatorConfig;
  /** Set where the pattern has been run on all of its users' keys. */
  readonly pattern: Pattern | undefined;
  readonly findings: readonly Finding[];
}

/** Past this many Secrets in a workspace, their edits are left to the rewrite, which is worked out on demand. */
const MAX_SECRETS_IN_FIXES = 100;

/** Runs all patterns within one budget. An unchanged config stays the same object, so its Secrets stay cached. */
export function evaluateOperators(
  all: readonly Served[],
  settings: ResolvedSettings,
): Map<UserOperator, EvaluatedOperator> {
  const memos = memosFor(settings);
  const budget = new Budget();
  const used = new Set<Pattern>();
  const filtered = all.filter(({ operator }) => operator.pattern);
  const offerFix = filtered.reduce((sum, { exposed }) => sum + exposed.length, 0) <= MAX_SECRETS_IN_FIXES;

  function evaluate(served: Served): EvaluatedOperator {
    const { operator } = served;
    const variable = operator.runs ? operator.pattern : undefined;
    const source = variable && knownValue(variable);
    const pattern = source === undefined ? undefined : memos.patterns.get(source, () => new Pattern(source));
    const fault = pattern && budget.admit(pattern, served.keys);
    const trouble = fault?.kind ?? (variable && !pattern ? 'unknown' : null);
    const fixed = staticConfig(operator);
    const config = memos.config.get(trouble ? trouble + fixed.key : fixed.key, () => ({
      ...fixed.config,
      trouble,
      filter: filterOf(pattern, trouble),
    }));
    if (!variable || !pattern) return { config, pattern, findings: [] };
    used.add(pattern);
    if (!fault) return { config, pattern, findings: checkPattern(served, pattern, offerFix) };
    return { config, pattern: undefined, findings: [checkTrouble(operator, variable.field, pattern.source, fault)] };
  }

  const evaluated = new Map(all.map((served) => [served.operator, evaluate(served)]));
  for (const memo of [memos.patterns, memos.config, ...used]) memo.sweep();
  return evaluated;
}
