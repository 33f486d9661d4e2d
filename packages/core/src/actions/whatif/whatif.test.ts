import { describe, expect, test } from 'vitest';
import { RELEASES } from '../../model/releases/table.ts';
import { documents, kafka, pool, ZOOKEEPER } from '../../model/samples.ts';
import { clusterWith, firstCluster } from '../../testing/clusters.ts';
import { codesOf, edited, study } from '../../testing/index.ts';
import { tryKraft } from './kraft.ts';
import { pinNodeIds } from './pin.ts';
import { tryScale } from './scale.ts';

const ask = (query, analysis, args = {}) => query(analysis, { item: firstCluster(analysis), ...args });
const idsOf = (nodes) => nodes.map(({ id }) => id);
const OLD = { version: 'v1beta2' };
const annotations = { 'strimzi.io/kraft': 'enabled', 'strimzi.io/node-pools': 'enabled' };
const CLASSIC = `${kafka(OLD)}    replicas: 3\n    storage: { type: ephemeral }\n${ZOOKEEPER}`;
const TWO_POOLS = documents(
  kafka(),
  pool({ name: 'brokers', roles: 'broker' }),
  pool({ name: 'controllers', roles: 'controller' }),
);

/** The first release of each new outcome. */
const changesIn = ({ outcomes }) =>
  outcomes
    .filter(({ released }, at) => released !== outcomes[at - 1]?.released)
    .map(({ release, released }) => `${release} ${released}`);

