import { describe, expect, test } from 'vitest';
import { RELEASES } from '../../model/releases/table.ts';
import { documents, kafka, operator, pool, ZOOKEEPER } from '../../model/samples.ts';
import { clusterWith, firstCluster } from '../../testing/clusters.ts';
import { codesOf, edited, errorsOf, study } from '../../testing/index.ts';
import { planUpgrade } from '../upgrade/plan.ts';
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
    const replicas = [['nodes', 12]];
    expect(ask(tryScale, analysis, { replicas })).toMatchObject({ extendable: true, problems: { length: 1 } });
    const { problems, rewrite } = ask(tryScale, analysis, { replicas, extend: true });
    expect(problems).toEqual([]);
    const { brokers } = analysis.withChanges(rewrite).report.clusters[0].listeners[0];
    expect(brokers.at(-1)).toMatchObject({ id: 11, host: 'b11.test', port: 9111 });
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

describe('upgrading', () => {
  const breaks = ({ items }) => items.filter(({ severity }) => severity === 'error');

  test('lists what breaks in order, says when to mend it, and its fixes get there', () => {
    const analysis = study(
      documents(`${kafka({ ...OLD, annotations })}    version: 3.7.0\n`, pool(OLD), operator('0.41.0', '+UseKRaft')),
    );
    const items = breaks(ask(planUpgrade, analysis));
    expect(items.map(({ release, code, when }) => `${release} ${code}: ${when}`)).toEqual([
      '0.42 unknown-feature-gate: It can be done now.',
      '0.45 unsupported-kafka-version: Do it while the operator is on 0.43 to 0.44.',
      '0.46 unsupported-kafka-version: Do it while the operator is on 0.45.',
      '0.48 unsupported-kafka-version: Do it while the operator is on 0.46 to 0.47.',
      '0.51 unsupported-kafka-version: Do it while the operator is on 0.49 to 0.50.',
      '1.0 api-version-not-served: Do it while the operator is on 0.49 to 0.51.',
      '1.1 unsupported-kafka-version: Do it while the operator is on 0.51 to 1.0.',
    ]);
    const edits = items.flatMap(({ fix }) => fix?.edits ?? []);
    expect(errorsOf(analysis.withChanges({ edits, settings: { strimzi: '1.2' } }))).toEqual([]);
  });

  test('a ZooKeeper cluster is sent to the migration, with no fix that skips it', () => {
    const plan = ask(planUpgrade, study(CLASSIC));
    expect(breaks(plan).map(({ release, code }) => `${release} ${code}`)).toEqual([
      '0.46 migrate-to-kraft',
      '1.0 api-version-not-served',
    ]);
    expect(plan.items.filter(({ fix }) => fix?.ok)).toEqual([]);
  });

  test('a start that does not run the Kafka version is doubted', () => {
    const analysis = study(documents(`${kafka({ ...OLD, annotations })}    version: 3.7.0\n`, pool(OLD)));
    expect(ask(planUpgrade, analysis)).toMatchObject({ from: '0.44', doubt: null });
    expect(ask(planUpgrade, analysis, { from: '0.51' }).doubt).toContain('It belongs with Strimzi 0.40 to 0.44.');
    expect(ask(planUpgrade, analysis, { from: '0.41' }).doubt).toBeNull();
  });

  test('after each fix the plan goes on with the rest, and says which release the files now need', () => {
    let analysis = study(documents(`${kafka({ ...OLD, annotations })}    version: 3.9.0\n`, pool(OLD)));
    const seen: string[] = [];
    for (let step = 0; step < 5; step++) {
      const plan = ask(planUpgrade, analysis, { from: '0.45' });
      seen.push(`${breaks(plan).length} left, needs ${plan.needs}`);
      analysis = analysis.withChanges({ edits: breaks(plan)[0]?.fix.edits ?? [] });
    }
    expect(seen).toEqual([
      '4 left, needs null',
      '3 left, needs 0.46',
      '2 left, needs 0.48',
      '1 left, needs 0.49',
      '0 left, needs 0.51',
    ]);
  });

  test('a ZooKeeper cluster is not offered Kafka 4, nor told twice what the migration removes', () => {
    const plan = ask(planUpgrade, study(CLASSIC.replace('    replicas: 3', '    version: 3.9.0\n    replicas: 3')));
    expect(plan.items.filter(({ fix }) => fix?.ok)).toEqual([]);
    expect(plan.items.filter(({ release }) => release === '0.46').map(({ code }) => code)).toEqual([
      'migrate-to-kraft',
    ]);
  });

  test('nothing breaks on a short way', () => {
    expect(ask(planUpgrade, study(CLASSIC), { from: '0.40', to: '0.45' }).items).toEqual([]);
  });
});
