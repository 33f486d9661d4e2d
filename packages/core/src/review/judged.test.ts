import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { analyze, compare } from '../index.ts';
import { study } from '../testing/index.ts';
import { reviewMarkdown } from './markdown.ts';
import { prepareReview } from './sides.ts';
import { changesOf, design, kafka, listener, pod, pool, yamlOf } from './testing/designs.ts';
import { changesFrom, estate, withFields } from './testing/estate.ts';
import { caveatsOf } from './verdict.ts';

const K = 'kafka spec kafka';
const VOLUME = 'brokers spec storage volumes 1';
const CRUISE = { 'kafka spec cruiseControl': {} };
const UNMANAGED = { 'topic metadata annotations strimzi.io/managed': 'false' };

test.each([
  ['data-loss', /`kafka\/orders` is removed/, { topic: undefined }],
  ['safe', /not managed/, { topic: undefined }, UNMANAGED],
  ['unjudged', /leave it/, { topic: undefined }, { 'topic metadata annotations helm.sh/resource-policy': 'keep' }],
  ['data-loss', /`kafka\/orders` is removed/, { 'topic metadata name': 'sales' }],
  ['data-loss', /`storage` start on empty volumes/, { 'brokers metadata name': 'storage' }],
  ['data-loss', /ephemeral/, { 'controllers spec storage': { type: 'ephemeral' } }],
  ['data-loss', /volumes\[1\]` is removed/, { [VOLUME]: undefined }],
  ['data-loss', /1 day in place of 3 days/, { 'topic spec config retention.ms': 86_400_000 }],
  ['safe', /7 days in place of 3 days/, { 'topic spec config retention.ms': 604_800_000 }],
  [
    'data-loss',
    /3 days in place of for ever/,
    { 'topic spec config retention.ms': undefined },
    { 'topic spec config retention.ms': -1 },
  ],
  [
    'safe',
    /only compacted/,
    { 'topic spec config retention.ms': 1 },
    { 'topic spec config cleanup.policy': 'compact' },
  ],
  ['data-loss', /last record of each key/, { 'topic spec config cleanup.policy': 'compact' }],
  ['data-loss', /1 day in place of 3 days/, { [`${K} config log.retention.hours`]: 24 }],
  ['data-loss', /empty topic/, { 'connect spec offsetStorageTopic': 'other' }],
  ['cut-off', /scram-sha-512/, { 'user spec authentication type': 'scram-sha-512' }],
  ['cut-off', /network policy/, { [`${K} listeners 0 networkPolicyPeers 0 podSelector matchLabels app`]: 'till' }],
  ['cut-off', /lost name/, { [`${K} listeners 1 configuration bootstrap alternativeNames`]: undefined }],
  ['cut-off', /advertised address stays/, { [`${K} listeners 1 configuration hostTemplate`]: 'x{nodeId}.example.com' }],
  ['cut-off', /`kafka\/pipes` is removed/, { connect: undefined, connector: undefined }],
  ['cut-off', /no more records/, { 'connector spec state': 'stopped' }],
  ['refused', /cannot shrink/, { [`${VOLUME} size`]: '100G' }],
  ['safe', /grows each claim/, { [`${VOLUME} size`]: '1Ti' }],
  ['refused', /`standard` to `fast`/, { [`${VOLUME} class`]: 'fast' }],
  ['refused', /`1Ti`, but the operator ignores/, { [`${VOLUME} class`]: 'fast', [`${VOLUME} size`]: '1Ti' }],
  ['refused', /`12` to `3`/, { 'topic spec partitions': 3 }],
  ['refused', /cannot rename/, { 'topic spec topicName': 'Orders' }],
  ['refused', /without Cruise Control/, { 'topic spec replicas': 2 }],
  ['weakens', /Cruise Control carries out/, { 'topic spec replicas': 2 }, CRUISE],
  ['refused', /quorum/, { 'controllers spec replicas': 5 }],
  ['refused', /quorum/, { 'brokers spec roles': ['broker', 'controller'] }],
  ['refused', /refuses to go back/, { [`${K} version`]: '4.2.0' }],
  [
    'refused',
    /paused/,
    { 'topic spec partitions': 24 },
    { 'topic metadata annotations strimzi.io/pause-reconciliation': 'true' },
  ],
  ['weakens', /once 1 replica has it/, { 'topic spec config min.insync.replicas': 1 }],
  ['weakens', /whenever a broker restarts/, { [`${K} config min.insync.replicas`]: 3 }],
  ['weakens', /lets everyone in/, { [`${K} listeners 0 networkPolicyPeers`]: undefined }],
  ['cut-off', /`shop` loses Write on/, { 'user spec authorization acls 0 operations': ['Read'] }],
  ['weakens', /`shop` gains Delete on/, { 'user spec authorization acls 0 operations': ['Read', 'Write', 'Delete'] }],
  [
    'weakens',
    /anyone may connect/,
    { [`${K} listeners 0 authentication`]: undefined },
    { [`${K} authorization`]: undefined, user: undefined },
  ],
  ['weakens', /super user/, { [`${K} authorization superUsers`]: ['CN=admin', 'CN=ops'] }],
  ['restart', /pods `main-brokers` 0–2\.$/, { 'brokers spec resources requests memory': '8Gi' }],
  ['restart', /pods `main-brokers` 0–2\.$/, { [`${K} jvmOptions -Xmx`]: '3g' }],
  ['restart', /`main-brokers` 0–2 and `main-controllers` 3–5/, { [`${K} version`]: '4.3.1' }],
  [
    'unjudged',
    /8Gi`\.$/,
    { 'brokers spec resources requests memory': '8Gi' },
    { 'kafka metadata annotations strimzi.io/in-place-resizing': 'true' },
  ],
  ['unjudged', /num.io.threads` is set to `16`\.$/, { [`${K} config num.io.threads`]: 16 }],
  ['safe', /`2` to `4`/, { 'connect spec replicas': 4 }],
])('the gravest change is %s: %s', (consequence, words, fields, shared?) => {
  const changes = changesFrom(fields, shared);
  expect(changes[0].consequence).toBe(consequence);
  const change = changes.find((one) => one.consequence === consequence && words.test(one.summary));
  const disruptive = ['data-loss', 'cut-off', 'refused'].includes(consequence);
  expect(change, changes.map(({ summary }) => summary).join('\n')).toMatchObject({
    disruptive,
    ...(disruptive && { remedy: expect.any(String) }),
  });
});

test('brokers that are added before another pool take free IDs, and move no running node', () => {
  const changes = changesFrom({ 'brokers spec replicas': 5 });
  expect(changes.filter(({ disruptive }) => disruptive)).toEqual([]);
  expect(changes.map(({ summary }) => summary).join()).toContain('Nodes 6 and 7 of `kafka/main` appear');
});

test('what means the same is no change', () => {
  const rule = (operation) => ({
    resource: { type: 'topic', name: 'orders', patternType: 'literal' },
    operations: [operation],
    host: '*',
  });
  expect(
    changesFrom({
      'brokers spec resources requests': { memory: '4096Mi', cpu: '0.5' },
      'brokers spec template': { pod: { metadata: {} } },
      [`${VOLUME} deleteClaim`]: false,
      [`${K} config min.insync.replicas`]: '2',
      'topic spec topicName': 'orders',
      'topic status': { topicName: 'orders' },
      'topic metadata resourceVersion': '7',
      'user spec authorization acls': [rule('Write'), rule('Read')],
    }),
  ).toEqual([]);
});

describe('every field', () => {
  const fieldsOf = (value, path) =>
    typeof value === 'object'
      ? Object.entries(value).flatMap(([key, part]) => [[[...path, key], part], ...fieldsOf(part, [...path, key])])
      : [];
  const FIELDS = fieldsOf(estate(), []).filter(
    ([path]) => path.length > 1 && !['kind', 'apiVersion'].includes(path[1]),
  );
  const told = (path, value) =>
    changesFrom({ [path.join(' ')]: value })
      .filter(({ detail }) => !detail.subject.startsWith('problem:'))
      .map(({ summary }) => summary)
      .join('\n');

  test('is in the review when its value changes', () => {
    const leaves = FIELDS.filter(([, value]) => typeof value !== 'object');
    expect(leaves.length).toBeGreaterThan(80);
    for (const [path, value] of leaves) {
      const other = { string: `z${value}`, number: value + 7, boolean: !value }[typeof value];
      // An effect may be told in other terms, such as node IDs in place of a count.
      const isEffect =
        ['replicas', 'tls', 'broker', 'advertisedHostTemplate'].includes(path.at(-1)) || path.includes('acls');
      expect(told(path, other), path.join('.')).toMatch(isEffect ? /./ : String(other));
    }
  });

  test('is in the review when it goes, or gains a field that Slipway does not know', () => {
    const property = fc.property(fc.constantFrom(...FIELDS), fc.boolean(), ([path, value], adds) => {
      const isMap = typeof value === 'object' && !Array.isArray(value);
      if (adds && isMap) expect(told([...path, 'novel'], 'zq'), path.join('.')).toContain('zq');
      else expect(told(path, undefined), path.join('.')).not.toBe('');
    });
    fc.assert(property, { seed: 13, numRuns: 80 });
  });
});

test('other kinds are counted by resource, workloads with no sidecar among them', () => {
  const plain = (name, image) => ({
    ...pod(name, ''),
    metadata: { name },
    spec: { containers: [{ name: 'app', image }] },
  });
  const secret = (password) => ({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'key' },
    stringData: { password },
  });
  const files = (version) => design(plain('a', version), plain('b', version), secret(`hunter-${version}`));
  expect(changesOf(files('v1'), files('v2')).map(({ summary }) => summary)).toEqual([
    '2 Pod resources, `default/a` and `default/b`, change.',
    'Secret `default/key` changes.',
  ]);
  expect(JSON.stringify(analyze({ files: files('v1') }).detail.deployed)).not.toContain('hunter');
});

test('a file that breaks is not taken to delete what it held', () => {
  const start = { ...design(kafka(), pool()), 'topic.yaml': yamlOf([estate().topic]) };
  const changes = changesOf(start, { ...start, 'topic.yaml': 'kind: [\n' });
  const effects = changes.filter(({ detail }) => !detail.subject.startsWith('problem:'));
  expect(effects).toMatchObject([{ consequence: 'unread', unread: { file: 'topic.yaml' } }]);
});

test('a cloned report gives the same changes, with the same lines', () => {
  const [before, after] = [3, 5].map((replicas) => analyze({ files: design(kafka(), pool(replicas)) }));
  expect(compare(structuredClone(before), structuredClone(after))).toEqual(compare(before, after));
});

test('a pool that can no longer be read moves no node and no address', () => {
  const start = { ...design(kafka([listener({})])), 'pool.yaml': yamlOf([pool()]) };
  const changes = changesOf(start, { ...start, 'pool.yaml': 'kind: [\n' });
  expect(changes.filter(({ consequence }) => ['data-loss', 'cut-off'].includes(consequence))).toEqual([]);
});

test('a namespace that is written for the first time gets a caveat', () => {
  const within = (namespace) =>
    analyze({ files: design({ ...estate().topic, metadata: { name: 'orders', namespace } }) });
  expect(caveatsOf(within(undefined), within('kafka'))).toEqual([expect.stringContaining('to `kafka`')]);
  expect(caveatsOf(within('old'), within('kafka'))).toEqual([]);
});

test('a block that appears is one change', () => {
  expect(changesFrom({ 'controllers spec resources': { requests: { cpu: 1, memory: '2Gi' } } })).toMatchObject([
    { consequence: 'restart', summary: expect.stringContaining('`{requests: {cpu: 1, memory: 2Gi}}`') },
  ]);
});

test('a pool that grows is told where no preview shows its nodes', () => {
  const alone = (replicas) => design(pool(replicas, { roles: ['broker'] }));
  expect(changesOf(alone(3), alone(5))).toMatchObject([
    { consequence: 'safe', summary: expect.stringContaining('`3` to `5`') },
  ]);
});

test('an export lists a resource whose only change is a credential, without the value', () => {
  const files = (password) => design(withFields({ 'connector spec config database.password': password }).connector);
  const markdown = reviewMarkdown(
    prepareReview(study(files('hunter-new')), {
      baseline: { label: 'main', files: files('hunter-old') },
      label: 'branch',
    }),
  );
  expect(markdown).toContain('KafkaConnector `kafka/sink` changes in a credential');
  expect(markdown).not.toContain('hunter');
});
