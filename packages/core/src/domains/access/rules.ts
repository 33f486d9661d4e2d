import { defineRule } from '../../model/rule.ts';
import { documents, securedKafka, user } from '../../model/samples.ts';

const acl = (resource: string, operations = 'Write', rest = ''): string =>
  `{ resource: { ${resource} }, operations: [${operations}]${rest} }`;

const ORDERS = 'type: topic, name: orders';

const topic = (name: string): string =>
  `apiVersion: kafka.strimzi.io/v1\nkind: KafkaTopic\nmetadata:\n  name: ${name}\n  labels:\n    strimzi.io/cluster: main\nspec: {}\n`;

export const userWithoutListener = defineRule({
  code: 'user-without-listener',
  area: 'access',
  severity: 'warning',
  fixable: true,
  title: 'No listener lets a user in',
  explanation:
    'The user is accepted, and its credentials open nothing. A `tls` or `tls-external` user needs a listener with `tls` authentication, and a `scram-sha-512` user one of that type. A user for an OAuth listener leaves `authentication` out.',
  example: {
    bad: documents(securedKafka({ authentication: 'scram-sha-512' }), user()),
    good: documents(securedKafka(), user()),
  },
});

export const anonymousDenied = defineRule({
  code: 'anonymous-denied',
  area: 'access',
  severity: 'warning',
  title: 'A listener has no authentication, and ACLs deny its clients',
  explanation:
    "`tls: true` only encrypts. Without `authentication` every client is `ANONYMOUS`, to whom no KafkaUser's ACLs apply, so `simple` authorization denies it everything. Give the listener `authentication`.",
  example: { bad: securedKafka({ authentication: null }), good: securedKafka() },
});

export const superUserMismatch = defineRule({
  code: 'super-user-mismatch',
  area: 'access',
  severity: 'warning',
  fixable: true,
  title: 'A super user is not written as Kafka knows it',
  explanation:
    'Kafka compares the whole text. A user with a certificate is `CN=name`, any other is the bare name, and Strimzi adds `User:` itself.',
  example: {
    bad: documents(securedKafka({ authorization: '{ type: simple, superUsers: [alice] }' }), user()),
    good: documents(securedKafka({ authorization: '{ type: simple, superUsers: [CN=alice] }' }), user()),
  },
});

export const readerWithoutGroup = defineRule({
  code: 'reader-without-group',
  area: 'access',
  severity: 'info',
  fixable: true,
  title: 'A user may read a topic, and may join no group',
  explanation:
    'To subscribe or to commit offsets, a consumer needs `Read` on its group too. Only one that assigns itself partitions and commits nothing can do without.',
  example: {
    bad: user({ acls: [acl(ORDERS, 'Read')] }),
    good: user({ acls: [acl(ORDERS, 'Read'), acl('type: group, name: alice', 'Read')] }),
  },
});

export const aclNearTopic = defineRule({
  code: 'acl-near-topic',
  area: 'access',
  severity: 'warning',
  fixable: true,
  title: 'An ACL nearly names a declared topic',
  explanation:
    "Kafka compares names exactly, and knows a topic by its `topicName` where it has one. An ACL that differs from a declared topic in case or punctuation, or has the resource's name, is a warning. One that is a letter off is a note, since that topic may exist elsewhere.",
  example: {
    bad: documents(topic('shop.orders'), user({ acls: [acl('type: topic, name: shop-orders')] })),
    good: documents(topic('shop.orders'), user({ acls: [acl('type: topic, name: shop.orders')] })),
  },
});

export const aclWildcardIsText = defineRule({
  code: 'acl-wildcard-is-text',
  area: 'access',
  severity: 'warning',
  fixable: true,
  title: 'A `*` in an ACL is taken as text',
  explanation:
    'Only the literal name `*` is a wildcard. In a longer name, or with `patternType: prefix`, it is a character like any other. For names that start alike, write their start with `patternType: prefix`.',
  example: {
    bad: user({ acls: ['resource:\n  type: topic\n  name: shop-*\noperations: [Write]'] }),
    good: user({ acls: [acl('type: topic, name: shop-, patternType: prefix')] }),
  },
});

export const aclHostNeverMatches = defineRule({
  code: 'acl-host-never-matches',
  area: 'access',
  severity: 'warning',
  title: "An ACL's host is no IP address",
  explanation:
    "Kafka compares `host`, as text, with the client's IP address. A name, a range, a pattern or a shortened IPv6 address never matches, so the rule does nothing.",
  example: {
    bad: user({ acls: [acl(ORDERS, 'Write', ', host: 10.0.0.0/8')] }),
    good: user({ acls: [acl(ORDERS, 'Write', ', host: 10.0.0.7')] }),
  },
});
