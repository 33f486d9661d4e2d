/** What the User Operator, or Kafka behind it, refuses in a KafkaUser. */
import { defineRule } from '../../model/rule.ts';
import { documents, securedKafka, user } from '../../model/samples.ts';

const READ = '{ resource: { type: topic, name: orders }, operations: [Read] }';

const withPassword = (reference: string): string =>
  user({ authentication: `{ type: scram-sha-512, password: { valueFrom: { secretKeyRef: ${reference} } } }` });

const secretWith = (name: string, key: string): string =>
  `apiVersion: v1\nkind: Secret\nmetadata:\n  name: ${name}\nstringData:\n  ${key}: example\n`;

export const aclsNotSupported = defineRule({
  code: 'acls-not-supported',
  area: 'access',
  severity: 'error',
  blocks: 'user',
  fixable: true,
  title: 'A user has ACLs that its cluster cannot store',
  explanation:
    'ACLs need a Kafka whose `authorization` is `simple`, `custom` with `supportsAdminApi: true`, or `keycloak` with `delegateToKafkaAcls: true`. With any other, or none, the User Operator refuses the user, which then gets no Secret either.',
  example: {
    bad: documents(securedKafka({ authorization: null }), user({ acls: [READ] })),
    good: documents(securedKafka(), user({ acls: [READ] })),
  },
});

export const aclOperations = defineRule({
  code: 'acl-operations',
  area: 'access',
  severity: 'error',
  blocks: 'user',
  fixable: true,
  title: 'An ACL has both `operation` and `operations`, or neither',
  explanation: 'The User Operator refuses the whole user. Give each rule the list `operations`, and nothing else.',
  example: {
    bad: user({
      version: 'v1beta2',
      acls: ['resource: { type: topic, name: orders }\noperation: Write\noperations: [Read]'],
    }),
    good: user({ version: 'v1beta2', acls: [READ] }),
    settings: { strimzi: '0.45' },
  },
});

export const aclWithoutName = defineRule({
  code: 'acl-without-name',
  area: 'access',
  severity: 'error',
  title: "An ACL's resource has no name",
  explanation:
    'A `topic`, `group` or `transactionalId` needs a `name` that is not empty. Without one the user gets its Secret, and never becomes ready. Write `"*"` for all.',
  example: { bad: user({ acls: ['{ resource: { type: topic }, operations: [Read] }'] }), good: user({ acls: [READ] }) },
});

export const passwordSource = defineRule({
  code: 'password-source',
  area: 'access',
  severity: 'error',
  blocks: 'user',
  title: "A user's own password cannot be found",
  explanation:
    "`password.valueFrom.secretKeyRef` needs a `name` and a `key`, and that Secret, in the user's namespace, must have the key. Otherwise the User Operator refuses the user.",
  example: {
    bad: documents(withPassword('{ name: passwords, key: alice }'), secretWith('passwords', 'bob')),
    good: documents(withPassword('{ name: passwords, key: alice }'), secretWith('passwords', 'alice')),
  },
});

export const passwordOverwritten = defineRule({
  code: 'password-overwritten',
  area: 'access',
  severity: 'warning',
  title: "A user's password lies in the Secret that the operator writes",
  explanation:
    "The User Operator replaces the data of the user's own Secret. A password under any other key than `password` is then gone, and the next reconciliation fails. Keep it in a Secret of another name.",
  example: { bad: withPassword('{ name: alice, key: mine }'), good: withPassword('{ name: passwords, key: mine }') },
});

const withClientsCa = (key: string): string =>
  documents(
    `${securedKafka()}  clientsCa: { generateCertificateAuthority: false }\n`,
    secretWith('main-clients-ca-cert', key),
    user(),
  );

export const clientsCaIncomplete = defineRule({
  code: 'clients-ca-incomplete',
  area: 'access',
  severity: 'error',
  blocks: 'user',
  title: "The clients CA cannot sign a user's certificate",
  explanation:
    'With a clients CA of your own, the User Operator reads `ca.crt` from `CLUSTER-clients-ca-cert` and `ca.key` from `CLUSTER-clients-ca`. Under other keys, such as `tls.crt`, it finds nothing and refuses every `tls` user.',
  example: { bad: withClientsCa('tls.crt'), good: withClientsCa('ca.crt') },
});

export const quotaZero = defineRule({
  code: 'quota-zero',
  area: 'access',
  severity: 'error',
  fixable: true,
  title: 'A quota is zero',
  explanation:
    'The CRD allows 0, but a KRaft controller takes only quotas above zero, so the user never becomes ready. Leave the quota out for no limit.',
  example: {
    bad: `${user()}  quotas:\n    producerByteRate: 0\n    consumerByteRate: 1048576\n`,
    good: `${user()}  quotas:\n    consumerByteRate: 1048576\n`,
  },
});

export const userWithoutSpec = defineRule({
  code: 'user-without-spec',
  area: 'access',
  severity: 'error',
  blocks: 'user',
  title: 'A user has no `spec`',
  explanation: 'API versions before `v1` store such a user, and the User Operator then fails on it. Give it a `spec`.',
  example: {
    bad: user({ version: 'v1beta2' }).replace(/^spec:.*/ms, ''),
    good: user({ version: 'v1beta2' }),
    settings: { strimzi: '0.45' },
  },
});

export const userPaused = defineRule({
  code: 'user-paused',
  area: 'access',
  severity: 'info',
  title: 'A user is paused',
  explanation:
    'While `strimzi.io/pause-reconciliation` is true, the User Operator makes no Secret or ACL for the user, and changes none that exist.',
  example: { bad: user({ annotations: { 'strimzi.io/pause-reconciliation': 'true' } }), good: user() },
});
