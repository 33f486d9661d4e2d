/** The parts of a cluster that run pods, each with the fields that the operator reads for it. */

import { code } from '../../../base/words.ts';
import type { Blocked } from '../../../model/problem.ts';
import { MODELS, shapeAt } from '../../../model/releases/fields/index.ts';
import { NODE_TEMPLATES } from '../../../model/releases/fields/templates.ts';
import type { Release } from '../../../model/releases/table.ts';
import { Field } from '../../../source/field.ts';
import type { Resource } from '../../../workspace/resources.ts';
import type { ClusterModel } from '../cluster/resolve.ts';
import { REFUSED } from '../listeners/checks/context.ts';
import type { ListenerType } from '../listeners/spec.ts';
import { type Pool, wholeNumber } from '../nodes/pools.ts';
import type { Role } from '../nodes/types.ts';

export { REFUSED };

export interface Container {
  /** The map with its `resources`, `logging` and `metricsConfig`. */
  readonly spec: Field;
  readonly template: Field;
}

/** What follows from an error in some part. */
export interface Effect {
  /** What it keeps from being made, besides the part itself. */
  readonly blocks: Blocked | null;
  /** What the operator does about it, as a clause. */
  readonly refusal: string;
}

export const OF_CLUSTER: Effect = { blocks: 'cluster', refusal: REFUSED };

export interface Part extends Effect {
  /** As a message names it. */
  readonly name: string;
  /** It lies in a fragment, which is not asked for what it leaves out. */
  readonly partial: boolean;
  readonly containers: readonly Container[];
  /** The entry of a `template` that is in effect. Undefined where the files do not say which that is. */
  template(key: string): Field | undefined;
}

/** A pool, the brokers of a cluster without pools, or ZooKeeper. */
export interface NodeGroup extends Part {
  /** The resource whose labels its objects get. */
  readonly owner: Resource;
  readonly roles: readonly (Role | 'zookeeper')[];
  /** Undefined where the files give no number. */
  readonly replicas: number | undefined;
  readonly replicasField: Field;
  readonly storage: Field;
  readonly resources: Field;
  readonly jvmOptions: Field;
}

/** The release has this field. Where it has not, the field checks say so, and the operator never sees it. */
export function isRead(field: Field, release: Release): boolean {
  const { root, path } = field;
  const model = root.get('kind').text === 'KafkaNodePool' ? MODELS.KafkaNodePool : MODELS.Kafka;
  const written = root.get('apiVersion').text?.split('/').at(-1);
  const version = release.apiVersions.find((served) => served === written) ?? release.apiVersions.at(-1) ?? '';
  return field.exists && shapeAt(model, path, { release, version }) !== undefined;
}

/** A map, as far as it is written: no placeholder or mistyped value stands in its place, or in that of a map above it. */
export const isOpen = (field: Field): boolean => (field.exists ? field.isMap : !field.parent || isOpen(field.parent));

export const kafkaSpec = ({ facts }: ClusterModel): Field => facts.kafka.root.get('spec', 'kafka');

export const hasListener = ({ tables }: ClusterModel, ...types: ListenerType[]): boolean =>
  tables.some(({ spec }) => spec.type !== undefined && types.includes(spec.type));

function hasInitContainer(model: ClusterModel): boolean {
  const rack = kafkaSpec(model).get('rack');
  return (rack.isMap && rack.get('type').text !== 'environment-variable') || hasListener(model, 'nodeport');
}

function nodeContainers(spec: Field, template: Part['template'], init: boolean): Container[] {
  const keys = init ? ['kafkaContainer', 'initContainer'] : ['kafkaContainer'];
  return keys.flatMap((key) => template(key) ?? []).map((one) => ({ spec, template: one }));
}

/** `model` is undefined for a pool whose Kafka is not in the files. With `inherits` off, only its own templates count. */
export function poolGroup(pool: Pool, release: Release, model?: ClusterModel, inherits = true): NodeGroup {
  const spec = pool.resource.root.get('spec');
  const shared = model && kafkaSpec(model);
  const inherited = (key: string): Field =>
    shared && !spec.get(key).exists && isRead(shared.get(key), release) ? shared.get(key) : spec.get(key);
  const own = spec.get('template');
  const template = (key: string): Field | undefined => {
    if (own.exists && !own.isMap) return undefined;
    if (own.get(key).exists || (own.exists && !release.mergesPoolTemplates)) return own.get(key);
    const ofKafka = inherits ? shared?.get('template', key) : undefined;
    return model?.facts.kafka.fragment && !ofKafka?.exists ? undefined : ofKafka;
  };
  const init = model !== undefined && pool.roles.includes('broker') && hasInitContainer(model);
  return {
    ...OF_CLUSTER,
    name: `the pool ${code(pool.name)}`,
    partial: false,
    owner: pool.resource,
    roles: pool.roles,
    replicas: pool.uncertain ? undefined : pool.replicas,
    replicasField: pool.replicasField,
    storage: spec.get('storage'),
    resources: inherited('resources'),
    jvmOptions: inherited('jvmOptions'),
    containers: nodeContainers(spec, template, init),
    template,
  };
}

