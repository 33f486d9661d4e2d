import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { RELEASES } from '../../model/releases/table.ts';
import { documents, kafka, operator, pool, ZOOKEEPER } from '../../model/samples.ts';
import { firstCluster } from '../../testing/clusters.ts';
import { edited, errorsOf, study } from '../../testing/index.ts';
import { deployed, followPlan } from '../../testing/upgrade.ts';
import { convertToV1 } from './convert-to-v1.ts';
import { planUpgrade } from './plan.ts';

const ask = (query, analysis, args = {}) => query(analysis, { item: firstCluster(analysis), ...args });
const breaks = ({ items }) => items.filter(({ severity }) => severity === 'error');
const stepsOf = (analysis, args) =>
  breaks(ask(planUpgrade, analysis, args)).map(({ id, window }) => `${id}: ${window}`);
const itemOf = (analysis, id, args = {}) => ask(planUpgrade, analysis, args).items.find((item) => item.id.includes(id));
const earliest = (window) => window[0];

const OLD = { version: 'v1beta2' };
const POOLS = { 'strimzi.io/node-pools': 'enabled' };
const annotations = { 'strimzi.io/kraft': 'enabled', ...POOLS };
const LEGACY = `    replicas: 3\n    storage: { type: ephemeral }\n${ZOOKEEPER}`;
const CLASSIC = kafka(OLD) + LEGACY;
const BROKERS = documents(...['a', 'b'].map((name) => pool({ ...OLD, name, roles: 'broker' })));
const kraft = (version, rest = '') =>
  documents(`${kafka({ ...OLD, annotations })}${version && `    version: ${version}\n`}${rest}`, pool(OLD));
const pooled = (annotations, rest = '') => documents(kafka({ ...OLD, annotations }) + LEGACY + rest, BROKERS);
const user = (cluster) => `apiVersion: kafka.strimzi.io/v1beta2
kind: KafkaUser
metadata: { name: of-${cluster}, labels: { strimzi.io/cluster: ${cluster} } }
spec:
  authorization:
    type: simple
    acls:
      - resource: { type: cluster }
        operation: Describe
`;
const WATCHING = `    authorization: { type: simple }\n  entityOperator:\n    userOperator: {}\n    topicOperator: { watchedNamespace: apps }\n`;

