/** The steps of an upgrade that no rule reports: leaving ZooKeeper, and the Kafka versions to pass through. */

import { code, listOf } from '../../base/words.ts';
import { kafkaHops } from '../../domains/kafka/cluster/kafka-versions.ts';
import type { ClusterModel } from '../../domains/kafka/cluster/resolve.ts';
import { unsupportedKafka } from '../../domains/kafka/cluster/rules.ts';
import { KRAFT_ANNOTATION } from '../../domains/kafka/kraft/facts.ts';
import type { Refusal, Rewrite } from '../../model/output.ts';
import type { Severity } from '../../model/problem.ts';
import { LAST_WITH_ZOOKEEPER, type Release } from '../../model/releases/table.ts';
import type { Analysis } from '../../report/analysis.ts';
import { rewriteOf } from '../../report/transaction.ts';
import { setValue } from '../../source/edit.ts';
import type { Span } from '../../source/span.ts';

export interface UpgradeItem {
  /** The release at which it starts to matter. */
  release: string;
  code: string;
  severity: Severity;
  message: string;
  span: Span | null;
  /** How many more places have the same problem. */
  others: number;
  /** When to make the change, as a sentence. */
  when: string | null;
  fix: Rewrite | Refusal | null;
  /** What to do, where no edit can. */
  steps: string[];
}

export const during = (first: Release, last: Release): string =>
  `Do it while the operator is on ${first === last ? first.id : `${first.id} to ${last.id}`}.`;

export function migration({ facts, pools, cluster }: ClusterModel, from: Release, at: Release): UpgradeItem {
  const last = LAST_WITH_ZOOKEEPER;
  const steps = [
    from !== last && `Upgrade the operator to ${last.id}, and Kafka to the newest version that it runs.`,
    pools.length === 0 &&
      'Move the brokers into a node pool named `kafka`, with `strimzi.io/node-pools: enabled` on the Kafka.',
    cluster.kraft.annotation !== 'migration' &&
      `Add a controller pool and \`${KRAFT_ANNOTATION}: migration\` in one change.`,
    'Wait until `status.kafkaMetadataState` is `KRaftPostMigration`. Up to here the migration can be rolled back.',
    `Only then set \`${KRAFT_ANNOTATION}: enabled\`, and wait until the state is \`KRaft\`.`,
    'Delete `spec.zookeeper`, and `replicas` and `storage` from `spec.kafka`.',
  ];
  return {
    release: at.id,
    code: 'migrate-to-kraft',
    severity: 'error',
    message: `Strimzi ${at.id} cannot run ZooKeeper, so ${code(facts.kafka.name)} must finish its migration to KRaft first. Changing the annotation alone would not move its metadata.`,
    span: facts.kafka.root.get('spec', 'zookeeper').span,
    others: 0,
    when: during(last, last),
    fix: null,
    steps: steps.filter((step) => step !== false),
  };
}

/** Only the first has a fix, since the others start from its result. */
export function kafkaItems(analysis: Analysis, { facts }: ClusterModel, from: Release, to: Release): UpgradeItem[] {
  const field = facts.kafka.root.get('spec', 'kafka', 'version');
  return kafkaHops(field.text ?? '', from, to).map((hop, at): UpgradeItem => {
    const edits = at === 0 ? setValue(field, hop.to) : undefined;
    const notes = ['Once the brokers run it, raise `metadataVersion` too if you have set it.'];
    const fix = rewriteOf(analysis, edits, { title: `Set Kafka ${hop.to}`, notes });
    return {
      release: hop.at.id,
      code: unsupportedKafka.code,
      severity: 'error',
      message:
        at === 0
          ? `Strimzi ${hop.at.id} runs Kafka ${listOf(hop.at.kafkaVersions)}, and not ${code(hop.from)}. Raise \`spec.kafka.version\` to ${code(hop.to)}.`
          : `Strimzi ${hop.at.id} does not run Kafka ${hop.from} either, so raise the version again, to ${code(hop.to)}.`,
      span: field.span,
      others: 0,
      when: during(...hop.between),
      fix: fix.ok ? fix : null,
      steps: [],
    };
  });
}
