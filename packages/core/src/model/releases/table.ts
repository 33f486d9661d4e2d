/** What each Strimzi release does. Features ask for a capability here, and never compare version strings. */
import { listOf } from '../../base/words.ts';

export interface Capabilities {
  /** The API versions that Kafka and KafkaNodePool are served at, the preferred one first. */
  readonly apiVersions: readonly string[];
  /** Further versions that only KafkaUser and KafkaTopic are served at. */
  readonly oldUserApiVersions: readonly string[];
  /** The feature gates that the operator knows, and whether each is on by default. */
  readonly gates: Readonly<Record<string, boolean>>;
  /**
   * How `strimzi.io/kraft` is read. `gated`: only `enabled` counts, and only with the gate on. `migrating`: it also
   * takes `migration`, and both are refused with the gate off. `required`: all but `enabled` is refused.
   */
  readonly kraftAnnotation: 'gated' | 'migrating' | 'required' | 'ignored';
  /** Pools are used only where `strimzi.io/node-pools` is `enabled`. */
  readonly poolsNeedAnnotation: boolean;
  /** The CRD requires `spec.zookeeper`, `spec.kafka.replicas` and `spec.kafka.storage`, even for KRaft. */
  readonly crdNeedsZooKeeper: boolean;
  /** KRaft takes `jbod` storage with more than one volume. */
  readonly kraftJbod: boolean;
  /** It has the kind KafkaMirrorMaker. */
  readonly mirrorMaker1: boolean;
  /**
   * What a mirror's `targetCluster` may be. `same-alias`: the `connectCluster`. `same-servers`: also another alias with
   * its `bootstrapServers`. `distinct`: the `connectCluster`, and no two mirrors or ends may share an alias.
   */
  readonly mirrorTarget: 'any' | 'same-alias' | 'same-servers' | 'distinct';
  /** A pool's `template` replaces the Kafka's entry by entry, and not as a whole. */
  readonly mergesPoolTemplates: boolean;
  /** The operator itself checks the `resources` of the Entity Operator, Cruise Control and the exporter. */
  readonly checksComponentResources: boolean;
  /** Cruise Control is made before the Entity Operator, so a fault in it stops that too. */
  readonly cruiseControlFirst: boolean;
  /** The Topic Operator can have Cruise Control change the replicas of a topic. */
  readonly changesTopicReplicas: boolean;
  readonly hostTemplates: boolean;
  readonly portTemplate: boolean;
  readonly tlsRouteListener: boolean;
  readonly ingressDeprecated: boolean;
  /** `STRIMZI_PKCS12_KEYSTORE_GENERATION` can keep the PKCS12 keystore out of a user's Secret. */
  readonly optionalPkcs12: boolean;
  /** The Kafka versions that its last patch release runs, oldest first. */
  readonly kafkaVersions: readonly string[];
  /** Those of them that only a later patch release added, with its patch level. */
  readonly kafkaSincePatch: Readonly<Record<string, number>>;
  /** Kafka versions of earlier releases that it does not know, and so cannot upgrade from. */
  readonly unknownKafka: readonly string[];
  /** Null where `spec.kafka.metadataVersion` does not exist. */
  readonly oldestMetadataVersion: string | null;
  /** The patch level from which the Entity Operator needs leave to watch another namespace. Null: it needs none. */
  readonly watchSwitchSincePatch: number | null;
}

export interface Release extends Capabilities {
  readonly id: string;
  /** Its place among the releases, from 0 for the oldest. */
  readonly order: number;
}

type Changed = Omit<Capabilities, 'kafkaVersions'>;

const OLDEST: Changed = {
  apiVersions: ['v1beta2'],
  oldUserApiVersions: ['v1beta1', 'v1alpha1'],
  gates: { UseKRaft: false, KafkaNodePools: false, UnidirectionalTopicOperator: false, StableConnectIdentities: true },
  kraftAnnotation: 'gated',
  poolsNeedAnnotation: true,
  crdNeedsZooKeeper: true,
  kraftJbod: false,
  mirrorMaker1: true,
  mirrorTarget: 'any',
  mergesPoolTemplates: false,
  checksComponentResources: false,
  cruiseControlFirst: false,
  changesTopicReplicas: false,
  hostTemplates: false,
  portTemplate: false,
  tlsRouteListener: false,
  ingressDeprecated: false,
  optionalPkcs12: false,
  kafkaSincePatch: {},
  unknownKafka: [],
  oldestMetadataVersion: null,
  watchSwitchSincePatch: null,
};

