import { describe, expect, test } from 'vitest';
import { documents, securedKafka, user } from '../../model/samples.ts';
import { acl, gridOf, topic, withConfig } from '../../testing/access.ts';
import { study, textAt } from '../../testing/index.ts';
import { AccessGrid } from './grid.ts';
import { realmsOf } from './realms.ts';
import { audienceOf, describeAudience } from './summary.ts';

const alice = (...rules) => user({ acls: rules.map(acl) });
const OPEN = withConfig(securedKafka(), 'allow.everyone.if.no.acl.found: true');

function ask(texts, question, name = 'alice') {
  const { realm, parties } = gridOf(documents(...texts));
  const { client } = parties.find((party) => party.name === name);
  const [operation, resource, target] = question.split(' ');
  return realm.authorizer.decide(client, operation, resource, target);
}

test.each([
  [['allow Read topic orders'], 'Read topic orders', 'allowed'],
  [['allow Read topic orders'], 'Read topic orders-eu', 'denied'],
  [['allow Read topic orders'], 'Write topic orders', 'denied'],
  [['allow Read topic orders'], 'Read group orders', 'denied'],
  [['allow Read topic orders*'], 'Read topic orders', 'allowed'],
  [['allow Read topic orders*'], 'Read topic order', 'denied'],
  [['allow Read topic *'], 'Read topic anything', 'allowed'],
  [['allow Read topic **'], 'Read topic anything', 'denied'],
  [['allow All topic *', 'deny Read topic o*'], 'Read topic orders', 'denied'],
  [['allow Read topic orders', 'deny All topic *'], 'Read topic orders', 'denied'],
  [['allow Delete topic orders'], 'Describe topic orders', 'allowed'],
  [['allow Create topic orders'], 'Describe topic orders', 'denied'],
  [['allow AlterConfigs topic orders'], 'DescribeConfigs topic orders', 'allowed'],
  [['allow Alter topic orders'], 'DescribeConfigs topic orders', 'denied'],
  [['allow Write topic orders', 'deny Read topic orders'], 'Describe topic orders', 'allowed'],
  [['allow Read topic orders 10.0.0.1'], 'Read topic orders', 'some-hosts'],
  [['allow Read topic orders', 'deny Read topic orders 10.0.0.1'], 'Read topic orders', 'some-hosts'],
  [['allow Read topic orders 10.0.0.1', 'deny Read topic * 10.0.0.1'], 'Read topic orders', 'denied'],
  [['allow Read topic orders 10.0.0.0/8'], 'Read topic orders', 'denied'],
  [['allow Read topic orders', 'deny Read topic orders app.example.com'], 'Read topic orders', 'allowed'],
  [['allow Write transactionalId tx-*'], 'Describe transactionalId tx-1', 'allowed'],
  [['allow IdempotentWrite cluster'], 'IdempotentWrite cluster kafka-cluster', 'allowed'],
  [['allow Read topic shop-${ENV}'], 'Read topic shop-eu', 'unknown'],
  [['allow Read topic shop-${ENV}'], 'Read topic orders', 'denied'],
  [['allow Read topic *', 'deny Read topic ${SECRET}'], 'Read topic orders', 'unknown'],
  [['allow ${OPERATION} topic orders'], 'Read topic orders', 'unknown'],
])('%j: %s is %s', (rules, question, state) => {
  expect(ask([securedKafka(), alice(...rules)], question).state).toBe(state);
});

test('a verdict says why, and leads to the ACL that decided it', () => {
  const analysis = study(documents(securedKafka(), alice('allow Read topic shop-*', 'deny All topic shop-pay')));
  const [{ authorizer, users }] = realmsOf(analysis.report);
  const allowed = authorizer.decide(users[0], 'Describe', 'topic', 'shop-eu');
  expect(allowed.reason).toBe('An ACL allows Read on topics that start with `shop-`, which includes Describe.');
  expect(textAt(analysis, allowed.span)).toBe(acl('allow Read topic shop-*'));
  const denied = authorizer.decide(users[0], 'Read', 'topic', 'shop-pay');
  expect(textAt(analysis, denied.span)).toBe(acl('deny All topic shop-pay'));
});

test('a client that may not Describe a topic cannot use it', () => {
  const grid = gridOf(documents(securedKafka(), alice('allow Read topic orders', 'deny Describe topic orders')));
  expect(grid.cell(grid.parties[0], grid.rows[0]).read.state).toBe('denied');
});

