/** What the operator, and then Kubernetes, make of a Kafka and its pools once the API server has taken them. */

import { flatMap, groupBy } from '../../../base/collections.ts';
import { memoize } from '../../../base/memo.ts';
import type { Finding } from '../../../model/problem.ts';
import type { Release } from '../../../model/releases/table.ts';
import type { WorkspaceIndex } from '../../../workspace/index.ts';
import type { Operator } from '../../../workspace/operator.ts';
import type { Resource } from '../../../workspace/resources.ts';
import { type ClusterModel, clusterModels } from '../cluster/resolve.ts';
import { listPools } from '../nodes/pools.ts';
import { checkComponentConfig } from './component-config.ts';
import { checkCruiseControl } from './cruise-control.ts';
import { checkVariables } from './env.ts';
import { checkExposure } from './exposure.ts';
import {
  checkClusterMetadata,
  checkNodeMetadata,
  checkOwnLabels,
  checkPartMetadata,
  checkTrackedClaims,
} from './labels.ts';
import { checkMaintenanceWindows } from './maintenance.ts';
import { checkGeneratedNames, checkLonePoolName, checkPortNames, findSharedPoolNames } from './names.ts';
import { checkOauth } from './oauth.ts';
import {
  componentsOf,
  countOf,
  kafkaSpec,
  type NodeGroup,
  nodeGroupsOf,
  OF_CLUSTER,
  type Part,
  poolGroup,
} from './parts.ts';
import { certificateReferences, checkComplete, checkKey, type Reference, referencesOf } from './references.ts';
import { checkResources } from './resources.ts';
import { checkSettings } from './settings.ts';
import { adviseOnNodes, checkStorage, noteUnreadStorage } from './storage.ts';
import { builtInVolumes, checkVolumes } from './volumes.ts';

const checkNodes = (group: NodeGroup, release: Release, operator?: Operator, model?: ClusterModel): Finding[] => [
  ...checkStorage(group, release),
  ...checkResources(group.resources, group, release, true),
  ...checkVolumes(group, release, builtInVolumes(group)),
  ...checkVariables(group),
  ...checkPartMetadata(group),
  ...checkNodeMetadata(group, model),
  ...checkTrackedClaims(group, operator),
  ...checkComponentConfig(group),
];

const checkComponent = (part: Part, release: Release): Finding[] => [
  ...part.containers.flatMap(({ spec }) =>
    checkResources(spec.get('resources'), part, release, release.checksComponentResources),
  ),
  ...checkVolumes(part, release),
  ...checkPartMetadata(part),
  ...checkComponentConfig(part),
];

/** Pools that inherit one faulty setting of their Kafka would each report it. */
function oncePerPlace(findings: readonly Finding[]): Finding[] {
  const keyOf = ({ code, span }: Finding): string => `${code} ${span?.doc} ${span?.start} ${span?.file}`;
  return [...groupBy(findings, keyOf).values()].flatMap(([first]) => first ?? []);
}

interface Verdict {
  readonly findings: readonly Finding[];
  readonly references: readonly Reference[];
}

const verdictOf = memoize((model: ClusterModel): Verdict => {
  const { kafka, release, operator } = model.facts;
  const [groups, components] = [nodeGroupsOf(model), componentsOf(model)];
  const zookeeper = groups.filter(({ roles }) => roles.includes('zookeeper'));
  const brokers = { ...OF_CLUSTER, name: 'the brokers', partial: kafka.fragment };
  const references = [
    ...referencesOf(kafkaSpec(model), brokers, release),
    ...[...zookeeper, ...components].flatMap((part) =>
      part.containers.flatMap(({ spec }) => referencesOf(spec, part, release)),
    ),
    ...model.tables.flatMap(({ spec }) => certificateReferences(spec)),
  ];
  const findings = [
    ...oncePerPlace([
      ...flatMap(groups, (group) => checkNodes(group, release, operator, model)),
      // These are checked even where every pool has its own.
      ...checkResources(kafkaSpec(model).get('resources'), brokers, release, true),
    ]),
    ...components.flatMap((part) => checkComponent(part, release)),
    ...flatMap([kafka, ...model.pools.map((pool) => pool.resource)], (resource) => checkOwnLabels(resource, operator)),
    ...checkClusterMetadata(model),
    ...checkGeneratedNames(model, groups),
    ...checkPortNames(model, groups),
    ...flatMap(model.tables, checkExposure),
    ...checkOauth(model),
    ...checkCruiseControl(model, kafka.fragment ? undefined : countOf(model, groups, 'broker')),
    ...checkSettings(model),
    ...checkMaintenanceWindows(kafka),
    ...adviseOnNodes(model, groups),
    ...noteUnreadStorage(model, groups),
    ...flatMap(references, checkComplete),
  ];
  return { findings, references };
});

const missingKeysOf = memoize(({ references }: Verdict, stores: readonly (readonly Resource[])[]): Finding[] =>
  references.flatMap((reference, at) => checkKey(reference, stores[at] ?? [])),
);

const checkLonePool = memoize((resource: Resource, release: Release, operator: Operator | undefined): Finding[] =>
  listPools([resource]).flatMap((pool) => [
    ...checkNodes(poolGroup(pool, release), release, operator),
    ...checkOwnLabels(resource, operator),
    ...checkLonePoolName(pool),
  ]),
);

const storesOf = memoize((index: WorkspaceIndex) =>
  groupBy([...index.ofKind('ConfigMap'), ...index.ofKind('Secret')], ({ kind, id }) => `${kind}/${id}`),
);

function checkCluster(index: WorkspaceIndex, model: ClusterModel): readonly Finding[] {
  const verdict = verdictOf(model);
  const { namespace, fragment } = model.facts.kafka;
  if (verdict.references.length === 0 || fragment) return verdict.findings;
  const stores = verdict.references.map(
    ({ kind, name }) => storesOf(index).get(`${kind}/${namespace}/${name.text}`) ?? [],
  );
  return [...verdict.findings, ...missingKeysOf(verdict, stores)];
}

export function checkClusters(index: WorkspaceIndex): Finding[] {
  const models = clusterModels(index);
  // A pool that a namesake replaces is judged alone. One that its cluster ignores is not judged.
  const claimed = new Set(flatMap(models, ({ facts }) => facts.pools.map((pool) => pool.resource)));
  const lone = index.pools.filter((pool) => !claimed.has(pool));
  return [
    ...flatMap(models, (model) => checkCluster(index, model)),
    ...flatMap(lone, (pool) => checkLonePool(pool, index.releaseOf(pool).release, index.operatorOf(pool))),
    ...findSharedPoolNames(index),
  ];
}
