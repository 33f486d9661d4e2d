/** The kinds whose fields Slipway knows. Wherever each needs code of its own, a `Record<StrimziKind, …>` holds it. */
import type { Release } from './table.ts';

interface KindEntry {
  /** The kind that its `strimzi.io/cluster` label names, if it takes that label. */
  readonly memberOf: 'Kafka' | null;
  /** It is also served at the API versions before `v1beta2`, where a release has those. */
  readonly hasOldVersions: boolean;
}

export const KINDS = {
  Kafka: { memberOf: null, hasOldVersions: false },
  KafkaNodePool: { memberOf: 'Kafka', hasOldVersions: false },
  KafkaUser: { memberOf: 'Kafka', hasOldVersions: true },
  KafkaTopic: { memberOf: 'Kafka', hasOldVersions: true },
} as const satisfies Record<string, KindEntry>;

export type StrimziKind = keyof typeof KINDS;

export const STRIMZI_KINDS = Object.keys(KINDS) as readonly StrimziKind[];

export const STRIMZI_GROUP = 'kafka.strimzi.io';

export const isStrimziKind = (kind: string): kind is StrimziKind => Object.hasOwn(KINDS, kind);

/** The versions, without their group, at which a release serves a kind. */
export function servedVersions(release: Release, kind: StrimziKind): readonly string[] {
  return KINDS[kind].hasOldVersions ? [...release.apiVersions, ...release.oldUserApiVersions] : release.apiVersions;
}

interface ClientKindEntry {
  readonly isIn: (release: Release) => boolean;
  /** What follows its name in that of its Service. */
  readonly service: string | null;
  /** What takes its place, where it was removed. */
  readonly successor?: string;
}

const always = (): boolean => true;

/** The kinds that use a Kafka. Their versions, names and connections are checked, and their other fields are not. */
const CLIENT_ENTRIES = {
  KafkaConnect: { isIn: always, service: '-connect-api' },
  KafkaConnector: { isIn: always, service: null },
  KafkaMirrorMaker2: { isIn: always, service: '-mirrormaker2-api' },
  KafkaBridge: { isIn: always, service: '-bridge-service' },
  KafkaRebalance: { isIn: always, service: null },
  KafkaMirrorMaker: { isIn: (release) => release.mirrorMaker1, service: null, successor: 'a KafkaMirrorMaker2' },
  KafkaConnectS2I: { isIn: () => false, service: null, successor: 'a KafkaConnect with `spec.build`' },
} satisfies Record<string, ClientKindEntry>;

export type ClientKind = keyof typeof CLIENT_ENTRIES;

export const CLIENT_KINDS: Readonly<Record<ClientKind, ClientKindEntry>> = CLIENT_ENTRIES;

export const isClientKind = (kind: string): kind is ClientKind => Object.hasOwn(CLIENT_KINDS, kind);
