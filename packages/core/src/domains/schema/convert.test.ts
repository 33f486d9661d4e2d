import { expect, test } from 'vitest';
import { convertToV1 } from '../../actions/upgrade/convert-to-v1.ts';
import { edited, errorsOf, problemOf, study } from '../../testing/index.ts';
import { pool, user } from './rules/samples.ts';

const kafka = ({ listener = '', rest = '', annotations = '{}' } = {}) => `apiVersion: kafka.strimzi.io/v1beta2 # old
kind: Kafka
metadata:
  name: main
  annotations: ${annotations}
spec:
  kafka:
    listeners:
      - name: plain
        port: 9092
        type: internal
        tls: false
${listener}${rest}---
`;
const POOL = pool('type: ephemeral').replace('[broker]', '[broker, controller]').replace('/v1', '/v1beta2');
const ZOOKEEPER = '  zookeeper:\n    replicas: 3\n    storage: {type: ephemeral}\n';
const acls = (rules) => user(`\n  authorization:\n    type: simple\n    acls:\n${rules}`, { version: 'v1beta1' });

/** `left` are the errors that 1.2 still finds afterwards. */
function convert(text, left = []) {
  const before = study(text, { strimzi: '0.51' });
  const rewrite = convertToV1(before);
  if (!rewrite.ok) throw new Error(rewrite.reason);
  expect(errorsOf(before.withChanges({ edits: rewrite.edits, settings: { strimzi: '1.2' } }))).toEqual(left);
  return { text: edited(before, rewrite.edits), notes: rewrite.notes.join(' ') };
}

test('drops, renames and moves fields, and keeps comments', () => {
  const rest = `    replicas: 3
    storage: {type: ephemeral}
    resources:
      limits:
        memory: 2Gi
${ZOOKEEPER}  entityOperator:
    topicOperator:
      reconciliationIntervalSeconds: 90 # slow
    userOperator:
      zookeeperSessionTimeoutSeconds: 6
`;
  const annotations = '{strimzi.io/kraft: enabled, strimzi.io/node-pools: enabled}';
  const { text, notes } = convert(kafka({ rest, annotations }) + POOL);
  const converted =
    '  entityOperator:\n    topicOperator:\n      reconciliationIntervalMs: 90000 # slow\n    userOperator: {}\n';
  const expected = `${kafka({ rest: converted, annotations })}${POOL}  resources:\n    limits:\n      memory: 2Gi\n`;
  expect(text).toBe(expected.replaceAll('v1beta2', 'v1'));
  expect(notes).toContain('`spec.kafka.resources` moves to each pool');
});

test('a pool keeps resources of its own', () => {
  const own = '  resources: {limits: {cpu: 1}}\n';
  const { text } = convert(kafka({ rest: '    resources: {limits: {cpu: 8}}\n' }) + POOL + own);
  expect(text).toContain(own);
  expect(text).not.toContain('cpu: 8');
});

test.each([
  ['operation: Read', 'operations: [Read]\n'],
  ['operation: Read\n        operations: [Write]', 'cluster}\n        operations: [Write]\n'],
  ['operation: Read\n        operations: []', 'operations: [Read]\n'],
])('an ACL with %j', (written, result) => {
  expect(convert(acls(`      - resource: {type: cluster}\n        ${written}`)).text).toContain(result);
});

test('a field behind an alias is converted where it is written', () => {
  const { text } = convert(
    acls('      - &rule\n        resource: {type: cluster}\n        operation: Read\n      - *rule'),
  );
  expect(text).toContain('operations: [Read]\n      - *rule');
});

test('a user without `spec` gets one, and other kinds are named', () => {
  const other = 'apiVersion: kafka.strimzi.io/v1beta2\nkind: KafkaRebalance\nmetadata: {name: all}\n';
  const left = [expect.stringMatching(/^api-version-not-served: .*KafkaRebalance/)];
  const { text, notes } = convert(`${user('', { version: 'v1beta2' })}---\n${other}`, left);
  expect(text).toBe(`${user()}---\n${other}`);
  expect(notes).toContain('does not convert `KafkaRebalance`');
});

test.each([
  [kafka({ rest: `    replicas: 3\n${ZOOKEEPER}` }), /hand\. `v1` has no ZooKeeper/],
  [kafka({ rest: ZOOKEEPER, annotations: '{strimzi.io/kraft: migration}' }) + POOL, /first migrate `main`/],
  [kafka({ rest: '    replicas: 3\n' }), /give `main` a KafkaNodePool/],
  [kafka({ rest: '    resources: {}\n' }), /belongs in each pool/],
  [kafka({ listener: '        authentication: {type: oauth}\n' }), /no type `oauth`/],
  [kafka({ listener: '        authentication: {type: custom, secrets: []}\n' }), /no `secrets`/],
  [kafka({ rest: '    authorization: {type: keycloak}\n' }), /no type `keycloak`/],
  [kafka({ rest: '  entityOperator:\n    userOperator:\n      reconciliationIntervalSeconds: ${S}\n' }), /by hand\.$/],
  [acls('      - resource: {type: cluster}'), /needs `operations`/],
  [user(), /nothing to convert/],
])('says what it cannot convert: %#', (text, reason) => {
  expect(convertToV1(study(text))).toMatchObject({ ok: false, reason: expect.stringMatching(reason) });
});

test('the deprecated version is noted once, and its fix converts all', () => {
  const before = study(kafka() + POOL);
  expect(before.report.problems.filter(({ code }) => code === 'api-version-deprecated')).toHaveLength(1);
  const { edits } = problemOf(before, 'api-version-deprecated').fixes[0];
  expect(edited(before, edits)).toBe((kafka() + POOL).replaceAll('v1beta2', 'v1'));
});

test('a version that is no longer served names the blocker in place of a fix', () => {
  const problem = problemOf(study(kafka({ rest: ZOOKEEPER }), { strimzi: '1.0' }), 'api-version-not-served');
  expect(problem).toMatchObject({ message: expect.stringContaining('first migrate'), fixes: [] });
});
