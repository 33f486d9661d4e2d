/** Kafka's operations and types of resource, as Strimzi spells them. */

export const OPERATIONS = [
  'Read',
  'Write',
  'Describe',
  'Create',
  'Delete',
  'Alter',
  'DescribeConfigs',
  'AlterConfigs',
  'ClusterAction',
  'IdempotentWrite',
  'All',
] as const;

export type AclOperation = (typeof OPERATIONS)[number];

export const RESOURCE_TYPES = ['topic', 'group', 'transactionalId', 'cluster'] as const;

export type ResourceType = (typeof RESOURCE_TYPES)[number];

/** What brokers ever ask about each type. An ACL for any other operation is stored, and decides nothing. */
export const OPERATIONS_ON: Readonly<Record<ResourceType, readonly AclOperation[]>> = {
  topic: ['Read', 'Write', 'Describe', 'Create', 'Delete', 'Alter', 'DescribeConfigs', 'AlterConfigs'],
  group: ['Read', 'Describe', 'Delete', 'DescribeConfigs', 'AlterConfigs'],
  transactionalId: ['Write', 'Describe'],
  cluster: ['Describe', 'Create', 'Alter', 'DescribeConfigs', 'AlterConfigs', 'ClusterAction', 'IdempotentWrite'],
};

const IMPLIED_BY: Partial<Record<AclOperation, readonly AclOperation[]>> = {
  Describe: ['Read', 'Write', 'Delete', 'Alter'],
  DescribeConfigs: ['AlterConfigs'],
};

/** The operation of an ACL that covers the wanted one. Only an ACL that allows implies further operations. */
export function covering(
  { operations, deny }: { readonly operations: readonly AclOperation[]; readonly deny: boolean },
  wanted: AclOperation,
): AclOperation | undefined {
  if (operations.includes(wanted)) return wanted;
  return operations.find((one) => one === 'All' || (!deny && IMPLIED_BY[wanted]?.includes(one)));
}

/** The name of the one resource of type `cluster`. */
export const CLUSTER_NAME = 'kafka-cluster';

export const WILDCARD = '*';

/** The principal of every client on a listener without authentication. */
export const ANONYMOUS = 'ANONYMOUS';
