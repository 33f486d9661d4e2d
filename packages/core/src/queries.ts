/**
 * Everything that can be asked of an analysis beyond its report. Each query takes the analysis and one argument,
 * and both that argument and the result are plain data, so that they can pass to and from a worker.
 */

import * as assist from './actions/assist/queries.ts';
import * as clusters from './actions/cluster-queries.ts';
import * as environments from './actions/environments/queries.ts';
import { fixAll } from './actions/fix-all.ts';
import { onboardApplication } from './actions/onboard/index.ts';
import * as pods from './actions/pods/queries.ts';
import * as recipes from './actions/recipes/index.ts';
import { redactSecrets } from './actions/redact/index.ts';
import * as labels from './actions/secrets/queries.ts';
import * as sidecars from './actions/sidecars/queries.ts';
import { convertToV1 } from './actions/upgrade/convert-to-v1.ts';
import type { ItemRef } from './model/item.ts';
import type { Reach } from './model/output.ts';
import type { RuleEntry } from './model/rule.ts';
import type { Analysis } from './report/analysis.ts';
import { RULES } from './report/catalog.ts';
import { compareWithBaseline, renderedSides } from './review/live.ts';
import { exportReview } from './review/sides.ts';

/** The reference entry of a problem code. */
function explain(_: Analysis, { code }: { code: string }): RuleEntry | null {
  const rule = RULES.find((entry) => entry.code === code);
  if (!rule) return null;
  const { at: _report, ...entry } = rule;
  return entry;
}

export const queries = {
  explain,
  // One line for each feature's queries.
  ...sidecars,
  ...pods,
  fixAll,
  ...clusters,
  ...recipes,
  convertToV1,
  onboardApplication,
  ...assist,
  ...labels,
  ...environments,
  compareWithBaseline,
  renderedSides,
  exportReview,
  redactSecrets,
};

export type Queries = typeof queries;
export type QueryName = keyof Queries;
export type QueryArgs<Name extends QueryName> = Parameters<Queries[Name]>[1];
export type QueryResult<Name extends QueryName> = ReturnType<Queries[Name]>;

/** These are about the files as they are written, and are handed all environments at once. */
const ABOUT_THE_FILES: ReadonlySet<string> = new Set<QueryName>([
  'explain',
  'declareEnvironment',
  ...(Object.keys(assist) as QueryName[]),
]);

/** So are these, and none may be left for later when they are asked. */
export const ABOUT_ALL_ENVIRONMENTS: ReadonlySet<string> = new Set<QueryName>([
  'fixAll',
  'placeFile',
  'compareWithBaseline',
  'renderedSides',
  'exportReview',
  'redactSecrets',
]);

/** What any query's argument may hold beside its own keys. */
export interface Routing {
  /** Its environment is the one that is asked. */
  readonly item?: ItemRef | null;
  /** For a query that names no item. */
  readonly environment?: string | null;
  readonly reach?: Reach;
}

export function runQuery<Name extends QueryName>(
  analysis: Analysis,
  name: Name,
  args: QueryArgs<Name>,
): QueryResult<Name> {
  const query = queries[name] as (analysis: Analysis, args: unknown) => QueryResult<Name>;
  const { item, environment, reach } = (args ?? {}) as Routing;
  const asked =
    ABOUT_THE_FILES.has(name) || ABOUT_ALL_ENVIRONMENTS.has(name)
      ? analysis
      : analysis.environment(item?.environment ?? environment ?? null, reach);
  return asked.memo.run(() => asked.toSource(query(asked, args)));
}
