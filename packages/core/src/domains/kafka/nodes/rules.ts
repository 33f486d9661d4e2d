import { defineRule } from '../../../model/rule.ts';
import { documents, kafka, pool } from '../../../model/samples.ts';

const cluster = documents(kafka(), pool());
const pinned = (ids: string): string => documents(kafka(), pool({ annotations: { 'strimzi.io/next-node-ids': ids } }));
const observed = (ids: string): string => documents(kafka(), `${pool()}status:\n  nodeIds: ${ids}\n`);

export const noPools = defineRule({
  code: 'no-node-pools',
  area: 'nodes',
  severity: 'warning',
  blocks: 'cluster',
  title: 'The cluster has no node pool',
  explanation:
    'A pool belongs to the Kafka in its own namespace that its `strimzi.io/cluster` label names. Where no pool is open at all, they are probably in another file, and the node IDs are assumed. Where others are open, this is an error.',
  example: { bad: kafka(), good: cluster },
});

export const missingRole = defineRule({
  code: 'missing-node-role',
  area: 'nodes',
  severity: 'error',
  blocks: 'cluster',
  title: 'No node has a role that the cluster needs',
  explanation:
    'Every pool needs a role. Every cluster needs a broker, and a KRaft cluster also needs a controller, in a pool with at least one replica.',
  example: { bad: documents(kafka(), pool({ roles: 'broker' })), good: cluster },
});

export const orphanPool = defineRule({
  code: 'stray-node-pool',
  fixable: true,
  area: 'nodes',
  severity: 'warning',
  title: 'No cluster takes this pool',
  explanation:
    'The operator ignores a pool whose `strimzi.io/cluster` label names no Kafka in its namespace, and up to 0.47 one whose Kafka lacks `strimzi.io/node-pools: enabled`.',
  example: {
    bad: documents(cluster, pool({ name: 'extra', cluster: 'mian' })),
    good: documents(cluster, pool({ name: 'extra' })),
  },
});

export const malformedIds = defineRule({
  code: 'malformed-node-ids',
  fixable: true,
  area: 'nodes',
  severity: 'warning',
  title: 'A list of node IDs cannot be read',
  explanation:
    'The annotation is a quoted list of IDs and ranges in brackets, such as `"[3, 10-19]"`. The operator ignores anything else, and then adds the lowest free ID or removes the highest.',
  example: { bad: pinned('10-19'), good: pinned('[10-19]') },
});

export const exhaustedIds = defineRule({
  code: 'node-ids-run-out',
  area: 'nodes',
  severity: 'info',
  title: 'A pool needs more IDs than its annotation offers',
  explanation:
    'Once `strimzi.io/next-node-ids` has no free ID left, the operator takes the lowest free one. Widen the range.',
  example: { bad: pinned('[10-11]'), good: pinned('[10-19]') },
});

export const duplicateId = defineRule({
  code: 'duplicate-node-id',
  area: 'nodes',
  severity: 'error',
  blocks: 'cluster',
  title: 'A node ID is observed twice',
  explanation:
    'The operator refuses a cluster in whose `status.nodeIds` one ID appears twice. The pools were probably exported at different times, or copied. Export them again, or delete the copied `status`.',
  example: { bad: observed('[0, 1, 1]'), good: observed('[0, 1, 2]') },
});

const listener = `name: edge
port: 9094
type: nodeport
tls: false
configuration:
  brokers:
    - { broker: 0, nodePort: 32000 }`;
const twoPools = (annotations: Record<string, string>): string =>
  documents(
    kafka({ listener }),
    pool({ name: 'brokers', roles: 'broker', replicas: 1, annotations }),
    pool({ name: 'controllers', roles: 'controller' }),
  );

export const unpinnedIds = defineRule({
  code: 'unpinned-node-ids',
  fixable: true,
  area: 'nodes',
  severity: 'info',
  title: 'Per-broker entries rely on predicted IDs',
  explanation:
    'With several pools, IDs depend on the order in which the pools are created. Pin them with `strimzi.io/next-node-ids`. For a cluster that runs, paste its pools with their `status`.',
  example: { bad: twoPools({}), good: twoPools({ 'strimzi.io/next-node-ids': '[0-9]' }) },
});
