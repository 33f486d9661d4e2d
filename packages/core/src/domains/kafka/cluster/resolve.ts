import { flatMap } from '../../../base/collections.ts';
import { formatCount, LIMITS } from '../../../base/limits.ts';
import { memoize } from '../../../base/memo.ts';
import { MAX_NODE_ID } from '../../../base/names.ts';
import { code } from '../../../base/words.ts';
import { type Resolved, refOf } from '../../../model/item.ts';
import { limitReached } from '../../../model/limit-rules.ts';
import type { Finding } from '../../../model/problem.ts';
import { buildSubject } from '../../../model/subject.ts';
import type { WorkspaceIndex } from '../../../workspace/index.ts';
import type { Operator } from '../../../workspace/operator.ts';
import type { ReleaseChoice } from '../../../workspace/release.ts';
import { annotationOf, type Resource } from '../../../workspace/resources.ts';
import type { ResolvedSettings } from '../../../workspace/settings.ts';
import { type Facts, KRAFT_ANNOTATION, type PoolVisibility } from '../kraft/facts.ts';
import { gateSourceOf, readGates } from '../kraft/gates.ts';
import { type Decision, decideKraft } from '../kraft/resolve.ts';
import { checkListeners } from '../listeners/checks/index.ts';
import { type ListenerSpec, listenerSpecs } from '../listeners/spec.ts';
import { buildTable, type Table, toListener } from '../listeners/table.ts';
import { checkPinning } from '../nodes/pin.ts';
import { listPools, type Pool } from '../nodes/pools.ts';
import { type NodePlan, planNodes } from '../nodes/resolve.ts';
import { authorizationOf } from './authorization.ts';
import { checkKafkaVersion } from './kafka-versions.ts';
import { checkMetadataVersion } from './metadata-version.ts';
import { checkIgnoredPools, findOrphanPools, poolsMayBeHidden } from './orphan-pools.ts';
import type { Cluster } from './types.ts';
import { checkWatchedNamespaces } from './watched-namespace.ts';

/** What is known of a cluster before its tables are built. */
interface Plan {
  readonly facts: Facts;
  readonly choice: ReleaseChoice;
  readonly settings: ResolvedSettings;
  readonly operator: Operator | undefined;
  readonly decision: Decision;
  readonly specs: readonly ListenerSpec[];
  readonly nodes: NodePlan;
}

/** A cluster, with the fields that its values came from. Rewrites and "what if" start here. */
export interface ClusterModel {
  readonly cluster: Cluster;
  readonly facts: Facts;
  readonly poolsInUse: boolean;
  /** The pools that it uses. */
  readonly pools: readonly Pool[];
  readonly tables: readonly Table[];
  readonly findings: readonly Finding[];
}

const planOf = memoize(
  (
    kafka: Resource,
    pools: readonly Resource[],
    visibility: PoolVisibility,
    choice: ReleaseChoice,
    settings: ResolvedSettings,
    operator: Operator | undefined,
  ): Plan => {
    const annotation = annotationOf(kafka, KRAFT_ANNOTATION).text ?? null;
    const facts = {
      kafka,
      release: choice.release,
      operator,
      gates: gateSourceOf(settings, operator),
      annotation,
      pools: listPools(pools),
      visibility,
    };
    const decision = decideKraft(facts);
    const specs = listenerSpecs(kafka);
    const named = new Set(specs.flatMap((spec) => [...spec.entries.keys()]));
    const overridden = [...named].filter((id) => id >= 0 && id <= MAX_NODE_ID).sort((a, b) => a - b);
    const nodes = planNodes(kafka, decision.poolsInUse ? facts.pools : undefined, settings, overridden);
    return { facts, choice, settings, operator, decision, specs, nodes };
  },
);

export const checkVersions = (facts: Facts, decision: Decision, assumed: boolean): Finding[] => [
  ...checkKafkaVersion(facts, assumed),
  ...(decision.needsControllers ? checkMetadataVersion(facts) : []),
];

function tooLarge({ facts: { kafka }, nodes }: Plan, fits: boolean): Finding {
  const cause =
    nodes.size > LIMITS.nodesPerCluster
      ? `has more than ${formatCount(LIMITS.nodesPerCluster)} nodes. Check its \`replicas\``
      : fits
        ? 'has ID annotations that take too long to follow. Shorten them'
        : `takes the report past ${formatCount(LIMITS.tableRows)} rows or ${formatCount(LIMITS.poolUses)} pools. Open fewer clusters at a time`;
  const largest = nodes.pools.toSorted((a, b) => b.replicas - a.replicas)[0];
  const message = `The nodes and addresses of ${code(kafka.name)} are not listed, because it ${cause}.`;
  return limitReached.at(largest?.span ?? kafka.root.get('metadata', 'name').span, message, { about: kafka.id });
}

