import { describe, expect, test } from 'vitest';
import { documents, securedKafka, user } from '../../model/samples.ts';
import { createEngine } from '../../report/engine.ts';
import { secretsHeadline } from '../../report/headlines.ts';
import { acl, topic, withConfig } from '../../testing/access.ts';
import { study } from '../../testing/index.ts';

const found = (texts, settings) =>
  study(documents(...texts), settings)
    .report.problems.filter(({ area }) => area === 'access')
    .map(({ code, severity }) => `${severity} ${code}`);

const writer = (name = 'orders') => user({ acls: [acl(`allow Write topic ${name}`)] });

test.each([
  ['{ type: simple }', false],
  [null, true],
  ['{ type: opa, url: "http://opa" }', true],
  ['{ type: custom, authorizerClass: a.B }', true],
  ['{ type: custom, authorizerClass: a.B, supportsAdminApi: true }', false],
  ['{ type: keycloak }', true],
  ['{ type: keycloak, delegateToKafkaAcls: true }', false],
  ['{ type: "${AUTHORIZER}" }', false],
])('ACLs under %s are refused: %s', (authorization, refused) => {
  expect(found([securedKafka({ authorization }), writer()])).toEqual(refused ? ['error acls-not-supported'] : []);
});

test('a rule that needs the Kafka is silent without it, or with only a part of it', () => {
  expect(found([writer()])).toEqual([]);
  expect(found(['entityOperator:\n  userOperator: {}\n', writer()])).toEqual([]);
});

test('both `operation` and `operations` matter only while the operator can see both', () => {
  const both = user({ version: 'v1beta2', acls: [acl('allow Write topic a').replace('{', '{"operation":"Write",')] });
  expect([found([both], { strimzi: '0.48' }), found([both], { strimzi: '0.49' })]).toEqual([
    ['error acl-operations'],
    [],
  ]);
});

test.each([
  ['tls', '{ type: tls-external }', false],
  ['tls', '{ type: scram-sha-512 }', true],
  ['tls', null, true],
  ['oauth', null, false],
  ['oauth', '{ type: tls }', true],
  ['custom', '{ type: tls }', false],
  ['"${LOGIN}"', '{ type: tls }', false],
])('a %s listener shuts out a user with %s: %s', (listener, authentication, shut) => {
  const texts = [
    securedKafka({ authentication: listener }),
    user({ authentication, acls: [acl('allow Write topic a')] }),
  ];
  expect(found(texts)).toEqual(shut ? ['warning user-without-listener'] : []);
});

test('where no listener authenticates, one warning stands for all users', () => {
  const bare = securedKafka({ authentication: null });
  expect(found([bare, user(), user({ name: 'bob' })])).toEqual(['warning anonymous-denied']);
  expect(found([withConfig(bare, 'allow.everyone.if.no.acl.found: "true"')])).toEqual([]);
});

test.each([
  ['User:CN=alice', true],
  ['alice', true],
  ['alice, CN=alice', false],
  ['CN=someone-else, bob', false],
])('the super users %s miss a tls user alice: %s', (list, missed) => {
  const kafka = securedKafka({ authorization: `{ type: simple, superUsers: [${list}] }` });
  expect(found([kafka, user()])).toEqual(missed ? ['warning super-user-mismatch'] : []);
});

test.each([
  ['Shop_Orders-v1', 'warning'],
  ['resource-name', 'warning'],
  ['shop.order-v1', 'info'],
  ['shop.odrers-v1', 'info'],
  ['shop.orders-v2', null],
  ['ship.orders-v1', null],
  ['shop.offers-v1', null],
])('an ACL for %s beside the topic shop.orders-v1 gets: %s', (name, severity) => {
  const texts = [topic('resource-name', '{ topicName: shop.orders-v1 }'), writer(name)];
  expect(found(texts)).toEqual(severity ? [`${severity} acl-near-topic`] : []);
});

test('a reader needs no group as a mirror or a super user, or where groups are open', () => {
  expect(found([user({ acls: ['allow Read topic *', 'allow Describe group *'].map(acl) })])).toEqual([]);
  const reader = user({ acls: [acl('allow Read topic a')] });
  expect(found([securedKafka(), reader])).toEqual(['info reader-without-group']);
  expect(found([securedKafka({ authorization: '{ type: simple, superUsers: [CN=alice] }' }), reader])).toEqual([]);
  expect(found([withConfig(securedKafka(), 'allow.everyone.if.no.acl.found: true'), reader])).toEqual([]);
});

test('a clients CA of your own must have the keys that the User Operator reads', () => {
  const own = `${securedKafka()}  clientsCa: { generateCertificateAuthority: false }\n`;
  const secret = (name, data) => `apiVersion: v1\nkind: Secret\nmetadata: { name: ${name} }\ndata: { ${data} }\n`;
  const wrong = secret('main-clients-ca', 'tls.key: YQ==');
  expect(found([own, wrong, user()])).toEqual(['error clients-ca-incomplete']);
  expect(found([own, secret('main-clients-ca', ''), user()])).toEqual([]);
  expect(found([own, wrong, user({ authentication: '{ type: tls-external }' })])).toEqual([]);
});

describe('a Secret that a refusal prevents', () => {
  const blockerOf = (...texts) => study(documents(...texts)).report.secrets[0].detail.blockedBy;

  test('keeps its released fields, and is shown as blocked', () => {
    const { report } = study(documents(securedKafka({ authorization: null }), writer()));
    expect(report.secrets[0]).toMatchObject({ name: 'alice', releasedLabels: { 'strimzi.io/cluster': 'main' } });
    expect(secretsHeadline(report)).toMatchObject({
      tone: 'error',
      sentence: expect.stringContaining('An error blocks the Secret'),
    });
  });

  test('names the error in the user or in its cluster', () => {
    expect(blockerOf(securedKafka(), user({ acls: [acl('allow Reed topic a')] }))?.by).toBe('user');
    expect(blockerOf(securedKafka().replace('9093', '80'), user())?.by).toBe('operator');
    expect(blockerOf(securedKafka(), writer())).toBeNull();
  });

  test('is not one whose ACL fails only after the Secret is written', () => {
    expect(blockerOf(securedKafka(), user({ acls: [acl('allow Read topic')] }))).toBeNull();
  });
});

test('an edit to the Kafka leaves its users the objects that they were', () => {
  const engine = createEngine();
  const usersAt = (port) =>
    engine.analyze({ files: { 'kafka.yaml': securedKafka().replace('9093', port), 'user.yaml': writer() } }).report
      .users;
  expect(usersAt('9094')[0]).toBe(usersAt('9095')[0]);
});

test('ACLs are refused only if no Kafka that may be meant takes them', () => {
  const [open, secured] = [securedKafka({ authorization: null }), securedKafka()];
  const isRefused = (files) =>
    study(files).report.problems.some(({ code, severity }) => code === 'acls-not-supported' && severity === 'error');
  expect(isRefused({ 'a/k.yaml': secured, 'b/k.yaml': open, 'c/u.yaml': writer() })).toBe(false);
  expect(isRefused({ 'a/k.yaml': open, 'b/k.yaml': open, 'c/u.yaml': writer() })).toBe(true);
  expect(isRefused({ 'a/k.yaml': secured, 'b/k.yaml': open, 'b/u.yaml': writer() })).toBe(true);
});
