/** The words in which the preview, the command line and the review speak of ACLs. */
import { code, listOf } from '../../base/words.ts';
import { type AclOperation, OPERATIONS_ON, type ResourceType } from './operations.ts';
import { isWildcard } from './patterns.ts';
import type { NamePattern } from './types.ts';

export const RESOURCE_NOUNS: Readonly<Record<ResourceType, string>> = {
  topic: 'topic',
  group: 'group',
  transactionalId: 'transactional ID',
  cluster: 'cluster',
};

/** Such as "topic `orders`", "groups that start with `shop-`", "every topic" or "the cluster". */
export function describePattern(resource: ResourceType, pattern: NamePattern): string {
  const noun = RESOURCE_NOUNS[resource];
  if (resource === 'cluster') return 'the cluster';
  if (isWildcard(pattern)) return `every ${noun}`;
  return pattern.prefix ? `${noun}s that start with ${code(pattern.name)}` : `${noun} ${code(pattern.name)}`;
}

/** Such as "Read and Describe". A long list that lacks nothing is cut short. */
export function describeOperations(resource: ResourceType, operations: readonly AclOperation[]): string {
  const whole = operations.length > 2 && operations.length === OPERATIONS_ON[resource].length;
  const everyday = operations.filter((operation) => operation === 'Read' || operation === 'Write');
  if (!whole) return listOf(operations, 'and', operations.length);
  return everyday.length > 0 ? `${everyday.join(', ')} and every other operation` : 'every operation';
}