const modelOf = memoize((plan: Plan, fits: boolean): ClusterModel => {
  const { facts, choice, settings, operator, decision, specs } = plan;
  const { kafka } = facts;
  const { release, ...why } = choice;
  const made = fits ? plan.nodes.make() : { nodes: undefined, findings: [] };
  const nodes = made.nodes ?? [];
  const brokers = nodes.filter((node) => node.roles.includes('broker'));
  const pools = decision.poolsInUse ? facts.pools : [];
  const tables = specs.map((spec) => buildTable(kafka, spec, brokers, settings.dnsDomain));
  const partial =
    !made.nodes || (pools.length > 0 && (facts.visibility === 'some' || pools.some((pool) => pool.uncertain)));
  const inputs = [kafka, ...facts.pools.map((pool) => pool.resource), ...(operator ? [operator.resource] : [])];
  return {
    cluster: {
      environment: null,
      file: kafka.doc.file,
      name: kafka.name,
      namespace: kafka.namespace,
      strimzi: release.id,
      kraft: decision.kraft,
      nodes,
      listeners: tables.map((table) => toListener(kafka, table)),
      detail: {
        subject: buildSubject('cluster', kafka.namespace, kafka.name),
        span: kafka.root.get('metadata', 'name').span,
        inputs: inputs.map(({ doc }) => refOf(doc)),
        fragment: kafka.fragment,
        release: why,
        kraft: decision.detail,
        authorization: authorizationOf(kafka),
        pools: plan.nodes.pools,
        blockedBy: [],
        entityOperatorBlockedBy: [],
      },
    },
    facts,
    poolsInUse: decision.poolsInUse,
    pools,
    tables,
    findings: [
      ...decision.findings,
      ...(decision.poolsInUse ? [] : checkIgnoredPools(facts)),
      ...checkVersions(facts, decision, choice.assumed),
      ...checkWatchedNamespaces(facts),
      ...made.findings,
      ...(made.nodes ? [] : [tooLarge(plan, fits)]),
      ...checkPinning(pools, nodes, specs.find((spec) => spec.entries.size > 0)?.configuration.get('brokers')),
      ...checkListeners(tables, { release, nodes, partial }),
    ],
  };
});

/** One for each of `index.kafkas`. */
export const clusterModels = memoize((index: WorkspaceIndex): readonly ClusterModel[] => {
  const { membership, settings } = index;
  const visibility: PoolVisibility = poolsMayBeHidden(index) ? 'some' : index.pools.length > 0 ? 'all' : 'none';
  let rowsLeft: number = LIMITS.tableRows;
  return index.kafkas.map((kafka) => {
    const pools = membership.poolsOf(kafka);
    // The pools that are open went to a namesake, such as another example or environment.
    const own = pools.length === 0 && membership.hasNamesake(kafka) ? 'none' : visibility;
    const plan = planOf(kafka, pools, own, index.releaseOf(kafka), settings, index.operatorOf(kafka));
    const rows = plan.nodes.size * (plan.specs.length + 1);
    const fits = plan.nodes.size <= LIMITS.nodesPerCluster && rows <= rowsLeft && !membership.crowded.has(kafka);
    if (fits) rowsLeft -= rows;
    return modelOf(plan, fits);
  });
});

/** The gates of an operator that has no cluster in the workspace. */
function checkLoneOperators(index: WorkspaceIndex): Finding[] {
  const { settings } = index;
  const operators = index.operators.filter((operator) => operator.role === 'cluster');
  return (operators.length > 0 ? operators : [undefined]).flatMap((operator) => {
    const release = settings.release ?? operator?.release;
    return (release && readGates(gateSourceOf(settings, operator), release).fault) ?? [];
  });
}

export function resolveClusters(index: WorkspaceIndex): Resolved<Cluster> {
  const models = clusterModels(index);
  return {
    items: models.map((model) => model.cluster),
    findings: [
      ...flatMap(models, (model) => model.findings),
      ...findOrphanPools(index),
      ...(models.length === 0 ? checkLoneOperators(index) : []),
    ],
  };
}
