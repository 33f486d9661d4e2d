/** Edits to a KafkaNodePool, and to the number of brokers where there are no pools. */
import { valueAt } from '../../base/json.ts';
import { code } from '../../base/words.ts';
import { type Difference, gainedIn, lostIn } from './differences.ts';
import {
  annotationIn,
  type Edit,
  type Effect,
  growthOf,
  integerOf,
  type Judge,
  losesData,
  PREVIEWED,
  refused,
  safe,
  unjudged,
} from './effect.ts';
import type { Side } from './inventory.ts';
import { itemsIn } from './normalize.ts';
import { isPodField, poolsInUse, resizesInPlace, restartsNodes } from './restarts.ts';
import { judgeStorage } from './storage.ts';

const DRAIN = 'Move their partitions away first, as with a KafkaRebalance in the mode `remove-brokers`.';

const hasRole = (content: unknown, role: string): boolean => itemsIn(valueAt(content, 'spec', 'roles')).includes(role);
const isEmpty = (content: unknown): boolean => integerOf(valueAt(content, 'spec', 'replicas')) === 0;

/** A cluster on ZooKeeper gains its controllers when it migrates, and loses them when it goes back. */
const hasQuorum = ({ cluster, pools }: Side): boolean =>
  (cluster?.kraft.released ?? 'kraft') === 'kraft' &&
  [...pools.values()].some((pool) => hasRole(pool, 'controller') && !isEmpty(pool));

const QUORUM = refused(
  'which resizes the controller quorum, and Strimzi does not support that on a running cluster',
  'Keep the controllers as they are, and scale a pool that has only the broker role.',
);

/** Brokers leave, since they are scaled down or lose the role. */
function judgeLeavingBrokers({ kafka }: Side): Effect {
  if (annotationIn(kafka, 'strimzi.io/skip-broker-scaledown-check') === 'true')
    return losesData('and with the scale-down check skipped, the replicas on those brokers are lost', DRAIN);
  return refused('which the operator holds back while those brokers host partitions', DRAIN);
}

/** How many nodes of its own the previews show for a pool, or for a Kafka without pools. */
function shownNodes({ resource, cluster }: Side): number {
  const pool = resource.kind === 'Kafka' ? 'kafka' : resource.name;
  const nodes = cluster?.environment === resource.environment ? cluster.nodes : [];
  return nodes.filter((node) => node.pool === pool && node.idSource !== 'assumed').length;
}

export function judgeBrokerCount(difference: Difference, { before, after }: Edit): Effect | undefined {
  const growth = growthOf(difference);
  if (growth > 0) return shownNodes(before) > 0 && shownNodes(after) > shownNodes(before) ? PREVIEWED : safe();
  if (!(growth < 0)) return undefined;
  const modes = itemsIn(valueAt(after.kafka, 'spec', 'cruiseControl', 'autoRebalance')).map((one) =>
    valueAt(one, 'mode'),
  );
  const effect = judgeLeavingBrokers(after);
  return effect.consequence === 'refused' && modes.includes('remove-brokers')
    ? safe('once Cruise Control has emptied those brokers')
    : effect;
}

export const judgePool: Judge = (difference, edit) => {
  const { field, path } = difference;
  const { before, after } = edit;
  const restart = (): Effect => restartsNodes(edit, 'its pods', ({ pool }) => pool === after.resource.name);
  if (field === 'metadata.labels.strimzi.io/cluster')
    return difference.before === undefined
      ? undefined
      : losesData('so its nodes leave their cluster, and start empty in the other', DRAIN);
  if (field === 'metadata.annotations.strimzi.io/next-node-ids') {
    const isPin =
      shownNodes(before) > 0 &&
      shownNodes(after) > 0 &&
      (difference.before === undefined || difference.after === undefined);
    return isPin ? PREVIEWED : safe('which numbers only the nodes that are added from then on');
  }
  if (path[0] !== 'spec') return undefined;
  if (field === 'spec.replicas') {
    const votes = [before, after].every(({ content }) => hasRole(content, 'controller'));
    if (votes && hasQuorum(before) && !Number.isNaN(growthOf(difference))) return QUORUM;
    return hasRole(before.content, 'broker') ? judgeBrokerCount(difference, edit) : undefined;
  }
  if (isEmpty(before.content) || (!poolsInUse(before) && !poolsInUse(after))) return undefined;
  if (field === 'spec.roles') {
    if ([...gainedIn(difference), ...lostIn(difference)].includes('controller') && hasQuorum(before)) return QUORUM;
    return lostIn(difference).includes('broker') ? judgeLeavingBrokers(after) : restart();
  }
  if (path[1] === 'storage') return judgeStorage(difference, edit, restart());
  const own = field.slice('spec.'.length);
  if (!isPodField(own) || [after.kafka, after.content].some((content) => resizesInPlace(own, content)))
    return undefined;
  // A value that moves between the Kafka and its pool leaves the pods as they are.
  const inEffect = ({ content, kafka }: Side): string =>
    JSON.stringify(valueAt(content, ...path) ?? valueAt(kafka, 'spec', 'kafka', ...path.slice(1)));
  return inEffect(before) === inEffect(after) ? unjudged('which is the value that the Kafka gives') : restart();
};

/** `earlier` is the new pool among the resources of before. */
export function judgeAddedPool(side: Side, earlier: Side): Effect {
  const resizes = hasRole(side.content, 'controller') && !isEmpty(side.content) && hasQuorum(earlier);
  return resizes ? QUORUM : safe();
}

/** `later` is the removed pool among the resources that are left. */
export function judgeRemovedPool(side: Side, later: Side): Effect {
  if (isEmpty(side.content) || !poolsInUse(side)) return safe('which has no nodes');
  const successor = [...later.pools.keys()].find((name) => !side.pools.has(name));
  const loss = hasRole(side.content, 'broker') ? 'the partitions on them' : 'their copy of the cluster’s metadata';
  return losesData(
    `so its nodes go, with ${loss}${successor === undefined ? '' : `, and those of ${code(successor)} start on empty volumes`}`,
    hasRole(side.content, 'controller')
      ? 'Keep the pool under its name: neither a pool nor a quorum can be moved.'
      : 'A pool cannot be renamed. Add the new one, move the partitions to it, and then remove this one.',
  );
}
