/**
 * Everything that can be asked of an analysis beyond its report. Each query takes the analysis and one argument,
 * and both that argument and the result are plain data, so that they can pass to and from a worker.
 */

import * as assist from './actions/assist/queries.ts';
import { declareEnvironment } from './actions/environments/declare.ts';
import { placeFile } from './actions/environments/place.ts';
import { renderedSource, renderedText } from './actions/environments/rendered.ts';
import { fixAll } from './actions/fix-all.ts';
import { addListener } from './actions/listeners/add.ts';
import { collapseBrokers } from './actions/listeners/collapse.ts';
import { expandTemplates } from './actions/listeners/expand.ts';
import { onboardApplication } from './actions/onboard/index.ts';
import { explainInjection } from './actions/pods/explain.ts';
import { generatePods } from './actions/pods/generate.ts';
import { requestSidecar } from './actions/pods/request-sidecar.ts';
import { listenerGuide } from './actions/recipes/guide.ts';
import { nginxTcp } from './actions/recipes/nginx.ts';
import { listenerPath } from './actions/recipes/path/draw.ts';
import { tcpRoutes, tlsRoutes } from './actions/recipes/routes.ts';
import { redactSecrets } from './actions/redact/index.ts';
import { sampleSecret, secretContext, tryPattern } from './actions/secrets/context.ts';
import { generateSecrets } from './actions/secrets/generate.ts';
import { buildPattern, labelChoices } from './actions/secrets/pattern-builder.ts';
import { setPattern, stopPruning } from './actions/secrets/rewrites.ts';
import { annotateSidecar } from './actions/sidecars/annotate.ts';
import { generateSidecarConfigMap } from './actions/sidecars/generate.ts';
import { overrideSidecarItem } from './actions/sidecars/override.ts';
import { pointLatestAt, startSidecarVersion } from './actions/sidecars/versions.ts';
import { convertToV1 } from './actions/upgrade/convert-to-v1.ts';
import { planUpgrade } from './actions/upgrade/plan.ts';
import { tryKraft } from './actions/whatif/kraft.ts';
import { pinNodeIds } from './actions/whatif/pin.ts';
import { tryScale } from './actions/whatif/scale.ts';
import type { ItemRef } from './model/item.ts';
import type { Reach } from './model/output.ts';
import type { RuleEntry } from './model/rule.ts';
import type { Analysis } from './report/analysis.ts';
import { RULES } from './report/catalog.ts';
import { alteredByBlanks, linkFiles } from './review/link-files.ts';
import { compareWithBaseline, renderedSides } from './review/live.ts';
import { sideBySide } from './review/side-by-side/index.ts';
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
  annotateSidecar,
  generateSidecarConfigMap,
  overrideSidecarItem,
  pointLatestAt,
  startSidecarVersion,
  explainInjection,
  generatePods,
  requestSidecar,
  fixAll,
  addListener,
  collapseBrokers,
  expandTemplates,
  planUpgrade,
  tryKraft,
  pinNodeIds,
  tryScale,
  listenerGuide,
  nginxTcp,
  listenerPath,
  tcpRoutes,
  tlsRoutes,
  convertToV1,
  onboardApplication,
  ...assist,
  sampleSecret,
  secretContext,
  tryPattern,
  generateSecrets,
  buildPattern,
  labelChoices,
  setPattern,
  stopPruning,
  declareEnvironment,
  placeFile,
  renderedSource,
  renderedText,
  compareWithBaseline,
  renderedSides,
  exportReview,
  sideBySide,
  redactSecrets,
  linkFiles,
  alteredByBlanks,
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
  'sideBySide',
  'redactSecrets',
  'linkFiles',
  'alteredByBlanks',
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
