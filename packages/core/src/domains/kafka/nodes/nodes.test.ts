import { expect, test } from 'vitest';
import { documents, kafka, pool } from '../../../model/samples.ts';
import { codesOf, errorsOf, fixed, problemOf, study } from '../../../testing/index.ts';
import { formatIdList, parseIdList, repairIdList } from './id-list.ts';

const nodesOf = (...pools) =>
  study(documents(kafka(), ...pools)).report.clusters[0].nodes.map(
    ({ id, pool, idSource }) => `${id} ${pool} ${idSource}`,
  );
const next = (ids) => ({ annotations: { 'strimzi.io/next-node-ids': ids } });
const running = (text, ids) => `${text}status:\n  nodeIds: [${ids}]\n`;

test('pools are numbered by name, byte by byte', () => {
  expect(nodesOf(...['pool-2', 'pool-10'].map((name) => pool({ name, replicas: 1 })))).toEqual([
    '0 pool-10 predicted',
    '1 pool-2 predicted',
  ]);
});

test('an annotation is walked as written, reserves nothing, and may run out', () => {
  expect(nodesOf(pool({ name: 'a', replicas: 1 }), pool({ name: 'b', ...next('[0, 9-8]') }))).toEqual([
    '0 a predicted',
    '1 b predicted',
    '8 b pinned',
    '9 b pinned',
  ]);
});

test('a removed ID stays taken for the rest of the pass', () => {
  const shrinking = pool({ name: 'a', replicas: 1, annotations: { 'strimzi.io/remove-node-ids': '[0-2147483647]' } });
  expect(nodesOf(running(shrinking, [0, 1]), pool({ name: 'b', replicas: 1 }))).toEqual([
    '1 a status',
    '2 b predicted',
  ]);
});

test('a size that is a placeholder makes its IDs, and the free ones after it, assumed', () => {
  const unknown = pool({ name: 'a' }).replace('replicas: 3', 'replicas: ${N}');
  expect(nodesOf(unknown, pool({ name: 'b', replicas: 1 })).slice(2)).toEqual(['2 a assumed', '3 b assumed']);
  expect(codesOf(study(documents(kafka(), unknown)))).toEqual([]);
});

test.each([
  [
    '[ 7 , 010 - 12 ]',
    [
      [7, 7],
      [10, 12],
    ],
  ],
  [' ', []],
  ['[ ]', []],
  ['1-3', undefined],
  ['[1,]', undefined],
  ['[-1]', undefined],
  ['[1 0]', undefined],
  ['[2147483648]', undefined],
])('reads %j', (text, ranges) => {
  expect(parseIdList(text)).toEqual(ranges);
});

test('ID lists are written and mended', () => {
  expect(formatIdList([0, 1, 2, 7])).toBe('[0-2, 7]');
  expect(['10..19', '1 2,', 'ten'].map(repairIdList)).toEqual(['[10-19]', '[1, 2]', undefined]);
});

test('a half-typed pool raises no error but its own', () => {
  const text = documents(
    kafka(),
    pool({ roles: 'broker' }),
    `${pool({ name: 'control', roles: 'controller' })}  oops: [\n`,
  );
  expect(codesOf(study(text))).toEqual(['yaml-syntax']);
});

test('a pool in another namespace is named as the cause, with a fix', () => {
  const analysis = study(documents(kafka().replace('name: main', 'name: main\n  namespace: kafka'), pool()));
  expect(problemOf(analysis, 'stray-node-pool').message).toContain('choose it in the settings');
  expect(errorsOf(study(fixed(analysis, 'stray-node-pool')))).toEqual([]);
});

test('too many nodes cost only their own cluster', () => {
  const { report } = study(
    documents(
      kafka(),
      pool({ replicas: 2147483647 }),
      kafka({ name: 'small' }),
      pool({ name: 'few', cluster: 'small' }),
    ),
  );
  expect(report.clusters.map(({ nodes }) => nodes.length)).toEqual([0, 3]);
  expect([report.complete, report.problems.map(({ area }) => area)]).toEqual([false, ['limit']]);
});

test('annotations that repeat a taken range end at a limit', () => {
  const pools = [pool({ name: 'a', replicas: 9000 }), pool({ name: 'b', ...next(`[${Array(300).fill('0-8999')}]`) })];
  expect(codesOf(study(documents(kafka(), ...pools)))).toContain('limit-reached');
});

test('a malformed annotation is a warning before it is needed', () => {
  const analysis = study(documents(kafka(), running(pool(next('10-19')), '0, 1, 2')));
  expect(problemOf(analysis, 'malformed-node-ids').severity).toBe('warning');
});
