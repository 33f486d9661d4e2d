import { expect, test } from 'vitest';
import { documents, kafka, operator, pool } from '../model/samples.ts';
import { study } from '../testing/index.ts';
import { listenersHeadline } from './headlines.ts';

const TAKEN = '{ name: plain, port: 9404, type: internal, tls: false }';
const blockers = (text, key = 'blockedBy') =>
  study(text).report.clusters.map(({ detail }) => detail[key].map(({ code }) => code));

test.each([
  ['a sound cluster', documents(kafka(), pool()), []],
  ['a rule that declares it', documents(kafka({ listener: TAKEN }), pool()), ['listener-port-taken']],
  ['a pool that the API server refuses', documents(kafka(), `${pool()}  replcas: 1\n`), ['unknown-field']],
  ['an operator that does not start', documents(kafka(), pool(), operator('1.2.0', '+No')), ['unknown-feature-gate']],
  ['a suppressed error', documents(kafka({ listener: `${TAKEN} # slipway-ignore listener-port-taken` }), pool()), []],
  ['a pool of no cluster', documents(kafka(), pool(), `${pool({ name: 'b', cluster: 'c' })}  replcas: 1\n`), []],
])('what blocks %s', (_, text, codes) => {
  expect(blockers(text)).toEqual([codes]);
});

test('an error blocks only its own item of a List', () => {
  const item = (text) => `- ${text.trim().replaceAll('\n', '\n  ')}\n`;
  const items = [kafka({ name: 'a', listener: TAKEN }), kafka({ name: 'b' })].map(item).join('');
  expect(blockers(`apiVersion: v1\nkind: List\nitems:\n${items}`)).toEqual([['listener-port-taken'], []]);
});

test('a refusal that no problem in the cluster states still blocks it', () => {
  const { report } = study(documents(kafka(), pool()), { featureGates: '+No' });
  expect(report.clusters[0].detail.blockedBy).toMatchObject([{ code: null, reason: expect.stringContaining('No') }]);
});

test('the brokers run without their Entity Operator', () => {
  const watching = `${kafka()}  entityOperator:\n    userOperator: { watchedNamespace: apps }\n`;
  const text = documents(watching, pool(), operator('1.2.0', ''));
  const placed = text.replaceAll('metadata:\n', 'metadata:\n  namespace: kafka\n');
  expect(blockers(placed)).toEqual([[]]);
  expect(blockers(placed, 'entityOperatorBlockedBy')).toEqual([['watched-namespace-disabled']]);
});

test('the headline says what blocks the addresses, and the released fields keep their values', () => {
  const { report } = study(documents(kafka({ listener: TAKEN }), pool()));
  const [cluster] = report.clusters;
  expect(listenersHeadline(report, cluster)).toMatchObject({
    tone: 'error',
    sentence: '1 error blocks `main`, so these addresses hold only once it is mended.',
    blocker: { reason: expect.stringContaining('Port 9404') },
  });
  expect(cluster.kraft.released).toBe('kraft');
  expect(cluster.listeners[0].brokers.map(({ port }) => port)).toEqual([9404, 9404, 9404]);
});
