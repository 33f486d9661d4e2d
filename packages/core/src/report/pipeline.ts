import { flatMap } from '../base/collections.ts';
import { formatCount, LIMITS } from '../base/limits.ts';
import { code } from '../base/words.ts';
import { resolveUsers } from '../domains/access/index.ts';
import { clientKindOf } from '../domains/clients/resources.ts';
import { resolveSidecars } from '../domains/injector/configs/index.ts';
import { decidingSpans, resolvePods } from '../domains/injector/pods/index.ts';
import { checkClusters } from '../domains/kafka/checks/index.ts';
import { checkSchema } from '../domains/schema/index.ts';
import { spanOf } from '../domains/syntax/diagnostics.ts';
import { checkSyntax } from '../domains/syntax/index.ts';
import { distinguishNamesakes, type Resolved } from '../model/item.ts';
import { internalFault, limitReached } from '../model/limit-rules.ts';
import type { Finding, Problem } from '../model/problem.ts';
import { bySeverity } from '../model/severity.ts';
import type { WorkspaceIndex } from '../workspace/index.ts';
import { listPlaceholders } from '../workspace/placeholders.ts';
import { resolveBlockedClusters, resolveBlockedSecrets } from './blockers.ts';
import { deployedFrom, plainResources } from './deployed.ts';
import { collectProblems, type LowerFix } from './problems.ts';
import { type ItemOf, mapSections, SECTION_TITLES, type Section, type Sections } from './sections.ts';
import type { Report, ReportDetail } from './types.ts';
import { listUnread, listUnusedSupport } from './unread.ts';

export function faultIn(part: string, error: unknown): Finding {
  const message = `Slipway failed while working out ${part}, so that is missing from the report: ${code(String(error))}. Your files are untouched.`;
  return internalFault.at(null, message, { about: part });
}

function describe(index: WorkspaceIndex, { sidecars, pods }: Pick<Report, 'sidecars' | 'pods'>): ReportDetail {
  const counts = {
    checked: new Map<string, number>(),
    partly: new Map<string, number>(),
    unchecked: new Map<string, number>(),
  };
  for (const resource of index.resources) {
    const { kind, strimziKind } = resource;
    const count = strimziKind ? counts.checked : clientKindOf(resource) ? counts.partly : counts.unchecked;
    if (kind !== '') count.set(kind, (count.get(kind) ?? 0) + 1);
  }
  const { release, ...why } = index.release;
  return {
    layout: index.layout,
    broken: flatMap(index.docs, (doc) => (doc.fatal ? [spanOf(doc, doc.fatal)] : undefined)),
    unread: listUnread(index),
    unusedSupport: listUnusedSupport(index),
    environments: [],
    pending: [],
    deployed: deployedFrom(index.files, plainResources(index)),
    release: { id: release.id, ...why },
    placeholders: listPlaceholders(index, () => decidingSpans(sidecars, pods)),
    checked: Object.fromEntries(counts.checked),
    partlyChecked: Object.fromEntries(counts.partly),
    unchecked: Object.fromEntries(counts.unchecked),
  };
}

/** Past the limit, errors are kept before warnings, and warnings before notes. */
export function capped<Item extends Finding | Problem>(
  items: readonly Item[],
  toItems: (limit: Finding) => Item[],
): Item[] {
  const message = `There are more than ${formatCount(LIMITS.problems)} problems, so the rest are not listed. Fix these first, or open fewer files.`;
  return [...toItems(limitReached.at(null, message)), ...bySeverity(items).slice(0, LIMITS.problems)];
}

type Resolver<Item> = (index: WorkspaceIndex, earlier: Sections, found: readonly Finding[]) => Resolved<Item>;

type Check = (index: WorkspaceIndex) => readonly Finding[];

/** The domains that a first preview of a Kafka, its pools and users can do without. `quick.ts` says when. */
export interface FurtherStages {
  readonly checkBrokerConfig: Check;
  readonly checkClients: Check;
  readonly checkInstall: Check;
  readonly checkRoutes: Check;
  readonly resolveTopics: Resolver<ItemOf<'topics'>>;
}

const resolversWith = (further: FurtherStages): { [Name in Section]: Resolver<ItemOf<Name>> } => ({
  clusters: (index, _, found) => resolveBlockedClusters(index, found),
  secrets: (index, { clusters }, found) => resolveBlockedSecrets(index, clusters, found),
  sidecars: resolveSidecars,
  pods: (index, { sidecars }) => resolvePods(index, sidecars),
  topics: further.resolveTopics,
  users: resolveUsers,
});

/** Rules that add no section, by what they are about. */
const checksWith = (further: FurtherStages): Readonly<Record<string, Check>> => ({
  'the syntax': checkSyntax,
  'the fields': checkSchema,
  'Connect and the other clients': further.checkClients,
  'the operator’s install': further.checkInstall,
  'the operator’s checks': checkClusters,
  'the brokers’ settings': further.checkBrokerConfig,
  'the routes': further.checkRoutes,
});

/** Runs every domain. A fault in one costs only its own part of the report. */
export function runPipeline(
  further: FurtherStages,
  index: WorkspaceIndex,
  earlier: readonly Finding[],
  lowerFix?: LowerFix,
): Report {
  let findings = [...earlier, ...index.settings.findings];
  function guarded<Item>(part: string, run: () => Resolved<Item>): Item[] {
    try {
      const resolved = run();
      findings = findings.concat(resolved.findings);
      return resolved.items;
    } catch (error) {
      findings.push(faultIn(part, error));
      return [];
    }
  }
  for (const [part, check] of Object.entries(checksWith(further)))
    guarded(part, () => ({ items: [], findings: check(index) }));
  const resolvers = resolversWith(further);
  const done = mapSections(() => []);
  const sections = mapSections((name) => {
    const items = guarded(SECTION_TITLES[name], () => resolvers[name](index, done, findings));
    Object.assign(done, { [name]: items });
    return distinguishNamesakes(items);
  });

  const listed = findings.length > LIMITS.problems ? capped(findings, (limit) => [limit]) : findings;
  const problems = collectProblems(listed, index.files, index.layout, lowerFix);
  const complete = !problems.some(({ area }) => area === 'limit' || area === 'internal');
  return { reportVersion: 1, complete, ...sections, problems, detail: describe(index, sections) };
}
