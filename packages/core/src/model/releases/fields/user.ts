import { atLeast, listOf, object, oneOf, REQUIRED, retired, TEXT } from './build.ts';
import { FROM_SECRET, resource } from './common.ts';
import { OBJECT_TEMPLATE } from './templates.ts';

const AUTHENTICATION = object(
  "a user's `authentication`",
  {
    type: [
      oneOf(
        { value: 'tls', doc: 'The Secret holds a certificate and key from the clients CA.' },
        { value: 'scram-sha-512', doc: 'The Secret holds a password.' },
        { value: 'tls-external', doc: 'The certificate is issued elsewhere, so there is no Secret.' },
      ),
      'The credentials of the user. They must suit the listener that it connects to.',
      REQUIRED,
    ],
    password: [
      object('`password`', { valueFrom: [FROM_SECRET, 'Where the password is kept.', REQUIRED] }),
      'Your own password, in place of a random one.',
      { types: ['scram-sha-512'] },
    ],
    validityDays: [
      atLeast(1),
      "How long this user's certificate lasts. It goes with `renewalDays`.",
      { since: '1.1', types: ['tls'] },
    ],
    renewalDays: [
      atLeast(1),
      'How long before its end it is renewed: less than `validityDays`.',
      { since: '1.1', types: ['tls'] },
    ],
  },
  [
    { rule: 'only-for', keys: ['validityDays', 'renewalDays'], type: 'tls', since: '1.1' },
    { rule: 'together', keys: ['validityDays', 'renewalDays'], type: 'tls', since: '1.1' },
    { rule: 'less-than', keys: ['renewalDays', 'validityDays'], type: 'tls', since: '1.1' },
  ],
);

const OPERATION = oneOf(
  'Read',
  'Write',
  'Create',
  'Delete',
  'Alter',
  'Describe',
  'ClusterAction',
  'AlterConfigs',
  'DescribeConfigs',
  'IdempotentWrite',
  'All',
);

const ACL = object('an ACL rule', {
  resource: [
    object("an ACL's `resource`", {
      type: [oneOf('topic', 'group', 'cluster', 'transactionalId'), 'The kind of thing.', REQUIRED],
      name: [TEXT, 'Its name, or `"*"` for all.', { types: ['topic', 'group', 'transactionalId'] }],
      patternType: [
        oneOf('literal', 'prefix'),
        'Whether `name` is the whole name, as by default, or its start.',
        { types: ['topic', 'group', 'transactionalId'] },
      ],
    }),
    'What the rule is about.',
    REQUIRED,
  ],
  operations: [listOf(OPERATION), 'The actions that it covers.', { required: { api: 'v1' } }],
  operation: [OPERATION, 'The one action that it covers.', retired('0.38', 'Use the list `operations`.')],
  type: [oneOf('allow', 'deny'), 'Whether it grants, as by default, or forbids.'],
  host: [TEXT, 'The client address that it applies to. The default is any.'],
});

const SPEC = object("a user's `spec`", {
  authentication: [AUTHENTICATION, 'The credentials to make. Without it the user gets no Secret.'],
  authorization: [
    object("a user's `authorization`", {
      type: [oneOf('simple'), "Kafka's own ACLs.", REQUIRED],
      acls: [listOf(ACL), 'The rules for this user.', REQUIRED],
    }),
    'What the user may do. The Kafka needs `authorization` too.',
  ],
  quotas: [
    object("a user's `quotas`", {
      producerByteRate: [atLeast(0), 'Bytes a second that it may write to each broker.'],
      consumerByteRate: [atLeast(0), 'Bytes a second that it may read from each broker.'],
      requestPercentage: [atLeast(0), "Its share of a broker's threads, in percent of one."],
      controllerMutationRate: [{ type: 'number', min: 0 }, 'Partitions a second that it may create or delete.'],
    }),
    'Limits on what the user may use.',
  ],
  template: [
    object("a user's `template`", {
      secret: [
        OBJECT_TEMPLATE,
        "Labels and annotations for the user's Secret. Annotations here are the way to stop Argo CD from pruning it.",
      ],
    }),
    'Changes to the Secret that the operator makes.',
  ],
});

export const KAFKA_USER = resource(
  'KafkaUser',
  SPEC,
  'A client of the Kafka that the label `strimzi.io/cluster` names.',
  {
    username: [TEXT, 'The name by which Kafka knows the user.'],
    secret: [TEXT, 'The Secret that holds its credentials.'],
  },
);
