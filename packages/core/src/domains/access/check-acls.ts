/** ACLs that are accepted, and do not do what their author meant. */
import { memoize } from '../../base/memo.ts';
import { code, listOf } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { appendItems, combine, remove, setValue } from '../../source/edit.ts';
import type { Resource } from '../../workspace/resources.ts';
import { isClientAddress, readsWithoutGroup } from './authorizer.ts';
import type { NearTopics } from './near-topics.ts';
import { WILDCARD } from './operations.ts';
import { isWildcard, PatternIndex } from './patterns.ts';
import { readAcls, type WrittenAcl } from './read-acls.ts';
import * as rules from './rules.ts';
import type { Acl } from './types.ts';
import { describePattern, RESOURCE_NOUNS } from './words.ts';

function checkWildcard({ acl, field }: WrittenAcl): Finding | [] {
  if (acl.unfilled || isWildcard(acl) || !acl.name.includes(WILDCARD)) return [];
  const [name, pattern] = [field.get('resource', 'name'), field.get('resource', 'patternType')];
  const start = /^([^*]*)\*$/.exec(acl.name === '.*' ? WILDCARD : acl.name)?.[1];
  const noun = RESOURCE_NOUNS[acl.resource];
  const fix = start
    ? suggestion(
        `Match ${describePattern(acl.resource, { name: start, prefix: true })}`,
        acl.prefix ? setValue(name, start) : combine(setValue(name, start), setValue(pattern, 'prefix')),
      )
    : suggestion(
        `Match every ${noun}`,
        start === '' ? combine(setValue(name, WILDCARD), acl.prefix ? remove(pattern) : []) : undefined,
      );
  const remedy =
    start === ''
      ? 'For all, write `"*"` with no `patternType`'
      : 'Write the start of the names, with `patternType: prefix`';
  const message = `Kafka takes the \`*\` in ${acl.prefix ? 'the prefix' : 'the name'} ${code(acl.name)} as text, so this ACL covers ${acl.resource === 'topic' ? 'no topic' : `only a ${noun} that has one there`}. ${remedy}.`;
  return rules.aclWildcardIsText.at(name, message, { fixes: [fix] });
}

function checkHost({ acl, field }: WrittenAcl): Finding | [] {
  if (acl.unfilled || acl.host === WILDCARD || isClientAddress(acl.host)) return [];
  const message = `Kafka compares ${code(acl.host)} as text with the client's IP address, so this ACL never applies. Write one address in full, or \`"*"\` for any.`;
  return rules.aclHostNeverMatches.at(field.get('host'), message);
}

export const checkAcls = memoize((user: Resource): Finding[] =>
  readAcls(user).written.flatMap((written) => [checkWildcard(written), checkHost(written)].flat()),
);

export const checkGroup = memoize((user: Resource): Finding[] => {
  const { written, acls, unread } = readAcls(user);
  const reads = unread ? [] : readsWithoutGroup(acls);
  const first = written.find(({ acl }) => acl === reads[0]);
  const list = first?.field.parent;
  if (!first || !list) return [];
  const topics = listOf([...new Set(reads.map((acl) => describePattern('topic', acl)))], 'and', 2);
  const message = `The user ${code(user.name)} may read ${topics} and may join no group, so a consumer that subscribes is refused. Allow it \`Read\` on its group.`;
  const rule = { resource: { type: 'group', name: user.name }, operations: ['Read'] };
  const fix = suggestion(`Allow Read on the group ${code(user.name)}`, appendItems(list, [rule]));
  return [rules.readerWithoutGroup.at(list, message, { span: first.field.get('resource', 'name').span, fixes: [fix] })];
});

export const checkNearTopics = memoize((user: Resource, topics: NearTopics): Finding[] => {
  const written = readAcls(user).written.filter(({ acl }) => acl.resource === 'topic' && !acl.unfilled);
  let own: PatternIndex<Acl> | undefined;
  return written.flatMap(({ acl, field }) => {
    const near = acl.prefix || acl.name.includes(WILDCARD) ? undefined : topics.find(acl.name);
    if (!near) return [];
    own ??= new PatternIndex(written.map((one) => one.acl));
    // With a rule for the declared topic as well, the author knows both names.
    if (own.matching(near.topic).some(({ deny }) => deny === acl.deny)) return [];
    const [name, meant] = [field.get('resource', 'name'), code(near.topic)];
    const message =
      near.kind === 'resource'
        ? `${code(acl.name)} is the name of a KafkaTopic, but Kafka knows that topic as ${meant}, so this ACL does not cover it. Use its \`topicName\`.`
        : `No KafkaTopic declares ${code(acl.name)}, and this ACL does not cover ${meant}, which one does. Did you mean that?`;
    return rules.aclNearTopic.at(name, message, {
      severity: near.kind === 'letter' ? 'info' : 'warning',
      fixes: [suggestion(`Change it to ${meant}`, setValue(name, near.topic))],
    });
  });
});
