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
