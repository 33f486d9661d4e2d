/** What Kafka asks of each kind of application, and the fewest ACLs that give it. */
import { code } from '../../base/words.ts';
import { Authorizer } from '../../domains/access/authorizer.ts';
import { type AclOperation, type ResourceType, WILDCARD } from '../../domains/access/operations.ts';
import { readAcls } from '../../domains/access/read-acls.ts';
import type { Acl, NamePattern } from '../../domains/access/types.ts';
import { describePattern } from '../../domains/access/words.ts';
import { ASSUMED_AUTHORIZATION } from '../../domains/kafka/cluster/authorization.ts';
import { Refused } from '../../report/transaction.ts';
import { appendItems, combine, type Edits, setEntries } from '../../source/edit.ts';
import type { Json } from '../../source/tree.ts';
import type { Resource } from '../../workspace/resources.ts';
import type { Answers } from './form.ts';

export interface Need extends NamePattern {
  readonly resource: ResourceType;
  readonly operation: AclOperation;
}

/**
 * Read and Write each include Describe. Since Kafka 2.8, Write on a topic is also enough to write idempotently, and
 * the Topic Operator makes the topic, so neither IdempotentWrite nor Create is needed.
 */
export function needsOf({ role, topic, group, transactionalId }: Answers): Need[] {
  const operation = role === 'consumer' ? 'Read' : 'Write';
  const onTopic: Need = { resource: 'topic', operation, name: topic, prefix: false };
  if (role === 'producer') return [onTopic];
  if (role === 'consumer') return [onTopic, { resource: 'group', operation, name: group, prefix: false }];
  const prefix = transactionalId.endsWith('*');
  return [onTopic, { resource: 'transactionalId', operation, name: transactionalId.replace(/\*$/, ''), prefix }];
}

const aclFor = ({ resource, name, prefix, operation }: Need): Json => ({
  resource: { type: resource, name, patternType: prefix ? 'prefix' : 'literal' },
  operations: [operation],
});

export const authorizationFor = (needs: readonly Need[]): Json => ({ type: 'simple', acls: needs.map(aclFor) });

/** The needs that a user's own ACLs do not meet from every address. Throws `Refused` where one of them forbids it. */
export function unmetBy(user: Resource, needs: readonly Need[]): Need[] {
  const acls = readAcls(user).acls.filter(({ unfilled }) => !unfilled);
  const client = { principal: user.name, detail: { acls, obstacle: null } };
  const authorizer = new Authorizer(ASSUMED_AUTHORIZATION, [client]);
  return needs.filter((need) => {
    // No ACL names this one, so only an ACL that covers the whole prefix matches it.
    const name = need.prefix ? `${need.name}\0` : need.name;
    const ask = (operation: AclOperation) => authorizer.rule(client, operation, need.resource, name);
    const isDenied = (operation: AclOperation): boolean => {
      const { acl } = ask(operation);
      return acl?.deny === true && acl.host === WILDCARD;
    };
    const denied = [need.operation, 'Describe' as const].find(isDenied);
    if (denied)
      throw new Refused(
        `An ACL of ${code(user.name)} denies ${denied} on ${describePattern(need.resource, need)}, and a deny wins over any allow. Narrow or remove that ACL first.`,
      );
    return !ask(need.operation).elsewhere;
  });
}

const isRuleFor = (acl: Acl, need: Need): boolean =>
  !acl.deny &&
  acl.host === WILDCARD &&
  acl.resource === need.resource &&
  acl.name === need.name &&
  acl.prefix === need.prefix;

/** A rule that is already about the same resource gets one more operation. */
export function grant(user: Resource, needs: readonly Need[]): Edits {
  if (needs.length === 0) return [];
  const spec = user.root.get('spec');
  if (!spec.get('authorization').exists) return setEntries(spec, { authorization: authorizationFor(needs) });
  const added: Need[] = [];
  const extended = needs.map((need) => {
    const operations = readAcls(user)
      .written.find(({ acl }) => isRuleFor(acl, need))
      ?.field.get('operations');
    const edits = operations?.isList ? appendItems(operations, [need.operation]) : undefined;
    if (!edits) added.push(need);
    return edits ?? [];
  });
  return combine(
    ...extended,
    added.length > 0 ? appendItems(spec.get('authorization', 'acls'), added.map(aclFor)) : [],
  );
}
