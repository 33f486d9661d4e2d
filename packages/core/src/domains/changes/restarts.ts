/** Which pods a field restarts. The operator rolls a pod whenever the definition that it makes for it differs. */
import { valueAt } from '../../base/json.ts';
import { agree, code, listOf, rangesOf } from '../../base/words.ts';
import { findRelease, LAST_WITH_V1BETA2 } from '../../model/releases/table.ts';
import type { ClusterNode } from '../kafka/nodes/types.ts';
import type { Difference } from './differences.ts';
import { annotationIn, type Edit, type Effect, restarts, safe, unjudged } from './effect.ts';
import type { Side } from './inventory.ts';

const POD_FIELDS =
  /^(?:image|resources|jvmOptions|livenessProbe|readinessProbe|template\.(?:pod|\w*[cC]ontainer))(?:$|[.[])/;

/** Whether a field, counted from its component, goes into the pod. An init container is made only for some clusters. */
export const isPodField = (field: string): boolean =>
  POD_FIELDS.test(field) && !field.startsWith('template.initContainer');

/** Such a resource may have its pods resized as they run. */
export const resizesInPlace = (field: string, content: unknown): boolean =>
  field.startsWith('resources') && annotationIn(content, 'strimzi.io/in-place-resizing') === 'true';

export const poolsInUse = ({ cluster, pools }: Side): boolean =>
  cluster === undefined || cluster.nodes.some(({ pool }) => pools.has(pool));

/** `main-nodes-0` to `-2` as "`main-nodes` 0–2". */
function podsOf(nodes: readonly ClusterNode[]): string {
  const setOf = ({ pod }: ClusterNode): string => pod.replace(/-\d+$/, '');
  const sets = [...new Set(nodes.map(setOf))].map(
    (set) => `${code(set)} ${rangesOf(nodes.filter((node) => setOf(node) === set).map(({ id }) => id))}`,
  );
  return `${agree(nodes, 'pod', 'pods')} ${listOf(sets)}`;
}

/** Restarts the running nodes that pass the test. `whom` stands in where the files do not give the nodes. */
export function restartsNodes(
  { before, after }: Edit,
  whom: string,
  test: (node: ClusterNode) => boolean = () => true,
): Effect {
  const known = before.cluster?.nodes.filter(({ idSource }) => idSource !== 'assumed') ?? [];
  if (known.length === 0) return restarts(`which restarts ${whom}`);
  const staying = new Set(after.cluster?.nodes.map(({ pool }) => pool));
  const nodes = known.filter((node) => test(node) && staying.has(node.pool));
  return nodes.length > 0 ? restarts(`which restarts ${podsOf(nodes)}`) : safe('which reaches no running pod');
}

export const restartsBrokers = (edit: Edit): Effect =>
  restartsNodes(edit, 'the brokers', ({ roles }) => roles.includes('broker'));

/** A pod field of `spec.kafka`. A pool's own `resources`, `jvmOptions` or `template` take the place of the Kafka's. */
export function judgeSharedPodField({ path }: Difference, edit: Edit): Effect | undefined {
  const [top = '', part = ''] = path.slice(2);
  if (!['resources', 'jvmOptions', 'template'].includes(top)) return restartsNodes(edit, 'every Kafka pod');
  const { cluster, pools } = edit.after;
  if (resizesInPlace(top, edit.after.content)) return undefined;
  if (!cluster || cluster.nodes.some(({ idSource }) => idSource === 'assumed'))
    return unjudged('which restarts the pods of each pool that does not set its own');
  const release = findRelease(cluster.strimzi);
  if (top === 'resources' && release && release.order > LAST_WITH_V1BETA2.order) return undefined;
  const replaced = top === 'template' && release?.mergesPoolTemplates ? [top, part] : [top];
  const inherits = ({ pool }: ClusterNode): boolean =>
    !poolsInUse(edit.after) || valueAt(pools.get(pool), 'spec', ...replaced) === undefined;
  return restartsNodes(edit, 'every Kafka pod', inherits);
}
