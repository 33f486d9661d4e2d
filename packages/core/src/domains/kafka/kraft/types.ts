import type { Why } from '../../../source/span.ts';

export type DesignedMode = 'ignore-annotation' | 'zookeeper' | 'kraft';
export type ReleasedMode = 'kraft' | 'zookeeper' | 'migration' | 'refused';

export interface Kraft {
  /** `UseKRaft`, as in effect. */
  gate: boolean;
  /** `strimzi.io/kraft`, as written. */
  annotation: string | null;
  /** The design's four-row matrix. */
  designed: DesignedMode;
  /** What the release does with a new cluster. */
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
  readonly prerequisites: readonly Prerequisite[];
}
