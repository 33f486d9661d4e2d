/** What each mode needs of the Kafka and its pools. */

import { code, listOf } from '../../../base/words.ts';
import { compareMinors, minorOf } from '../../../model/releases/kafka.ts';
import { servedVersions } from '../../../model/releases/kinds.ts';
import { LAST_WITH_ZOOKEEPER } from '../../../model/releases/table.ts';
import { safeFix, suggestion } from '../../../model/rule.ts';
import { remove, setValue } from '../../../source/edit.ts';
import type { Field } from '../../../source/field.ts';
import { annotationOf } from '../../../workspace/resources.ts';
import type { Checklist } from './checklist.ts';
import {
  type Facts,
  findMultiVolumeStorage,
  formatFields,
  KRAFT_ANNOTATION,
  POOLS_ANNOTATION,
  zooKeeperFields,
  zooKeeperOf,
} from './facts.ts';
import { type Gates, turnOn } from './gates.ts';
import { missingAnnotation } from './mode.ts';
import * as rules from './rules.ts';
import { KEEP_BROKERS, MIGRATE_FIRST, mayRunOnZooKeeper, metadataStateOf, poolsReplaceBrokers } from './state.ts';

const pathsOf = (fields: readonly Field[]): string => listOf(fields.map((field) => code(field.path.join('.'))));

/** What the API server turns away. The field checks report these, so they are only listed here. */
export function checkApi(facts: Facts, poolsInUse: boolean, list: Checklist): void {
  const { kafka, release } = facts;
  if (kafka.fragment) return;
  const label = 'The API server takes the resources';
  const served = servedVersions(release, 'Kafka');
  const unserved = [kafka, ...(poolsInUse ? facts.pools.map((pool) => pool.resource) : [])].find(
    ({ version, root }) => !served.includes(version) && !root.get('apiVersion').unknown,
  );
  const present = zooKeeperFields(facts).filter((field) => field.exists);
  const absent = zooKeeperFields(facts).filter((field) => !field.exists);
  if (unserved) {
    const reason = `Strimzi ${release.id} serves ${listOf(served.map(code))}, and the ${unserved.kind} ${code(unserved.name)} is ${code(unserved.version)}.`;
    list.unmet(label, reason, unserved.root.get('apiVersion'));
  } else if (release.crdNeedsZooKeeper && absent.length > 0) {
    list.unmet(label, `The CRD of Strimzi ${release.id} requires ${pathsOf(absent)}, even for KRaft.`, absent[0]);
  } else if (kafka.version === 'v1' && present.length > 0) {
    list.unmet(label, `\`v1\` has no ${pathsOf(present)}.`, present[0]);
  } else {
    list.met(label, `Strimzi ${release.id} serves ${code(kafka.version)}.`, kafka.root.get('apiVersion'));
  }
}

function requireFields(facts: Facts, fields: Field[], label: string, doing: string, list: Checklist): void {
  const absent = fields.filter((field) => !field.exists);
  if (absent.length === 0) list.met(label, `The Kafka has ${pathsOf(fields)}.`, fields[0]);
  else if (facts.kafka.fragment) list.unchecked(label, 'This is only part of a Kafka.');
  else {
    const message = `The Kafka ${code(facts.kafka.name)} ${doing}, and lacks ${pathsOf(absent)}, so the operator refuses it. Add what is missing.`;
    if (facts.release.crdNeedsZooKeeper) list.unmet(label, message, absent[0]);
    else list.fail(label, rules.incompleteZooKeeper.at(absent[0] ?? null, message));
  }
}

const HAS_ZOOKEEPER = '`spec.zookeeper` is set';

/** False where the cluster was plainly meant for KRaft, so that its other faults follow from that one. */
export function checkZooKeeper(facts: Facts, poolsInUse: boolean, list: Checklist): boolean {
  const { kafka, release, annotation } = facts;
  const zookeeper = zooKeeperOf(facts);
  if (!zookeeper.exists && annotation === null && !kafka.fragment && !mayRunOnZooKeeper(facts)) {
    list.fail(HAS_ZOOKEEPER, missingAnnotation(facts));
    return false;
  }
  requireFields(facts, [zookeeper], HAS_ZOOKEEPER, 'runs on ZooKeeper', list);
  if (!poolsInUse) {
    const label = 'The brokers have replicas and storage';
    if (zookeeper.exists && kafka.root.get('spec', 'kafka').exists)
      requireFields(facts, zooKeeperFields(facts).slice(1), label, 'uses no node pools', list);
    return true;
  }
  const label = 'No pool has the controller role';
  const controller = facts.pools.find((pool) => pool.roles.includes('controller'));
  if (!controller) {
    if (facts.pools.length > 0) list.met(label, 'Every pool holds brokers only.');
    return true;
  }
  const migrates = release.kraftAnnotation === 'migrating' && zookeeper.exists;
  const remedy = migrates
    ? `To migrate, set \`${KRAFT_ANNOTATION}: migration\` in the same change.`
    : 'Remove the role.';
  const message = `The pool ${code(controller.name)} has the controller role while ${code(kafka.name)} runs on ZooKeeper, so the operator refuses the cluster. ${remedy}`;
  const edits = migrates ? setValue(annotationOf(kafka, KRAFT_ANNOTATION), 'migration') : undefined;
  const fixes = [suggestion('Start the migration to KRaft', edits)];
  list.fail(label, rules.controllerWithZooKeeper.at(controller.rolesField, message, { fixes }));
  return true;
}

