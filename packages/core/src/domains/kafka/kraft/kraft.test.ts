import { describe, expect, test } from 'vitest';
import { documents, kafka, operator, pool, ZOOKEEPER } from '../../../model/samples.ts';
import { codesOf, fixed, problemOf, study } from '../../../testing/index.ts';
import { kraftBlockers, kraftVerdict } from './summary.ts';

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

const LEGACY = `    replicas: 3\n    storage: { type: ephemeral }\n${ZOOKEEPER}`;
const POOLS = { 'strimzi.io/node-pools': 'enabled' };
const BROKERS = pool({ version, roles: 'broker' });
const classic = (annotations, rest = '') => kafka({ version, annotations }) + LEGACY + rest;
const releasedOf = ({ report }) => report.clusters[0].kraft.released;
const kraftProblems = ({ report }) =>
  report.problems
    .filter(({ area }) => area === 'kraft' || area === 'nodes')
    .map(({ severity, code }) => `${severity} ${code}`);

describe('the mode of a new cluster', () => {
  // Each cluster has the pools that its annotation asks for, so the annotation alone decides.
  const VALUES = ['enabled', 'Enabled', 'migration', 'rollback', 'disabled', 'enable', undefined];
  test.each([
    ['0.38', '+KafkaNodePools', 'zzzzzzz'],
    ['0.39', '+UseKRaft', 'kkzzzzz'],
    ['0.41', '-UseKRaft', 'rrrzzzz'],
    ['0.41', '', 'kkmzzzz'],
    ['0.45', '', 'kkmzzzz'],
    ['0.47', '', 'kkrrrrr'],
  ])('on %s with the gates %j', (strimzi, featureGates, initials) => {
    const modes = VALUES.map((value, at) => {
      const pools = initials[at] === 'z' ? BROKERS : pool({ version });
      return releasedOf(study(documents(classic(value ? mode(value) : POOLS), pools), { strimzi, featureGates }));
    });
    expect(modes.map((released) => released[0]).join('')).toBe(initials);
  });

  test('from 0.48 the annotation is not read', () => {
    const analysis = study(cluster(mode('disabled')), { strimzi: '0.48' });
    expect([releasedOf(analysis), kraftProblems(analysis)]).toEqual(['kraft', ['warning ineffective-kraft-value']]);
  });
});

describe('the mode of an exported cluster', () => {
  const exported = (state, value, roles, strimzi = '0.45') =>
    study(
      documents(
        classic(value ? mode(value) : POOLS, `status: { kafkaMetadataState: ${state} }\n`),
        pool({ version, roles }),
      ),
      { strimzi },
    );
  const [BOTH, IDLE, LEFT] = ['broker, controller', 'warning ineffective-kraft-value', 'warning leftover-zookeeper'];

  test.each([
    ['ZooKeeper', undefined, 'broker', 'zookeeper', []],
    ['ZooKeeper', 'enabled', 'broker', 'zookeeper', [IDLE]],
    ['ZooKeeper', 'enabled', BOTH, 'refused', [IDLE, 'error controller-pool-with-zookeeper']],
    ['ZooKeeper', 'migration', BOTH, 'migration', []],
    ['KRaftMigration', 'disabled', 'broker', 'zookeeper', []],
    ['KRaftDualWriting', 'rollback', BOTH, 'migration', []],
    ['KRaftDualWriting', 'enabled', BOTH, 'refused', ['error ineffective-kraft-value']],
    ['KRaftPostMigration', 'rollback', BOTH, 'migration', []],
    ['KRaftPostMigration', 'rollback', 'broker', 'refused', ['error missing-node-role']],
    ['KRaftPostMigration', 'disabled', BOTH, 'migration', [IDLE]],
    ['KRaftPostMigration', 'enabled', BOTH, 'kraft', [LEFT]],
    ['KRaft', undefined, BOTH, 'kraft', [IDLE, LEFT]],
    ['KRaft', 'migration', BOTH, 'kraft', [IDLE, LEFT]],
  ])('%s with %s and a pool of %s is %s', (state, value, roles, released, problems) => {
    const analysis = exported(state, value, roles);
    expect([releasedOf(analysis), kraftProblems(analysis)]).toEqual([released, problems]);
  });

  test.each(['0.46', '0.51'])('%s refuses every state but `KRaft`', (strimzi) => {
    expect(kraftProblems(exported('PreKRaft', 'enabled', BOTH, strimzi))).toEqual(['error unfinished-migration']);
    expect(releasedOf(exported('KRaft', 'enabled', BOTH, strimzi))).toBe('kraft');
  });

  test('`spec.zookeeper` is offered for deletion only once the state is `KRaft`', () => {
    const fixes = (state) => problemOf(exported(state, 'enabled', BOTH), 'leftover-zookeeper').fixes.length;
    expect(['KRaftPostMigration', 'PreKRaft', 'KRaft'].map(fixes)).toEqual([0, 0, 1]);
  });
});

