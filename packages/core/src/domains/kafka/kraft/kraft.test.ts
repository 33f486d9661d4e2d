import { expect, test } from 'vitest';
import { documents, kafka, pool, ZOOKEEPER } from '../../../model/samples.ts';
import { codesOf, study } from '../../../testing/index.ts';

const version = 'v1beta2';
const cluster = (annotations, rest = '') => documents(kafka({ version, annotations }) + rest, pool({ version }));
const mode = (value) => ({ 'strimzi.io/kraft': value, 'strimzi.io/node-pools': 'enabled' });

test.each([
  ['', 'migration'],
  ['    config: { inter.broker.protocol.version: "3.9" }\n', 'migration'],
  ['    config: { inter.broker.protocol.version: "3.8" }\n', 'refused'],
  ['    version: 3.8.0\n    config: { inter.broker.protocol.version: "3.8" }\n', 'migration'],
])('a version that a migration leaves out is the default one: %j gives %s', (versions, released) => {
  const { clusters } = study(cluster(mode('migration'), versions + ZOOKEEPER), { strimzi: '0.45' }).report;
  expect(clusters[0].kraft.released).toBe(released);
});

test('without the pools annotation, a KRaft cluster is refused and its pools are ignored', () => {
  const analysis = study(cluster({ 'strimzi.io/kraft': 'enabled' }), { strimzi: '0.45' });
  expect(codesOf(analysis)).toEqual(['missing-node-pools-annotation', 'stray-node-pool']);
});

test('a leftover `spec.zookeeper` is pointed out, also where the API version is not served', () => {
  expect(codesOf(study(cluster(mode('enabled'), ZOOKEEPER), { strimzi: '1.2' }))).toContain('leftover-zookeeper');
});
