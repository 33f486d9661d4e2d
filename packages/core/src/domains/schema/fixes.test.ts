import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderYaml } from '../../source/render.ts';
import { readPlain } from '../../source/scalars.ts';
import { study } from '../../testing/index.ts';
import * as fieldRules from './rules/fields.ts';
import * as objectRules from './rules/objects.ts';

const OURS = new Set(Object.values({ ...fieldRules, ...objectRules }).map(({ code }) => code));

const resource = (kind, spec) => ({
  apiVersion: 'kafka.strimzi.io/v1',
  kind,
  metadata: { name: 'main', labels: { 'strimzi.io/cluster': 'main' } },
  spec,
});

const configuration = {
  advertisedPortTemplate: '443',
  bootstrap: { alternativeNames: ['a.example.com'] },
  brokers: [{ broker: 0, advertisedHost: 'a' }],
};
const SOUND = [
  resource('Kafka', {
    kafka: {
      listeners: [
        { name: 'gateway', port: 9094, type: 'cluster-ip', tls: true, authentication: { type: 'tls' }, configuration },
      ],
      config: { 'a.version': '3.9' },
    },
    entityOperator: {
      userOperator: { reconciliationIntervalMs: 1 },
      template: { userOperatorContainer: { env: [{ name: 'A', value: 'b' }] } },
    },
  }),
  resource('KafkaNodePool', {
    replicas: 3,
    roles: ['broker', 'controller'],
    storage: { type: 'jbod', volumes: [{ id: 0, type: 'persistent-claim', size: '1Gi' }] },
    resources: { limits: { cpu: 1, memory: '2Gi' } },
  }),
  resource('KafkaUser', {
    authentication: { type: 'tls', validityDays: 9, renewalDays: 3 },
    authorization: { type: 'simple', acls: [{ resource: { type: 'topic', name: 'a' }, operations: ['Read'] }] },
  }),
];

const slotsIn = (holder, above = undefined) =>
  typeof holder === 'object' && holder !== null
    ? Object.keys(holder).flatMap((key) => [{ holder, key, above }, ...slotsIn(holder[key], holder)])
    : [];

const moved = (place) => (slot) => {
  const to = place(slot);
  if (Array.isArray(slot.holder) || typeof to !== 'object' || to === null || Array.isArray(to)) return;
  to[slot.key] = slot.holder[slot.key];
  delete slot.holder[slot.key];
};
const renamed =
  (rename) =>
  ({ holder, key }) => {
    if (Array.isArray(holder)) return;
    holder[rename(key)] = holder[key];
    if (rename(key) !== key) delete holder[key];
  };
const replaced =
  (replace) =>
  ({ holder, key }) =>
    Reflect.set(holder, key, replace(holder[key]));

const SLIPS = [
  moved(({ above }) => above),
  moved(
    ({ holder, key }) =>
      Object.entries(holder).find(([other, value]) => other !== key && typeof value === 'object')?.[1],
  ),
  renamed((key) => key.toUpperCase()),
  renamed((key) => key.slice(1)),
  renamed((key) => key.replace(/(Template|s)$/, '').replace(/M$/, 'Seconds')),
  replaced((value) => [value]),
  replaced((value) => (Array.isArray(value) ? value[0] : (value?.type ?? null))),
  replaced((value) => (typeof value === 'string' ? readPlain(value).value : JSON.stringify(value))),
  replaced((value) => (typeof value === 'string' ? `${value.toUpperCase()}B` : -1)),
  replaced(() => ({})),
];

const STYLES = [
  (value) => renderYaml(value),
  (value) => renderYaml(value, { indentLists: false }).replaceAll('\n', ' # note\r\n'),
  (value) => renderYaml(value, { flow: true }),
  (value) => JSON.stringify(value, null, 2),
];

const count = (text, part) => text.split(part).length - 1;

test('each fix of a random slip clears its problem, with edits that are apart and keep every comment', () => {
  let tried = 0;
  fc.assert(
    fc.property(
      fc.nat(SOUND.length - 1),
      fc.nat(999),
      fc.nat(SLIPS.length - 1),
      fc.nat(STYLES.length - 1),
      (which, where, slip, style) => {
        const damaged = structuredClone(SOUND[which]);
        const slots = slotsIn(damaged);
        SLIPS[slip](slots[where % slots.length]);
        const text = STYLES[style](damaged);
        const before = study({ 'a.yaml': text }, { strimzi: '1.2' });
        expect(before.report.complete).toBe(true);
        for (const { code, message, fixes } of before.report.problems.filter((problem) => OURS.has(problem.code))) {
          for (const { title, edits } of fixes) {
            tried++;
            const after = before.withChanges({ edits });
            const story = `${code}: ${title}\n${text}\n${after.workspace.files['a.yaml']}`;
            const sorted = edits.toSorted((a, b) => a.start - b.start || a.end - b.end);
            expect(
              sorted.every((edit, at) => at === 0 || sorted[at - 1].end <= edit.start),
              story,
            ).toBe(true);
            expect(after.report.detail.broken, story).toEqual([]);
            expect(
              after.report.problems.map((problem) => problem.message),
              story,
            ).not.toContain(message);
            expect(count(after.workspace.files['a.yaml'], '# note'), story).toBe(count(text, '# note'));
          }
        }
      },
    ),
    { seed: 7, numRuns: 600 },
  );
  expect(tried).toBeGreaterThan(200);
});
