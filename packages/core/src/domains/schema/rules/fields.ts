/** What the CRDs ask of each field. */
import { defineRule } from '../../../model/rule.ts';
import { listener, pool, user } from './samples.ts';

const configured = (line: string): string => listener(`configuration:\n  ${line}\n`);
const userOperator = (value: string): string => `entityOperator:\n  userOperator:${value}\n`;
const certificate = (lines: string): string => user(`\n  authentication:\n    type: tls\n    ${lines}`);

export const unknownField = defineRule({
  code: 'unknown-field',
  fixable: true,
  area: 'schema',
  severity: 'error',
  title: 'No such field here',
  explanation:
    'The key is misspelled, in the wrong case or at the wrong depth. kubectl refuses the resource; a client without strict validation drops the field and says nothing.',
  example: { bad: configured('advertisedPort: 8443'), good: configured('advertisedPortTemplate: "8443"') },
});

export const notInRelease = defineRule({
  code: 'not-in-release',
  fixable: true,
  area: 'schema',
  severity: 'error',
  title: 'This release lacks the field or value',
  explanation:
    'It came in a later release, or API version `v1` dropped it. The message says which releases have it. If your operator is another release, choose that one.',
  example: {
    bad: configured('advertisedPortTemplate: "9000 + {nodeId}"'),
    good: configured('brokers: [{broker: 0, advertisedPort: 9000}]'),
    settings: { strimzi: '0.51' },
  },
});

export const missingField = defineRule({
  code: 'missing-field',
  fixable: true,
  area: 'schema',
  severity: 'error',
  title: 'A required field is missing',
  explanation:
    'The API server refuses the resource. A key with nothing after its colon counts as missing. Pasted fragments and patches are not asked for what they leave out.',
  example: { bad: pool('size: 100Gi'), good: pool('type: persistent-claim\n    size: 100Gi') },
});

export const wrongType = defineRule({
  code: 'wrong-type',
  fixable: true,
  area: 'schema',
  severity: 'error',
  title: 'The value is of the wrong type',
  explanation:
    'The API server never converts between types. Without quotes `8443`, `4.1` and `off` are not strings; with them, `"9094"` is no number; and a list needs its dash even for one item.',
  example: { bad: configured('advertisedPortTemplate: 8443'), good: configured('advertisedPortTemplate: "8443"') },
});

export const invalidValue = defineRule({
  code: 'invalid-value',
  fixable: true,
  area: 'schema',
  severity: 'error',
  title: 'The value is not one that the field takes',
  explanation:
    'The field has a fixed set of values or a fixed form, as listener names and quantities do. Letter case counts.',
  example: { bad: pool('type: Ephemeral'), good: pool('type: ephemeral') },
});

export const outOfRange = defineRule({
  code: 'out-of-range',
  fixable: true,
  area: 'schema',
  severity: 'error',
  title: 'The number is out of range',
  explanation:
    'The CRD sets a least or a greatest value. Listener ports start at 9092: to reach Kafka on 443, listen on a high port and advertise the low one from behind a proxy.',
  example: { bad: listener('', { port: '443' }), good: listener() },
});

export const fieldsDisagree = defineRule({
  code: 'fields-disagree',
  area: 'schema',
  severity: 'error',
  title: 'Fields break a rule between them',
  explanation:
    'The CRDs have a few rules across fields: an `env` item has either `value` or `valueFrom`, `validityDays` goes with a smaller `renewalDays`, and some types need a further field.',
  example: { bad: certificate('validityDays: 90'), good: certificate('validityDays: 90\n    renewalDays: 30') },
});

export const unusedField = defineRule({
  code: 'unused-field',
  fixable: true,
  area: 'schema',
  severity: 'warning',
  title: 'The field belongs to another type',
  explanation:
    'The CRD takes the fields of all types side by side, and the operator reads only those of the `type` that is set. Change the type, or remove the field.',
  example: { bad: pool('type: ephemeral\n    size: 100Gi'), good: pool('type: persistent-claim\n    size: 100Gi') },
});

export const deprecatedField = defineRule({
  code: 'deprecated-field',
  fixable: true,
  area: 'schema',
  severity: 'info',
  title: 'The field or value is deprecated',
  explanation: 'This release accepts it, but API version `v1` does not. The message says what takes its place.',
  example: {
    bad: userOperator('\n    reconciliationIntervalSeconds: 60'),
    good: userOperator('\n    reconciliationIntervalMs: 60000'),
    settings: { strimzi: '0.45' },
  },
});

export const droppedKey = defineRule({
  code: 'dropped-key',
  fixable: true,
  area: 'yaml',
  severity: 'warning',
  title: 'A component has nothing after its colon',
  explanation:
    'kubectl drops a key whose value is null, so the component does not run. Write `{}` to run it with its defaults.',
  example: { bad: userOperator(''), good: userOperator(' {}') },
});

export const surprisingScalar = defineRule({
  code: 'surprising-scalar',
  fixable: true,
  area: 'yaml',
  severity: 'warning',
  title: 'kubectl reads this otherwise than it looks',
  explanation:
    'kubectl follows YAML 1.1: without quotes `on` and `no` are booleans, `010` is octal for 8, and `1.10` is the number 1.1. The resource is accepted, with that other value.',
  example: { bad: pool('type: ephemeral', '010'), good: pool('type: ephemeral', '10') },
});

const withAcl = (rule: string): string =>
  user(`\n  authorization:\n    type: simple\n    acls:\n      - resource: { type: cluster }\n        ${rule}`, {
    version: 'v1beta2',
  });

export const aclOperationDropped = defineRule({
  code: 'acl-operation-dropped',
  area: 'schema',
  severity: 'error',
  title: 'The User Operator no longer sees `operation`',
  explanation:
    'On 0.49 to 0.51 the API server still takes `acls[].operation`, but the User Operator reads users as `v1`, which lacks it. The rule then has no operation, and the user is refused. Change to `operations` before 0.49.',
  fixable: true,
  example: {
    bad: withAcl('operation: Describe'),
    good: withAcl('operations: [Describe]'),
    settings: { strimzi: '0.49' },
  },
});
