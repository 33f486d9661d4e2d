import fc from 'fast-check';
import { expect, test } from 'vitest';
import { documents, securedKafka, user } from '../../model/samples.ts';
import { acl, topic, withConfig } from '../../testing/access.ts';
import { study, textAt } from '../../testing/index.ts';
import { ASSUMED_AUTHORIZATION } from '../kafka/cluster/authorization.ts';
import { Authorizer } from './authorizer.ts';
import { accessChanges } from './changes.ts';
import { differencesBetween } from './differences.ts';

const alice = (...rules) => user({ acls: rules.map(acl) });
const reportOf = (texts) => study(documents(...texts)).report;
const said = (before, after) => accessChanges(reportOf(before), reportOf(after)).map(({ summary }) => summary);
const between = (before, after, rest = [securedKafka()]) =>
  said([...rest, alice(...before)], [...rest, alice(...after)]);

test.each([
  [
    ['allow Read topic a', 'allow Read group g'],
    ['allow Read group g', 'allow Read topic a'],
  ],
  [['allow Read,Write topic a'], ['allow Write topic a', 'allow Read,Describe topic a *']],
  [['allow Read topic a*'], ['allow Read topic a*', 'allow Read topic ab', 'allow Read topic ac* 10.0.0.1']],
  [['allow All transactionalId t'], ['allow Write transactionalId t']],
  [['allow Read group g'], ['allow Read,Write group g', 'deny Read topic a']],
])('%j and %j are the same access', (before, after) => {
  expect(between(before, after)).toEqual([]);
});

test('says what is gained and lost, on declared topics and on others', () => {
  expect(between(['allow Read topic a'], ['allow Read,Write topic a'])).toEqual([
    'User `alice` gains Write on topic `a`.',
  ]);
  expect(between(['allow Read group g*'], [])).toEqual([
    'User `alice` loses Read and Describe on groups that start with `g`.',
  ]);
  expect(between(['allow Read topic ab'], ['allow Read topic a*'], [securedKafka(), topic('ab'), topic('ac')])).toEqual(
    ['User `alice` gains Read and Describe on topics that start with `a`, except topic `ab`, which covers `ac`.'],
  );
  expect(between(['allow Write transactionalId t'], ['allow Write transactionalId t 10.0.0.1'])).toEqual([
    'User `alice` loses Write and Describe on transactional ID `t` from every address but `10.0.0.1`.',
  ]);
});

test('a loss leads to the ACL that allowed and to the one that now denies', () => {
  const rules = ['allow Read topic *', 'deny Read topic a'];
  const [before, after] = [1, 2].map((count) => study(documents(securedKafka(), alice(...rules.slice(0, count)))));
  const [change] = accessChanges(before.report, after.report);
  expect(change).toMatchObject({ kind: 'lost', user: 'alice', rows: ['user:default/alice/a'], value: 'Read' });
  expect([textAt(before, change.before), textAt(after, change.after)]).toEqual(rules.map(acl));
});

test('follows super users, credentials, listeners and refusals', () => {
  const root = securedKafka({ authorization: '{ type: simple, superUsers: [CN=alice] }' });
  const [reader, plain] = [alice('allow Read topic a'), securedKafka()];
  expect(said([plain, reader], [root, reader])).toEqual([
    'User `alice` gains every operation on everything, as a super user.',
  ]);
  expect(said([root, reader], [root, alice()])).toEqual([]);
  expect(said([plain, reader], [plain, reader.replace('tls', 'scram-sha-512')])).toEqual([
    expect.stringContaining('`scram-sha-512` in place of `tls`'),
  ]);
  expect(said([plain, reader], [securedKafka({ authentication: 'scram-sha-512' }), reader])).toEqual([
    expect.stringContaining('can no longer log in'),
  ]);
  expect(said([plain, reader], [securedKafka({ authorization: null }), reader])).toEqual([
    expect.stringContaining('is now refused'),
  ]);
});

test("one user's first ACL takes an open topic from everyone", () => {
  const open = withConfig(securedKafka(), 'allow.everyone.if.no.acl.found: true');
  expect(said([open], [open, user()])).toEqual([
    expect.stringContaining('gains every operation on whatever no ACL names'),
  ]);
  expect(between([], ['allow Read topic a'], [open])).toEqual([
    'Every user of `main`, apart from its own ACLs, loses Read, Write and every other operation on topic `a`.',
    'User `alice` loses Write, Create, Delete, Alter, DescribeConfigs and AlterConfigs on topic `a`.',
  ]);
});

test('the differences are exactly those of a plain model of Kafka, for every name and address', () => {
  const names = ['a', 'ab', 'abc', 'b', '*'];
  const rule = fc.record({
    name: fc.constantFrom(...names),
    prefix: fc.boolean(),
    deny: fc.boolean(),
    host: fc.constantFrom('*', '*', '10.0.0.1', '10.0.0.2'),
    operations: fc.subarray(['Read', 'Write', 'Describe', 'All'], { minLength: 1, maxLength: 2 }),
  });
  const covers = (pattern, name) =>
    pattern.prefix ? name.startsWith(pattern.name) : [name, '*'].includes(pattern.name);
  const model = ([own, others], open, operation, name, host) => {
    const mine = own.filter((one) => covers(one, name) && ['*', host].includes(one.host));
    const has = (one, wanted) => one.operations.some((written) => ['All', ...wanted].includes(written));
    if (open && ![...own, ...others].some((one) => covers(one, name))) return true;
    if (mine.some((one) => one.deny && has(one, [operation]))) return false;
    return mine.some(
      (one) => !one.deny && has(one, operation === 'Describe' ? ['Describe', 'Read', 'Write'] : [operation]),
    );
  };
  const sideOf = (lists, open) => {
    const clients = lists.map((list) => ({
      principal: 'p',
      detail: { acls: list.map((one) => ({ ...one, resource: 'topic' })), obstacle: null },
    }));
    const authorization = { ...ASSUMED_AUTHORIZATION, allowEveryone: open ? {} : null };
    return { authorizer: new Authorizer(authorization, clients), client: clients[0] };
  };
  const state = fc.tuple(fc.array(rule, { maxLength: 4 }), fc.array(rule, { maxLength: 1 }));
  const property = fc.property(state, state, fc.boolean(), (before, after, open) => {
    const found = differencesBetween(sideOf(before, open), sideOf(after, open), true);
    for (const name of ['a', 'ax', 'ab', 'abx', 'abc', 'abcx', 'b', 'bx', 'z'])
      for (const host of ['10.0.0.1', '10.0.0.2', '10.0.0.3'])
        for (const operation of ['Read', 'Write', 'Describe']) {
          const [was, now] = [before, after].map((one) => model(one, open, operation, name, host));
          const told = found.filter(
            (one) =>
              one.operations.includes(operation) &&
              one.elsewhere !== one.hosts.includes(host) &&
              covers(one.pattern, name) &&
              !one.except.some((pattern) => covers(pattern, name)),
          );
          if (told.map(({ kind }) => kind).join() !== (was === now ? '' : now ? 'gained' : 'lost')) return false;
        }
    return true;
  });
  fc.assert(property, { seed: 12, numRuns: 500 });
});