/** One row for each release, oldest first, with its Kafka versions and what it changed. */
const CHANGES: readonly (readonly [string, string, Partial<Changed>])[] = [
  ['0.38', '3.5.0 3.5.1 3.6.0', {}],
  [
    '0.39',
    '3.5.0 3.5.1 3.5.2 3.6.0 3.6.1',
    {
      gates: { UseKRaft: false, KafkaNodePools: true, UnidirectionalTopicOperator: true },
      oldestMetadataVersion: '3.3-IV0',
    },
  ],
  [
    '0.40',
    '3.6.0 3.6.1 3.7.0',
    {
      gates: { UseKRaft: true, KafkaNodePools: true, UnidirectionalTopicOperator: true },
      kraftAnnotation: 'migrating',
      crdNeedsZooKeeper: false,
    },
  ],
  [
    '0.41',
    '3.6.0 3.6.1 3.6.2 3.7.0',
    {
      gates: { UseKRaft: true, ContinueReconciliationOnManualRollingUpdateFailure: false },
      kraftJbod: true,
      mirrorTarget: 'same-alias',
      changesTopicReplicas: true,
    },
  ],
  ['0.42', '3.6.0 3.6.1 3.6.2 3.7.0 3.7.1', { gates: { ContinueReconciliationOnManualRollingUpdateFailure: false } }],
  ['0.43', '3.7.0 3.7.1 3.8.0', {}],
  [
    '0.44',
    '3.7.0 3.7.1 3.8.0',
    {
      gates: { ContinueReconciliationOnManualRollingUpdateFailure: true },
      hostTemplates: true,
      mirrorTarget: 'same-servers',
    },
  ],
  ['0.45', '3.8.0 3.8.1 3.9.0 3.9.1 3.9.2', { kafkaSincePatch: { '3.9.1': 1, '3.9.2': 2 } }],
  [
    '0.46',
    '3.9.0 4.0.0',
    {
      gates: { DummyFeatureGate: false },
      kraftAnnotation: 'required',
      mirrorMaker1: false,
      kafkaSincePatch: {},
      unknownKafka: ['3.9.1', '3.9.2'],
      oldestMetadataVersion: '3.3-IV3',
    },
  ],
  ['0.47', '3.9.0 3.9.1 4.0.0', { unknownKafka: ['3.9.2'] }],
  [
    '0.48',
    '4.0.0 4.1.0',
    { gates: { ServerSideApplyPhase1: false }, kraftAnnotation: 'ignored', poolsNeedAnnotation: false },
  ],
  [
    '0.49',
    '4.0.0 4.0.1 4.1.0 4.1.1',
    {
      apiVersions: ['v1', 'v1beta2'],
      mirrorTarget: 'distinct',
      mergesPoolTemplates: true,
      gates: { ServerSideApplyPhase1: false, UseConnectBuildWithBuildah: false },
    },
  ],
  ['0.50', '4.0.0 4.0.1 4.1.0 4.1.1', {}],
  [
    '0.51',
    '4.1.0 4.1.1 4.2.0',
    { gates: { ServerSideApplyPhase1: true, UseConnectBuildWithBuildah: false }, ingressDeprecated: true },
  ],
  [
    '1.0',
    '4.1.0 4.1.1 4.1.2 4.2.0',
    {
      apiVersions: ['v1'],
      oldUserApiVersions: [],
      gates: { ServerSideApplyPhase1: true, UseConnectBuildWithBuildah: true },
      portTemplate: true,
      mirrorTarget: 'same-alias',
      checksComponentResources: true,
      unknownKafka: [],
      watchSwitchSincePatch: 1,
    },
  ],
  [
    '1.1',
    '4.2.0 4.2.1 4.3.0',
    {
      gates: { ServerSideApplyPhase1: true, UseConnectBuildWithBuildah: true, UseBackgroundPodDeletion: false },
      tlsRouteListener: true,
      optionalPkcs12: true,
      cruiseControlFirst: true,
      watchSwitchSincePatch: 0,
    },
  ],
  ['1.2', '4.2.0 4.2.1 4.3.0 4.3.1', { gates: { UseConnectBuildWithBuildah: true, UseBackgroundPodDeletion: false } }],
];

function buildReleases(): Release[] {
  let capabilities = OLDEST;
  return CHANGES.map(([id, kafka, change], order) => {
    capabilities = { ...capabilities, ...change };
    return { ...capabilities, kafkaVersions: kafka.split(' '), id, order };
  });
}

/** Oldest first. */
export const RELEASES: readonly Release[] = buildReleases();

export function findRelease(id: string | undefined): Release | undefined {
  return RELEASES.find((release) => release.id === id);
}

function known(release: Release | undefined): Release {
  if (!release) throw new Error('The release table has no such release');
  return release;
}

export const firstReleaseWith = (test: (release: Release) => boolean): Release => known(RELEASES.find(test));
export const lastReleaseWith = (test: (release: Release) => boolean): Release => known(RELEASES.findLast(test));

/** Such as "0.42 to 0.44", or each of them where one between is missing. Empty for none. */
export function nameReleases(releases: readonly Release[]): string {
  const [first, last] = [releases[0], releases.at(-1)];
  if (!first || !last || first === last) return first?.id ?? '';
  const isUnbroken = RELEASES.indexOf(last) - RELEASES.indexOf(first) < releases.length;
  return isUnbroken ? `${first.id} to ${last.id}` : listOf(releases.map(({ id }) => id));
}

export const NEWEST: Release = lastReleaseWith(() => true);
export const LAST_WITH_ZOOKEEPER: Release = lastReleaseWith((release) => release.kraftAnnotation === 'migrating');
export const FIRST_WITH_V1: Release = firstReleaseWith((release) => release.apiVersions.includes('v1'));
export const LAST_WITH_V1BETA2: Release = lastReleaseWith((release) => release.apiVersions.includes('v1beta2'));

/** Ports that no listener may have, and what has them. */
export const RESERVED_PORTS: ReadonlyMap<number, string> = new Map([
  [9404, 'Strimzi’s metrics'],
  [9999, 'JMX'],
]);