/** The first Kafka that can migrate, and that takes several volumes on KRaft. */
const isBefore37 = (version = ''): boolean => compareMinors(version, '3.7') < 0;

export function checkMigration(facts: Facts, list: Checklist): void {
  requireFields(facts, [zooKeeperOf(facts)], HAS_ZOOKEEPER, 'is migrating from ZooKeeper', list);
  const spec = facts.kafka.root.get('spec', 'kafka');
  const version = spec.get('version');
  const formats = formatFields(facts);
  const running = version.text ?? facts.release.kafkaVersions.at(-1);
  const minors = formats.map((field) => minorOf((field.exists ? field.text : running) ?? ''));
  const expected = minors.find((minor) => minor !== '');
  const odd = formats.find((_, at) => minors[at] !== '' && minors[at] !== expected);
  const tooOld = isBefore37(running);
  const label = 'The versions allow a migration';
  if (!tooOld && !odd) {
    list.met(label, 'The metadata, protocol and message format versions agree.');
    return;
  }
  const message = tooOld
    ? `Kafka ${code(version.text ?? '')} cannot migrate to KRaft, so the operator refuses the cluster. Upgrade Kafka to 3.7 first.`
    : 'The metadata, protocol and message format versions differ, so the operator refuses to migrate. Set all three to the Kafka version, or remove them.';
  list.fail(
    label,
    rules.kraftUnsupported.at(tooOld || !odd?.exists ? (version.exists ? version : spec) : odd, message),
  );
}

export function checkPoolsAnnotation(facts: Facts, poolsInUse: boolean, list: Checklist): void {
  const { kafka, release } = facts;
  if (!release.poolsNeedAnnotation) return;
  const label = 'Node pools are switched on';
  const field = annotationOf(kafka, POOLS_ANNOTATION);
  if (field.unknown || (kafka.fragment && !field.exists))
    list.unchecked(label, `The files do not give \`${POOLS_ANNOTATION}\`.`);
  else if (field.text?.toLowerCase() === 'enabled') {
    if (poolsInUse) list.met(label, `\`${POOLS_ANNOTATION}\` is \`enabled\`.`, field);
    else list.unmet(label, 'The `KafkaNodePools` gate is off.', field);
  } else {
    const harmful = poolsReplaceBrokers(facts);
    const message = `KRaft needs node pools, and \`${POOLS_ANNOTATION}\` is ${field.exists ? code(field.text ?? '') : 'missing'}, so Strimzi ${release.id} refuses the cluster. ${harmful ? KEEP_BROKERS : 'Set it to `enabled`.'}`;
    const fix = (field.exists ? suggestion : safeFix)(
      `Set \`${POOLS_ANNOTATION}: enabled\``,
      setValue(field, 'enabled'),
    );
    list.fail(label, rules.missingPoolsAnnotation.at(field, message, { fixes: harmful ? [] : [fix] }));
  }
}

/** What the early KRaft releases cannot do. */
export function checkKraftSupport(facts: Facts, gates: Gates, list: Checklist): void {
  const { kafka, release } = facts;
  const spec = kafka.root.get('spec');
  const oldKafka = release.order <= LAST_WITH_ZOOKEEPER.order && isBefore37(spec.get('kafka', 'version').text);
  if ((!release.kraftJbod || oldKafka) && facts.pools.length > 0) {
    const label = 'Each node has one disk';
    const many = findMultiVolumeStorage(facts);
    const message = `KRaft takes only one \`jbod\` volume before Strimzi 0.41 with Kafka 3.7, so the operator refuses the cluster. Keep one volume, or upgrade.`;
    if (many) list.fail(label, rules.kraftUnsupported.at(many.get('volumes'), message));
    else list.met(label, 'No pool has more than one `jbod` volume.');
  }
  const gate = 'UnidirectionalTopicOperator';
  const topicOperator = spec.get('entityOperator', 'topicOperator');
  if (!topicOperator.exists || release.gates[gate] === undefined) return;
  const label = 'The Topic Operator works without ZooKeeper';
  if (gates.isOn(gate)) list.met(label, `\`${gate}\` is on.`, topicOperator);
  else if (facts.gates.origin === 'unknown') list.unchecked(label, 'The files do not give the feature gates.');
  else {
    const message = `The Topic Operator needs ZooKeeper while \`${gate}\` is off, so the operator refuses this KRaft cluster. Add \`+${gate}\` to the feature gates.`;
    const fixes = [suggestion(`Turn \`${gate}\` on`, turnOn(facts.gates, release, gate))];
    list.fail(label, rules.kraftUnsupported.at(topicOperator, message, { fixes }));
  }
}

export function noteLeftoverZooKeeper(facts: Facts, list: Checklist): void {
  const zookeeper = zooKeeperOf(facts);
  // In `v1` it is not ignored but refused, which the field checks report.
  if (!zookeeper.exists || facts.release.crdNeedsZooKeeper || facts.kafka.version === 'v1') return;
  const state = metadataStateOf(facts.kafka);
  const unsure = mayRunOnZooKeeper(facts);
  const when = state === 'KRaft' ? '' : ' once `status.kafkaMetadataState` is `KRaft`';
  const message = `Strimzi ${facts.release.id} takes ${code(facts.kafka.name)} for a KRaft cluster, and ignores \`spec.zookeeper\`. Delete it${when}.${state ? '' : ` ${MIGRATE_FIRST}`}`;
  const fixes = unsure ? [] : [suggestion('Delete `spec.zookeeper`', remove(zookeeper))];
  list.findings.push(rules.leftoverZooKeeper.at(zookeeper, message, { fixes }));
}
