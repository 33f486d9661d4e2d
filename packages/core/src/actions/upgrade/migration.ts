/** Leaving ZooKeeper. It has no fix, since each step must wait for the operator. */

import { code, listOf } from '../../base/words.ts';
import { formatFields, KRAFT_ANNOTATION, POOLS_ANNOTATION, zooKeeperOf } from '../../domains/kafka/kraft/facts.ts';
import { metadataStateOf } from '../../domains/kafka/kraft/state.ts';
import { LAST_WITH_ZOOKEEPER, RELEASES } from '../../model/releases/table.ts';
import { during, itemAt, type UpgradeContext, type UpgradeItem } from './item.ts';

function stepsLeft({ model: { facts, poolsInUse } }: UpgradeContext, underWay: boolean): string[] {
  const state = metadataStateOf(facts.kafka);
  const annotation = facts.annotation?.toLowerCase();
  const finishing = state === 'PreKRaft' || (state === 'KRaftPostMigration' && annotation === 'enabled');
  const migrating = underWay && (annotation === 'migration' || finishing);
  const formats = formatFields(facts).filter((field) => field.exists);
  const hasControllers = poolsInUse && facts.pools.some((pool) => pool.roles.includes('controller'));
  const steps = [
    !poolsInUse && facts.pools.length > 0 && 'Delete the pools that the operator ignores today.',
    !poolsInUse &&
      `Move the brokers into one node pool named \`kafka\`, with their replicas and storage, and set \`${POOLS_ANNOTATION}: enabled\`. Under another name they would be replaced.`,
    !underWay &&
      formats.length > 0 &&
      `Set ${listOf(formats.map(({ name }) => code(name)))} to the Kafka version that runs then.`,
    !migrating &&
      (hasControllers
        ? `Set \`${KRAFT_ANNOTATION}: migration\`.`
        : `Add a controller pool and \`${KRAFT_ANNOTATION}: migration\` in one change.`),
    !finishing &&
      !(migrating && state === 'KRaftPostMigration') &&
      'Wait until `status.kafkaMetadataState` is `KRaftPostMigration`. Up to here the migration can be rolled back.',
    !(finishing && annotation === 'enabled') && `Set \`${KRAFT_ANNOTATION}: enabled\`. There is no way back from that.`,
    'Wait until the state is `KRaft`.',
    'Delete `spec.zookeeper`, and `replicas` and `storage` from `spec.kafka`.',
  ];
  return steps.filter((step) => step !== false);
}

export function migrationItems(context: UpgradeContext): UpgradeItem[] {
  const { model, from, to, onZooKeeper } = context;
  if (!onZooKeeper || from.order > LAST_WITH_ZOOKEEPER.order) return [];
  const { kraft, name } = model.cluster;
  const state = metadataStateOf(model.facts.kafka);
  const underWay = kraft.released === 'migration' || (state !== undefined && state !== 'ZooKeeper');
  const on = underWay ? from : LAST_WITH_ZOOKEEPER;
  const at = RELEASES[on.order + 1];
  if (!at || at.order > to.order) return [];
  const message = underWay
    ? `${code(name)} is part of the way through its migration${state ? `, at ${code(state)}` : ''}, and must finish its migration to KRaft first.`
    : `Strimzi ${at.id} cannot run ZooKeeper, so ${code(name)} must finish its migration to KRaft first. Changing the annotation alone would not move its metadata.`;
  const { span } = zooKeeperOf(model.facts);
  return [
    itemAt(at, { code: 'migrate-to-kraft', message, span, ...during([on]), steps: stepsLeft(context, underWay) }),
  ];
}