/** Nodes that the Kafka itself declares, under `spec.kafka` or `spec.zookeeper`. */
function ownGroup(kafka: Resource, spec: Field): Omit<NodeGroup, 'name' | 'roles' | 'containers'> {
  return {
    ...OF_CLUSTER,
    partial: kafka.fragment,
    owner: kafka,
    replicas: wholeNumber(spec.get('replicas')),
    replicasField: spec.get('replicas'),
    storage: spec.get('storage'),
    resources: spec.get('resources'),
    jvmOptions: spec.get('jvmOptions'),
    template: (key) => spec.get('template', key),
  };
}

/** Where the pools of a cluster are not in the files, its own settings stand in for them, with no size or storage. */
function brokersOf(model: ClusterModel): NodeGroup {
  const { kafka } = model.facts;
  const spec = kafkaSpec(model);
  const group = ownGroup(kafka, spec);
  const standIn = model.poolsInUse && !kafka.fragment;
  const unwritten = new Field(kafka.doc, undefined);
  return {
    ...group,
    ...(standIn && { partial: true, replicas: undefined, storage: unwritten }),
    name: 'the brokers',
    roles: ['broker'],
    containers: nodeContainers(spec, group.template, hasInitContainer(model)),
  };
}

/** Pools that inherit alike find the same faults in the Kafka's `template`, so only so many of each sort look again. */
const HEIRS_JUDGED = 20;

function poolGroupsOf(model: ClusterModel): NodeGroup[] {
  const keys = Object.keys(NODE_TEMPLATES);
  const heirs = new Map<string, number>();
  return model.pools.map((pool) => {
    const own = pool.resource.root.get('spec', 'template');
    const sort = [...pool.roles, own.exists, ...keys.filter((key) => own.get(key).exists)].join();
    const earlier = heirs.get(sort) ?? 0;
    heirs.set(sort, earlier + 1);
    return poolGroup(pool, model.facts.release, model, earlier < HEIRS_JUDGED);
  });
}

export function nodeGroupsOf(model: ClusterModel): NodeGroup[] {
  const { kafka } = model.facts;
  const groups = model.pools.length > 0 ? poolGroupsOf(model) : [brokersOf(model)];
  const spec = kafka.root.get('spec', 'zookeeper');
  const { released } = model.cluster.kraft;
  if (!spec.isMap || (released !== 'zookeeper' && released !== 'migration')) return groups;
  const containers = [{ spec, template: spec.get('template', 'zookeeperContainer') }];
  return [...groups, { ...ownGroup(kafka, spec), name: 'ZooKeeper', roles: ['zookeeper'], containers }];
}

/** The Deployments that are made once the brokers run. */
export function componentsOf({ facts: { kafka, release } }: ClusterModel): Part[] {
  const component = (key: string, name: string, blocks: Blocked | null, ...inside: (readonly string[])[]): Part[] => {
    const spec = kafka.root.get('spec', key);
    const containers = inside
      .map(([template = '', ...path]) => ({ spec: spec.get(...path), template: spec.get('template', template) }))
      .filter((container) => container.spec.isMap);
    if (containers.length === 0) return [];
    const refusal = `so the operator does not deploy ${name}`;
    return [
      { name, partial: kafka.fragment, blocks, refusal, containers, template: (one) => spec.get('template', one) },
    ];
  };
  const operators = ['topicOperator', 'userOperator'].map((key) => [`${key}Container`, key]);
  const afterCruiseControl = release.cruiseControlFirst ? 'entity-operator' : null;
  return [
    ...component('entityOperator', 'the Entity Operator', 'entity-operator', ...operators),
    ...component('cruiseControl', 'Cruise Control', afterCruiseControl, ['cruiseControlContainer']),
    ...component('kafkaExporter', 'the Kafka Exporter', null, ['container']),
  ];
}

/** How many nodes have a role. Undefined where the files may not show them all. */
export function countOf(
  { facts }: ClusterModel,
  groups: readonly NodeGroup[],
  role: NodeGroup['roles'][number],
): number | undefined {
  const counted = groups.filter(({ roles }) => roles.includes('zookeeper') === (role === 'zookeeper'));
  const pooled = counted.some(({ owner }) => owner !== facts.kafka);
  if (counted.some(({ replicas }) => replicas === undefined) || (pooled && facts.visibility !== 'all'))
    return undefined;
  return counted.reduce((sum, { roles, replicas = 0 }) => sum + (roles.includes(role) ? replicas : 0), 0);
}
