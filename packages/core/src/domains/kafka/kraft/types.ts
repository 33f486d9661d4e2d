import type { Why } from '../../../source/span.ts';

export type DesignedMode = 'ignore-annotation' | 'zookeeper' | 'kraft';
export type ReleasedMode = 'kraft' | 'zookeeper' | 'migration' | 'refused';

/** The values of `status.kafkaMetadataState`, in the order of a migration. */
export type MetadataState =
  'ZooKeeper' | 'KRaftMigration' | 'KRaftDualWriting' | 'KRaftPostMigration' | 'PreKRaft' | 'KRaft';

export interface Mode {
  /** `refused` where the annotation or the state is. */
  readonly mode: ReleasedMode;
  readonly reason: string;
}

export interface Kraft {
  /** `UseKRaft`, as in effect. */
  gate: boolean;
  /** `strimzi.io/kraft`, as written. */
  annotation: string | null;
  /** The design's four-row matrix. */
  designed: DesignedMode;
  /** What the release does with it: a new cluster, unless `status` gives its state. */
  released: ReleasedMode;
}

export interface Prerequisite extends Why {
  readonly label: string;
  readonly state: 'met' | 'unmet' | 'unchecked';
}

export interface KraftDetail {
  readonly gate: Why;
  readonly annotation: Why;
  readonly released: Why;
  readonly state: MetadataState | null;
  /** The `KafkaNodePools` gate, as in effect. Null once it is retired. */
  readonly poolsGate: boolean | null;
  readonly prerequisites: readonly Prerequisite[];
}
