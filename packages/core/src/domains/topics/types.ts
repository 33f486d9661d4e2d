import type { ItemDetail } from '../../model/item.ts';
import type { Why } from '../../source/span.ts';

/** One for each KafkaTopic. */
export interface Topic {
  file: string;
  environment: string | null;
  namespace: string;
  /** The resource's name. */
  name: string;
  /** Its name in Kafka. */
  topic: string;
  /** Null: left to the broker, and not known. */
  partitions: number | null;
  replicas: number | null;
  detail: TopicDetail;
}

/** A number, and why it is that or why it is not known. */
export interface Figure extends Why {
  readonly value: number | null;
}

export interface TopicSetting extends Figure {
  /** The KafkaTopic; the Kafka's `config`; Kafka's own default; or none of these can be told. */
  readonly source: 'topic' | 'cluster' | 'default' | 'unknown';
}

/**
 * `served`: an operator in the files keeps it in Kafka. `unmanaged` and `paused`: an annotation tells the operator to
 * leave it alone. `refused`: an error stops it, its operator or its cluster. `unserved`: the files show that no operator sees it.
 * `unknown`: they show no operator for it.
 */
export type TopicState = 'served' | 'unmanaged' | 'paused' | 'refused' | 'unserved' | 'unknown';

export interface TopicDetail extends ItemDetail {
  /** Where its name in Kafka comes from. */
  readonly topicName: Why & { readonly known: boolean };
  /** The Kafka that its operator works on, as `Report.clusters` names it. Null where the files do not show one. */
  readonly cluster: { readonly file: string; readonly namespace: string; readonly name: string } | null;
  /** Its `strimzi.io/cluster` label. */
  readonly clusterLabel: string | null;
  readonly state: Why & { readonly value: TopicState };
  readonly partitions: TopicSetting;
  readonly replicas: TopicSetting;
  readonly minInsyncReplicas: TopicSetting;
  /** How many brokers can be lost, whichever they are, before writes with `acks=all` stop. */
  readonly tolerance: Figure;
  /** `spec.config`, with each value as the text that Kafka gets. */
  readonly config: Readonly<Record<string, string>>;
}
