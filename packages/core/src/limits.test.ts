import { expect, test } from 'vitest';
import { LIMITS } from './base/limits.ts';
import { documents, kafka, pool } from './model/samples.ts';
import { listenerWith } from './testing/clusters.ts';
import { codesOf, problemOf, study } from './testing/index.ts';

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const POD =
  'kind: Pod\nmetadata:\n  annotations:\n    injector.tumblr.com/request: logs\nspec:\n  containers: [{ name: app }]\n';

test('a name that is too long to be valid is refused, and is not repeated whole in every row', () => {
  const name = 'x'.repeat(100_000);
  const listener = listenerWith('cluster-ip', `advertisedHostTemplate: "${'{nodePodName}'.repeat(50)}"`);
  const analysis = study(documents(kafka({ name, listener }), pool({ name, cluster: name })));
  const [{ nodes, listeners }] = analysis.report.clusters;
  expect(codesOf(analysis)).toContain('invalid-name');
  expect(nodes.map(({ pod }) => pod.length)).toEqual([605, 605, 605]);
  expect(listeners[0].brokers[0].host).toBe(`${'x'.repeat(300)}…`);
});

test('namesakes that all take the same pools stop at a limit', () => {
  const pools = times(LIMITS.poolUses / 200, (at) => pool({ name: `p${at}`, replicas: at === 0 ? 1 : 0 }));
  const analysis = study(documents(...times(201, () => kafka()), ...pools));
  expect(analysis.report.clusters.map(({ nodes }) => nodes.length)).toEqual([...times(200, () => 1), 0]);
  expect(problemOf(analysis, 'limit-reached').message).toContain('100,000 pools');
});

test.each([
  [`${'a/'.repeat(LIMITS.pathCharacters)}kafka.yaml`, kafka(), 'limit-reached'],
  ['bytes.yaml', new Uint8Array(3), 'unreadable-text'],
])('a file that cannot be taken costs only itself (%#)', (path, text, code) => {
  const analysis = study({ [path]: text, ['__proto__']: documents(kafka(), pool()) });
  expect(codesOf(analysis)).toEqual([code]);
  expect(analysis.report.clusters).toMatchObject([{ file: '__proto__' }]);
});

test('a pod lists only its first faults of one kind', () => {
  const mounts = times(50, (at) => `  - { name: v${at}, mountPath: /v${at} }\n`).join('');
  const analysis = study({ 'logs.yaml': `name: logs\nvolumeMounts:\n${mounts}`, 'pod.yaml': POD });
  expect(codesOf(analysis)).toEqual(times(10, () => 'mount-without-volume'));
});

test('the lists inside an injected container count as items', () => {
  const config = `name: logs\ncontainers: [{ name: a, image: a, args: [${'a,'.repeat(LIMITS.sidecarItems / 100)}] }]\n`;
  const { report } = study({ 'logs.yaml': config, 'pods.yaml': documents(...times(101, () => POD)) });
  expect([report.pods.length, report.complete]).toEqual([99, false]);
});

test.each([[[1n]], [new Array(2)], [[-1]], ['0'], [Symbol('ids')]])(
  'unusable preview IDs are one problem (%#)',
  (previewNodeIds) => {
    const analysis = study(listenerWith('internal'), { previewNodeIds });
    expect(codesOf(analysis)).toEqual(['bad-setting']);
    expect(analysis.report.clusters[0].nodes.map(({ id }) => id)).toEqual([0, 1, 2]);
  },
);

test('a DNS domain may end in a dot', () => {
  const { clusters } = study(listenerWith('internal', 'useServiceDnsDomain: true'), {
    dnsDomain: 'cluster.local.',
  }).report;
  expect(clusters[0].listeners[0].bootstrap.host).toBe('my-cluster-kafka-bootstrap.default.svc.cluster.local.');
});