describe('KRaft', () => {
  test('the strip shows where the outcome changes', () => {
    expect(changesIn(ask(tryKraft, study(CLASSIC)))).toEqual(['0.38 zookeeper', '0.46 refused']);
    expect(changesIn(ask(tryKraft, study(documents(kafka({ ...OLD, annotations }), pool(OLD)))))).toEqual([
      '0.38 refused',
      '0.40 kraft',
      '1.0 refused',
    ]);
  });

  test('the switches reach all four rows', () => {
    const analysis = study(CLASSIC, { strimzi: '0.39' });
    const rows = [false, true].flatMap((gate) =>
      ['enabled', null].map((annotation) => ask(tryKraft, analysis, { gate, annotation }).kraft),
    );
    expect(rows.map(({ designed, released }) => `${designed} ${released}`)).toEqual([
      'ignore-annotation zookeeper',
      'zookeeper zookeeper',
      'kraft refused',
      'zookeeper zookeeper',
    ]);
  });

  test('on 0.38 KRaft needs both gates, and each has a switch', () => {
    const analysis = study(documents(kafka({ ...OLD, annotations }) + CLASSIC.slice(kafka(OLD).length), pool(OLD)), {
      strimzi: '0.38',
    });
    const released = (switches) => ask(tryKraft, analysis, switches).kraft.released;
    expect([{}, { gate: true }, { gate: true, poolsGate: true }].map(released)).toEqual([
      'zookeeper',
      'refused',
      'kraft',
    ]);
  });

  test('the strip shows a release that refuses the Kafka version as refusing', () => {
    const analysis = study(documents(`${kafka({ ...OLD, annotations })}    version: 3.9.1\n`, pool(OLD)));
    expect(changesIn(ask(tryKraft, analysis))).toEqual([
      '0.38 refused',
      '0.45 kraft',
      '0.46 refused',
      '0.47 kraft',
      '0.48 refused',
    ]);
  });

  test('turning a retired gate off stops the operator', () => {
    const { kraft, detail } = ask(tryKraft, study(TWO_POOLS), { gate: false });
    expect([kraft.gate, kraft.released]).toEqual([false, 'refused']);
    expect(detail.released.reason).toContain('retired after 0.41');
  });

  test.each(RELEASES.map(({ id }) => id))('on %s no fix sets `enabled` on a ZooKeeper cluster', (strimzi) => {
    for (const value of [undefined, 'enable', 'true', 'disabled', 'migration']) {
      const head = kafka({ ...OLD, annotations: value ? { 'strimzi.io/kraft': value } : {} });
      const analysis = study(documents(head + CLASSIC.slice(kafka(OLD).length), pool(OLD)), { strimzi });
      const results = analysis.report.problems.flatMap(({ fixes }) =>
        fixes.map(({ edits }) => edited(analysis, edits)),
      );
      expect(results.filter((text) => /kraft: "?enabled/.test(text))).toEqual([]);
    }
  });
});

describe('scaling', () => {
  test('running nodes keep their IDs, and applying it gives the same', () => {
    const analysis = study(TWO_POOLS);
    const trial = ask(tryScale, analysis, { replicas: [['brokers', 5]] });
    expect([idsOf(trial.added), trial.removed]).toEqual([[6, 7], []]);
    const { nodes } = analysis.withChanges(trial.rewrite).report.clusters[0];
    expect(idsOf(nodes.filter(({ pool }) => pool === 'controllers'))).toEqual([3, 4, 5]);
  });

  test('only `replicas` changes where that is enough', () => {
    const text = clusterWith('internal');
    const analysis = study(text);
    expect(edited(analysis, ask(tryScale, analysis, { replicas: [['nodes', 12]] }).rewrite.edits)).toBe(
      text.replace('replicas: 3', 'replicas: 12'),
    );
    expect(ask(tryScale, analysis, { replicas: [] }).rewrite.edits).toEqual([]);
  });

  test('it warns as a review would: of the quorum, and of brokers that hold partitions', () => {
    const notesOn = (text, replicas) => ask(tryScale, study(text), { replicas }).rewrite.notes.join();
    const mixed = documents(kafka(), pool({ name: 'mixed' }));
    expect(notesOn(mixed, [['mixed', 5]])).toMatch(
      /`3` to `5`, which resizes the controller quorum.*only the broker role/,
    );
    expect(notesOn(TWO_POOLS, [['brokers', 2]])).toMatch(/holds back while those brokers host partitions/);
    expect(notesOn(TWO_POOLS, [['brokers', 5]])).not.toMatch(/quorum|holds back/);
  });

  test('a cluster without pools scales too', () => {
    expect(idsOf(ask(tryScale, study(CLASSIC), { replicas: [['kafka', 2]] }).removed)).toEqual([2]);
  });

  test('it names the overrides that would be missing', () => {
    const analysis = study(clusterWith('loadbalancer', 'brokers: [{ broker: 0, advertisedHost: b0.test }]', 1));
    const { problems } = ask(tryScale, analysis, { replicas: [['nodes', 3]] });
    expect(problems.map(({ message }) => message)).toEqual([
      expect.stringContaining('brokers 1 and 2 have no `advertisedHost`'),
    ]);
  });

  test('on request it gives the new brokers what the others have', () => {
    const entries = [0, 1].map((id) => `{ broker: ${id}, advertisedHost: b${id}.test, advertisedPort: 910${id} }`);
    const analysis = study(clusterWith('loadbalancer', `brokers: [${entries.join(', ')}]`, 2));
    const replicas = [['nodes', 11]];
    expect(ask(tryScale, analysis, { replicas })).toMatchObject({ extendable: true, problems: { length: 1 } });
    const { problems, rewrite } = ask(tryScale, analysis, { replicas, extend: true });
    expect(problems).toEqual([]);
    const { brokers } = analysis.withChanges(rewrite).report.clusters[0].listeners[0];
    expect(brokers.at(-1)).toMatchObject({ id: 10, host: 'b10.test', port: 9110 });
  });

  test('ports that only repeat the default are not missed', () => {
    const analysis = study(clusterWith('loadbalancer', 'brokers: [{ broker: 0, advertisedPort: 9094 }]', 1));
    expect(ask(tryScale, analysis, { replicas: [['nodes', 3]] })).toMatchObject({ extendable: false, problems: [] });
  });

  test.each([
    ['"900{nodeId}"', { overflow: { id: 10, port: 90010 }, clash: null }],
    [
      '"9000 + {nodeId}"\nadvertisedHostTemplate: k.test\nbrokers: [{ broker: 0, advertisedPort: 9005 }]',
      { overflow: { id: 56536, port: 65536 }, clash: { id: 5, port: 9005, with: 'broker 0' } },
    ],
    ['"443"\nadvertisedHostTemplate: k{nodeId}.test', { overflow: null, clash: null }],
  ])('the room of %s', (formula, room) => {
    expect(
      ask(tryScale, study(clusterWith('loadbalancer', `advertisedPortTemplate: ${formula}`)), { replicas: [] })
        .headroom,
    ).toMatchObject([room]);
  });
});

test('pinning keeps every ID', () => {
  const analysis = study(TWO_POOLS);
  const after = analysis.withChanges(ask(pinNodeIds, analysis));
  const pinned = analysis.report.clusters[0].nodes.map(({ id, pod }) => ({ id, pod, idSource: 'pinned' }));
  expect(after.report.clusters[0].nodes).toMatchObject(pinned);
  expect([codesOf(after), ask(pinNodeIds, after).ok]).toEqual([[], false]);
});