describe('the cluster', () => {
  const withSuper = (name) => securedKafka({ authorization: `{ type: simple, superUsers: ["${name}"] }` });

  test('lets a super user past a deny, but only by its whole principal', () => {
    expect(ask([withSuper('CN=alice'), alice('deny All topic *')], 'Read topic a').cause).toBe('super-user');
    expect(ask([withSuper('bob;User:CN=alice'), user()], 'Read topic a').cause).toBe('super-user');
    expect(ask([withSuper('alice'), user()], 'Read topic a').state).toBe('denied');
    expect(ask([withSuper('${ADMIN}'), user()], 'Read topic a').state).toBe('unknown');
  });

  test("opens a resource to everyone only until anyone's ACL names it", () => {
    const texts = [OPEN, user(), user({ name: 'bob', acls: [acl('deny Delete topic pay*')] })];
    expect(ask(texts, 'Write topic orders').cause).toBe('allow-everyone');
    expect(ask(texts, 'Write topic payments').state).toBe('denied');
    expect(ask(texts, 'Read group payments').state).toBe('allowed');
  });

  test('without an authorizer allows all, except to a user that it refuses', () => {
    const bare = securedKafka({ authorization: null });
    expect(ask([bare, user()], 'Delete topic a').cause).toBe('no-authorizer');
    expect(ask([bare, alice('allow Read topic a')], 'Read topic a')).toMatchObject({
      state: 'denied',
      cause: 'obstacle',
    });
  });

  test('with an authorizer of its own gives no answer', () => {
    const custom = securedKafka({ authorization: '{ type: custom, authorizerClass: a.B, supportsAdminApi: true }' });
    expect(ask([custom, alice('allow Read topic a')], 'Read topic a').state).toBe('unknown');
  });

  test('gives no answer for a user that no operator sees', () => {
    const texts = [securedKafka().replace(', userOperator: {}', ''), alice('allow Read topic a')];
    expect(ask(texts, 'Read topic a').state).toBe('unknown');
  });

  test('knows the clients of a listener without authentication as ANONYMOUS', () => {
    const open = (authorization) => [securedKafka({ authentication: null, authorization })];
    expect(ask(open('{ type: simple }'), 'Read topic a', 'ANONYMOUS').state).toBe('denied');
    expect(ask(open('{ type: simple, superUsers: [ANONYMOUS] }'), 'Read topic a', 'ANONYMOUS').state).toBe('allowed');
  });
});

describe('the grid', () => {
  const texts = [
    securedKafka({ authorization: '{ type: simple, superUsers: [CN=root] }' }),
    ...['shop-a', 'shop-b', 'logs'].map((name) => topic(name)),
    alice('allow Read topic shop-*', 'deny Read topic shop-b', 'allow Write topic elsewhere'),
    user({ name: 'bob', authentication: '{ type: scram-sha-512 }', acls: [acl('allow Write topic *')] }),
    user({ name: 'carol' }),
  ];
  const grid = gridOf(documents(...texts));

  test('has a row for each topic and each other pattern', () => {
    expect(grid.rows.map(({ label }) => label)).toEqual(['logs', 'shop-a', 'shop-b', 'elsewhere', 'shop-*', '*']);
  });

  test('leaves out of its searches only the cells that no ACL concerns', () => {
    for (const row of grid.rows)
      for (const party of grid.parties) {
        const { read, write } = grid.cell(party, row);
        const concerned = read.cause !== 'no-acl' || write.cause !== 'no-acl';
        expect([grid.partiesOn([row]).includes(party), grid.rowsOf(party).includes(row)]).toEqual([
          concerned,
          concerned,
        ]);
      }
  });

  test('counts nobody whom no listener lets in', () => {
    expect(describeAudience(audienceOf(grid, grid.rows[1]))).toBe(
      '`CN=root` can write it, and `alice` and `CN=root` can read it.',
    );
  });

  test('finds the users of one topic among thousands without asking about the others', () => {
    const { report } = study(documents(securedKafka(), topic('t'), alice('allow Read topic t')));
    const [[first], [one]] = [report.users, report.topics];
    const count = Array.from({ length: 5000 }, (_, at) => at);
    const users = count.map((at) => {
      const acls = [{ ...first.detail.acls[0], name: `t-${at}.`, prefix: true }];
      return { ...first, name: `u-${at}`, detail: { ...first.detail, acls } };
    });
    const topics = count.map((at) => ({ ...one, topic: `t-${at}.events` }));
    const large = new AccessGrid(realmsOf({ ...report, users, topics })[0]);
    const row = large.rows.find(({ label }) => label === 't-1234.events');
    const parties = large.partiesOn([row]);
    expect(parties.map(({ name }) => name)).toEqual(['u-1234']);
    expect(large.rowsOf(parties[0]).map(({ label }) => label)).toEqual(['t-1234.events', 't-1234.*']);
  });
});

test('namesake clusters each keep their own users, and so do clusters that only labels name', () => {
  const other = user({ name: 'bob' }).replace('cluster: main', 'cluster: elsewhere');
  const files = {
    'a/all.yaml': documents(securedKafka(), user()),
    'b/all.yaml': documents(securedKafka(), topic('t'), other),
  };
  const realms = realmsOf(study(files).report);
  expect(realms.map(({ name, users, topics }) => [name, users.length, topics.length])).toEqual([
    ['main', 1, 0],
    ['main', 0, 1],
    ['elsewhere', 1, 0],
  ]);
});

test("each environment has its own answer, which leads to the overlay's ACL", () => {
  const patch = `patches:\n  - target: { kind: KafkaUser }\n    patch: |-\n      - op: add\n        path: /spec/authorization/acls/-\n        value: ${acl('deny Write topic t')}\n`;
  const analysis = study({
    'base/all.yaml': documents(securedKafka(), topic('t'), alice('allow Write topic t')),
    'base/kustomization.yaml': 'resources: [all.yaml]\n',
    'dev/kustomization.yaml': 'resources: [../base]\n',
    'prod/kustomization.yaml': `resources: [../base]\n${patch}`,
  });
  const answers = realmsOf(analysis.report).map((realm) => {
    const grid = new AccessGrid(realm);
    const { state, span } = grid.cell(grid.parties[0], grid.rows[0]).write;
    return [realm.environment, realm.topics.length, state, span.file];
  });
  expect(answers).toEqual([
    ['dev', 1, 'allowed', 'base/all.yaml'],
    ['prod', 1, 'denied', 'prod/kustomization.yaml'],
  ]);
});
