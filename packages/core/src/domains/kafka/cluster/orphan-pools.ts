import { CLUSTER_LABEL } from '../../../base/names.ts';
import { nearest } from '../../../base/nearest.ts';
import { code } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import { suggestion } from '../../../model/rule.ts';
import { setValue } from '../../../source/edit.ts';
import { hasPlaceholder } from '../../../source/placeholders.ts';
import type { WorkspaceIndex } from '../../../workspace/index.ts';
import { annotationOf, type Resource } from '../../../workspace/resources.ts';
import { type Facts, POOLS_ANNOTATION } from '../kraft/facts.ts';
import { KEEP_BROKERS, poolsReplaceBrokers } from '../kraft/state.ts';
import { orphanPool } from '../nodes/rules.ts';

const hasPlaceholderInName = ({ cluster, id }: Resource): boolean => hasPlaceholder(`${cluster} ${id}`);

export function poolsMayBeHidden(index: WorkspaceIndex): boolean {
  const unplaced = index.pools.filter((pool) => !index.membership.kafkaOf(pool));
  if (unplaced.some(hasPlaceholderInName) || (unplaced.length > 0 && index.kafkas.some(hasPlaceholderInName)))
    return true;
  return index.mayHide(/KafkaNodePool/);
}

/** More names than this are not searched for a misspelling. */
const NAMES_SEARCHED = 200;

function describeOrphan(pool: Resource, index: WorkspaceIndex, names: readonly string[]): Finding {
  const label = pool.root.get('metadata', 'labels', CLUSTER_LABEL);
  const ignored = `so the operator ignores the pool ${code(pool.name)}`;
  const [elsewhere] = index.membership.named(pool.cluster);
  if (elsewhere) {
    const namespace = pool.root.get('metadata', 'namespace');
    const remedy = namespace.exists
      ? 'Put both in one namespace.'
      : 'Give the pool that namespace, or choose it in the settings.';
    const message = `The Kafka ${code(elsewhere.name)} is in the namespace ${code(elsewhere.namespace)} and its pool is in ${code(pool.namespace)}, ${ignored}. ${remedy}`;
    const fixes = [
      suggestion(`Move the pool to ${code(elsewhere.namespace)}`, setValue(namespace, elsewhere.namespace)),
    ];
    return orphanPool.at(namespace.exists ? namespace : label, message, { fixes });
  }
  const meant = nearest(pool.cluster ?? '', names) ?? (names.length === 1 ? names[0] : undefined);
  const fault =
    pool.cluster === undefined
      ? `There is no \`${CLUSTER_LABEL}\` label`
      : `No open Kafka is named ${code(pool.cluster)}`;
  const fixes = [meant ? suggestion(`Give the pool to ${code(meant)}`, setValue(label, meant)) : undefined];
  return orphanPool.at(label, `${fault}, ${ignored}. Set the label to the name of its Kafka.`, { fixes });
}

/** Pools that name none of the open Kafkas. */
export function findOrphanPools(index: WorkspaceIndex): Finding[] {
  const unplaced = index.pools.filter((pool) => !index.membership.kafkaOf(pool) && !hasPlaceholderInName(pool));
  const whole = unplaced.length > 0 ? index.kafkas.filter((kafka) => !kafka.fragment) : [];
  if (whole.length === 0 || whole.some(hasPlaceholderInName) || index.mayHide(/kind"?: *"?Kafka\b/)) return [];
  const names = [...new Set(whole.map((kafka) => kafka.name))].slice(0, NAMES_SEARCHED);
  return unplaced.map((pool) => describeOrphan(pool, index, names));
}

/** Pools of a cluster that does not use pools. */
export function checkIgnoredPools(facts: Facts): Finding[] {
  const { kafka, pools } = facts;
  const field = annotationOf(kafka, POOLS_ANNOTATION);
  const annotated = field.text?.toLowerCase() === 'enabled';
  const cause = annotated
    ? 'The `KafkaNodePools` gate is off'
    : `The Kafka ${code(kafka.name)} lacks \`${POOLS_ANNOTATION}: enabled\``;
  const harmful = poolsReplaceBrokers(facts);
  const fixes = annotated || harmful ? [] : [suggestion('Switch node pools on', setValue(field, 'enabled'))];
  const remedy = harmful ? KEEP_BROKERS : 'Switch node pools on.';
  return pools.map(({ resource, name }) => {
    const message = `${cause}, so the operator ignores the pool ${code(name)}. ${remedy}`;
    return orphanPool.at(resource.root.get('metadata', 'name'), message, { fixes });
  });
}