describe('upgrading', () => {
  test('a fix says which pods it restarts', () => {
    const { fix } = itemOf(study(documents(kraft('3.9.0'), operator('0.47.0'))), 'kafka for');
    expect(fix.notes).toEqual([
      expect.stringMatching(/`spec.kafka.version` changes from `3.9.0` to `4.0.0`, which restarts pods `.*` 0–2/),
    ]);
  });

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
      '1.0 convert-stored-resources: Do it while the operator is on 0.49 to 0.51.',
      '1.1 unsupported-kafka-version: Do it while the operator is on 0.51 to 1.0.',
    ]);
    expect(followPlan(deployed({ 'kafka.yaml': kraft('3.7.0') }, '0.41', '+UseKRaft'), '1.2', earliest)).toBeNull();
  });

  test('a ZooKeeper cluster is sent to the migration, with no fix that skips it', () => {
    const plan = ask(planUpgrade, study(CLASSIC));
    expect(breaks(plan).map(({ release, code }) => `${release} ${code}`)).toEqual([
      '0.46 migrate-to-kraft',
      '0.46 unsupported-kafka-version',
      '0.48 unsupported-kafka-version',
      '0.51 unsupported-kafka-version',
      '1.0 api-version-not-served',
      '1.0 convert-stored-resources',
      '1.1 unsupported-kafka-version',
    ]);
    expect(plan.items.filter(({ fix }) => fix?.ok)).toEqual([]);
  });

  test('a start that does not run the Kafka version is doubted', () => {
    const analysis = study(documents(`${kafka({ ...OLD, annotations })}    version: 3.7.0\n`, pool(OLD)));
    expect(ask(planUpgrade, analysis)).toMatchObject({ from: '0.44', startWarning: null });
    expect(ask(planUpgrade, analysis, { from: '0.51' }).startWarning).toContain(
      'It belongs with Strimzi 0.40 to 0.44.',
    );
    expect(ask(planUpgrade, analysis, { from: '0.41' }).startWarning).toBeNull();
  });

  test('after each fix the plan goes on with the rest, and says which release the files now need', () => {
    let analysis = study(documents(`${kafka({ ...OLD, annotations })}    version: 3.9.0\n`, pool(OLD)));
    const seen: string[] = [];
    for (let step = 0; step < 5; step++) {
      const plan = ask(planUpgrade, analysis, { from: '0.45' });
      seen.push(`${breaks(plan).length} left, needs ${plan.requiredRelease}`);
      analysis = analysis.withChanges({ edits: breaks(plan).find(({ fix }) => fix)?.fix.edits ?? [] });
    }
    expect(seen).toEqual([
      '5 left, needs null',
      '4 left, needs 0.46',
      '3 left, needs 0.49',
      '2 left, needs 0.49',
      '1 left, needs 0.51',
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

describe('a cluster on ZooKeeper', () => {
  const controllers = pool({ ...OLD, name: 'quorum', roles: 'controller' });
  const SAMPLES = {
    'an ignored `enabled`': documents(pooled(annotations), operator('0.38.0', '+KafkaNodePools')),
    'a controller pool that came too early': documents(pooled(POOLS), controllers),
    'KRaft files under an operator with the gate off': documents(
      pooled(annotations),
      controllers,
      operator('0.38.0', ''),
    ),
    'a state that says so': documents(pooled(annotations, 'status: { kafkaMetadataState: ZooKeeper }\n'), controllers),
    'a migration that is not finished': documents(
      pooled(annotations, 'status: { kafkaMetadataState: PreKRaft }\n'),
      controllers,
    ),
    'a version changed by hand': documents(pooled(POOLS), controllers).replaceAll('v1beta2', 'v1'),
  };

  test.each(Object.entries(SAMPLES))('with %s keeps `spec.zookeeper`, and its migration', (_, text) => {
    for (const strimzi of ['auto', '0.38', '0.45', '0.46', '0.51', '1.2']) {
      const analysis = study(text, { strimzi });
      const plan = ask(planUpgrade, analysis);
      const fixes = [
        convertToV1(analysis),
        ...plan.items.map(({ fix }) => fix),
        ...analysis.report.problems.flatMap(({ fixes }) => fixes),
      ];
      for (const fix of fixes.filter((one) => one?.edits))
        expect(edited(analysis, fix.edits), fix.title).toContain(LEGACY);
      expect(plan.items.map(({ code }) => code)).toContain('migrate-to-kraft');
    }
  });

  test('with `enabled` is not simply told to add controllers, which would leave its metadata behind', () => {
    const [refusal] = errorsOf(study(pooled(annotations)));
    expect(refusal).toContain('If it runs on ZooKeeper, remove `strimzi.io/kraft: enabled`');
    expect(errorsOf(study(documents(kafka({ ...OLD, annotations }), BROKERS)))[0]).not.toContain('ZooKeeper');
  });

  test('loses an ignored annotation before a release acts on it', () => {
    expect(stepsOf(deployed({ 'a.yaml': pooled(annotations) }, '0.38'), { to: '0.40' })).toEqual([
      'strimzi.io/node-pools: 0.38',
      'strimzi.io/kraft: 0.38,0.39',
    ]);
  });

  test('is not told to drop an annotation where the gates are only assumed', () => {
    expect(itemOf(study(pooled(POOLS), { strimzi: '0.38' }), 'node-pools')).toMatchObject({ fix: null, when: null });
    const unsure = study(kraft('', LEGACY), { strimzi: '0.39' });
    expect(ask(planUpgrade, unsure)).toMatchObject({
      ok: false,
      reason: expect.stringContaining('feature gates decide'),
    });
  });

  test('is given only the steps that its state leaves', () => {
    const text = documents(
      pooled({ ...POOLS, 'strimzi.io/kraft': 'migration' }, 'status: { kafkaMetadataState: KRaftPostMigration }\n'),
      controllers,
    );
    const { steps, window } = itemOf(study(text, { strimzi: '0.43' }), 'migrate');
    expect([window, steps.length, steps[0]]).toEqual([['0.43'], 3, expect.stringContaining('kraft: enabled')]);
  });
});

test('each gate goes only once the default says the same, and has no fix before that', () => {
  const files = { 'a.yaml': kraft('', LEGACY) };
  const analysis = deployed(files, '0.38', '+UseKRaft,+KafkaNodePools');
  expect(stepsOf(analysis, { to: '0.42' })).toEqual(['gate KafkaNodePools: 0.39,0.40', 'gate UseKRaft: 0.40,0.41']);
  expect(breaks(ask(planUpgrade, analysis, { to: '0.42' })).map(({ fix }) => fix)).toEqual([null, null]);
  expect(itemOf(analysis, 'gate UseKRaft').message).toContain('not before 0.40');
  expect(itemOf(analysis, 'KafkaNodePools', { from: '0.39' }).fix.title).toBe('Remove `+KafkaNodePools`');
});

test.each([
  ['3.9.2', '0.45.2', 'Set Kafka 3.9.0'],
  ['3.9.1', '0.45.2', 'Set Kafka 3.9.0'],
  ['', '0.45.2', 'Set Kafka 3.9.0'],
  ['', '0.45.0', undefined],
  ['3.9.0', '0.45.2', undefined],
])('Kafka %j leaves %s by %s', (version, tag, title) => {
  expect(itemOf(study(documents(kraft(version), operator(tag, ''))), 'kafka for 0.46')?.fix.title).toBe(title);
});

test('`metadataVersion` follows each change of Kafka', () => {
  const analysis = study(kraft('3.9.0', '    metadataVersion: 3.8-IV0\n'), { strimzi: '0.45' });
  expect(edited(analysis, itemOf(analysis, 'metadata-version').fix.edits)).toContain('metadataVersion: 3.9-IV0');
  expect(itemOf(analysis, 'kafka for 0.48').message).toContain('raise `metadataVersion` too');
});

test('it lists `operation`, other kinds, the stored resources and the watched namespace', () => {
  const bridge = 'apiVersion: kafka.strimzi.io/v1beta2\nkind: KafkaBridge\nmetadata: { name: http }\n';
  const analysis = study(documents(kraft('', WATCHING), user('main'), bridge), { strimzi: '0.48' });
  expect(stepsOf(analysis)).toEqual([
    'error acl-operation-dropped 0.49: 0.48',
    'api-version-not-served: 0.49,0.50,0.51',
    'convert-other-resources: 0.49,0.50,0.51',
    'convert-stored-resources: 0.49,0.50,0.51',
    'error watched-namespace-disabled 1.0: 0.48,0.49,0.50,0.51',
  ]);
  expect(itemOf(analysis, 'other-resources').message).toContain('`KafkaBridge`');
});

test('one cluster’s conversion neither rewrites another nor waits for it', () => {
  const own = documents(kraft(''), user('main'));
  const second = documents(kraft('').replaceAll('main', 'second').replace('nodes', 'more'), user('second'));
  const legacy = CLASSIC.replace('main', 'legacy');
  const analysis = study({ 'a.yaml': own, 'b.yaml': second, 'c.yaml': legacy });
  const filesOf = ({ edits }) => [...new Set(edits.map(({ file }) => file))];
  expect(filesOf(itemOf(analysis, 'not-served').fix)).toEqual(['a.yaml']);
  expect(filesOf(convertToV1(analysis))).toEqual(['a.yaml', 'b.yaml']);
  const notes = analysis.report.problems.filter(({ code }) => code === 'api-version-deprecated');
  expect(notes.map(({ fixes }) => filesOf(fixes[0]))).toEqual([['a.yaml'], ['b.yaml']]);
});

test('it starts at the release that runs, not at the one that is previewed', () => {
  const from = (text) => ask(planUpgrade, study(text, { strimzi: '1.2' })).from;
  const exported = kraft('', 'status: { operatorLastSuccessfulVersion: 0.47.0 }\n');
  expect([exported, documents(kraft(''), operator('0.44.0', '')), CLASSIC].map(from)).toEqual(['0.47', '0.44', '0.45']);
});

test('an assumed start outlasts a fix, and gives way to the release that the files name', () => {
  const from = (text) => ask(planUpgrade, study(text), { assumedFrom: '0.45' }).from;
  expect([kraft('4.1.1'), documents(kraft(''), operator('0.47.0', ''))].map(from)).toEqual(['0.45', '0.47']);
});

test('following a plan changes no node, address or mode but by the migration, and ends with no error', () => {
  const samples = [
    [CLASSIC, ''],
    [CLASSIC, '-UseKRaft,-KafkaNodePools'],
    [CLASSIC, '-KafkaNodePools'],
    [pooled(POOLS), '+KafkaNodePools'],
    [pooled(annotations), '+KafkaNodePools'],
    [pooled(annotations), ''],
    [kraft('', LEGACY), '+UseKRaft,+KafkaNodePools'],
    [documents(kraft('', WATCHING), user('main')), ''],
  ];
  const starts = samples.map(([text, gates]) =>
    RELEASES.slice(0, 11).flatMap((release) => {
      const known = gates.split(',').filter((gate) => gate.slice(1) in release.gates);
      return known.join() === gates ? { text, gates, release } : [];
    }),
  );
  const run = ({ text, gates, release }, kafkaAt, stop, turn) => {
    const version = release.kafkaVersions[kafkaAt];
    const pinned = version ? text.replace('    listeners:', `    version: ${version}\n$&`) : text;
    const start = deployed({ 'kafka.yaml': pinned }, release.id, gates);
    // On 0.40 and later, `enabled` on a ZooKeeper cluster is not a state that it runs in.
    fc.pre(errorsOf(start).length === 0);
    const to = RELEASES[Math.max(release.order + 1, RELEASES.length - 1 - stop)];
    expect(followPlan(start, to.id, (window) => window[turn % window.length])).toBeNull();
  };
  for (const [seed, own] of starts.entries())
    fc.assert(fc.property(fc.constantFrom(...own), fc.nat(5), fc.nat(6), fc.nat(5), run), { seed, numRuns: 2 });
}, 60_000);