describe('feature gates', () => {
  test.each([
    ['0.40', ' +UseKRaft , +KafkaNodePools ', undefined],
    ['0.40', 'UseKRaft=true', 'malformed-feature-gates'],
    ['0.40', '+UseKRaft,', 'malformed-feature-gates'],
    ['0.40', '+UseKRaft,+UseKRaft', 'malformed-feature-gates'],
    ['0.40', '+UseKraft', 'unknown-feature-gate'],
    ['0.41', '+KafkaNodePools', 'unknown-feature-gate'],
    ['0.42', '-UseKRaft', 'unknown-feature-gate'],
    ['0.38', '+UseKRaft', 'gate-needs-node-pools'],
    ['0.40', '-KafkaNodePools', 'gate-needs-node-pools'],
  ])('%s with %j gives %s, for a ZooKeeper cluster too', (release, gates, code) => {
    const analysis = study(documents(classic(), operator(`${release}.0`, gates)));
    expect([releasedOf(analysis), codesOf(analysis)]).toEqual(code ? ['refused', [code]] : ['zookeeper', []]);
  });

  test('the setting replaces the Deployment’s whole string', () => {
    const analysis = study(documents(classic(), operator('0.39.0', '+UseKRaft')), { featureGates: '+KafkaNodePools' });
    expect(analysis.report.clusters[0].kraft.gate).toBe(false);
  });

  test('a preview of a later release does not offer to remove a gate that the Deployment still needs', () => {
    const fixes = (tag) =>
      problemOf(
        study(documents(classic(), operator(tag, '+KafkaNodePools')), { strimzi: '0.41' }),
        'unknown-feature-gate',
      ).fixes;
    expect(['0.38.0', '0.39.0', '0.41.0'].map((tag) => fixes(tag).length)).toEqual([0, 1, 1]);
  });
});

describe('prerequisites', () => {
  const head = kafka({ version, annotations: mode('enabled') });
  const JBOD = '{ type: jbod, volumes: [{ id: 0, type: ephemeral }, { id: 1, type: ephemeral }] }';
  test.each([
    ['0.45', documents(head, BROKERS), '', 'A pool has the controller role and at least one replica'],
    ['0.45', documents(head, pool({ version, cluster: 'other' })), '', 'The cluster has a node pool'],
    ['0.45', kafka({ version }) + ZOOKEEPER, '', 'The brokers have replicas and storage'],
    ['0.45', documents(classic(POOLS), pool({ version })), '', 'No pool has the controller role'],
    ['0.45', cluster(mode('migration')), '', '`spec.zookeeper` is set'],
    ['0.39', cluster(mode('enabled')), '+UseKRaft', 'The API server takes the resources'],
    ['0.40', cluster(mode('enabled')).replace('{ type: ephemeral }', JBOD), '', 'Each node has one disk'],
    [
      '0.40',
      cluster(mode('enabled'), '  entityOperator: { topicOperator: {} }\n'),
      '-UnidirectionalTopicOperator',
      'The Topic Operator works without ZooKeeper',
    ],
  ])('%s refuses case %#', (strimzi, text, featureGates, label) => {
    const [{ kraft, detail }] = study(text, { strimzi, featureGates }).report.clusters;
    const unmet = detail.kraft.prerequisites.filter(({ state }) => state === 'unmet');
    expect([kraft.released, unmet.map((one) => one.label)]).toEqual(['refused', [label]]);
  });

  test('pools that are not open are not checked, and do not count against the cluster', () => {
    const [{ kraft, detail }] = study(head, { strimzi: '0.45' }).report.clusters;
    expect([kraft.released, detail.kraft.prerequisites.filter(({ state }) => state === 'unchecked').length]).toEqual([
      'kraft',
      2,
    ]);
  });
});

describe('no fix replaces the brokers of a ZooKeeper cluster', () => {
  test('pools are switched on only where a pool named `kafka` takes them over', () => {
    const fixes = (options) =>
      problemOf(study(documents(classic(), pool({ version, roles: 'broker', ...options }))), 'stray-node-pool').fixes
        .length;
    expect([{ name: 'kafka' }, { name: 'kafka', replicas: 2 }, { name: 'brokers' }].map(fixes)).toEqual([1, 0, 0]);
    const early = study(documents(classic({ 'strimzi.io/kraft': 'migration' }), pool({ version })));
    expect(problemOf(early, 'missing-node-pools-annotation').fixes).toEqual([]);
  });

  test('an ignored `enabled` is removed, and the gate stays off', () => {
    const analysis = study(documents(classic({ 'strimzi.io/kraft': 'enabled' }), operator('0.39.0', '')));
    expect(fixed(analysis, 'annotation-without-gate')).toBe(documents(classic(), operator('0.39.0', '')));
  });
});

test.each([
  ['', '0.45', 'Strimzi 0.45 runs `main` on KRaft.'],
  ['    version: 3.9.2\n', '0.47', '1 problem must be fixed before Strimzi 0.47 can run `main` on KRaft.'],
  ['    version: 3.9.2\n', 'auto', '1 problem must be fixed before Strimzi 0.51 can run `main` on KRaft.'],
  ['    versoin: 3.9.0\n', '0.45', '1 problem must be fixed before Strimzi 0.45 can run `main` on KRaft.'],
])('the verdict with %j on %s', (rest, strimzi, verdict) => {
  const {
    clusters: [one],
    problems,
  } = study(cluster(mode('enabled'), rest), { strimzi }).report;
  const blockers = kraftBlockers(one.detail, problems);
  expect(kraftVerdict(one, { kraft: one.kraft, detail: one.detail.kraft }, blockers.length)).toBe(verdict);
});
