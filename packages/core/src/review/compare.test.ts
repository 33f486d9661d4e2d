import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as routes from '../domains/routes/samples.ts';
import { analyze, compare, createAnalyzer } from '../index.ts';
import { comparerFor } from './compare/index.ts';
import {
  changesOf,
  design,
  kafka,
  linesFor,
  listener,
  pod,
  pool,
  sidecars,
  TEMPLATES,
  user,
  yamlOf,
} from './testing/designs.ts';

const START = design(kafka(), pool());
const ON = 'listener `external` of `kafka/main`';
const withListener = (configuration, rest = {}, replicas = 3) =>
  design(kafka([listener(configuration, rest)]), pool(replicas));

describe('clusters', () => {
  test('scaling up adds brokers and nodes, and scaling down loses them', () => {
    const scaled = design(kafka(), pool(5));
    expect(linesFor(START, scaled, 'listener', 'nodes')).toEqual([
      `added: Brokers 3 and 4 appear on ${ON}, on ports 9003 and 9004 of \`kafka.example.com\`.`,
      'added: Nodes 3 and 4 of `kafka/main` appear (broker and controller in pool `nodes`), so the node IDs go from 0–2 to 0–4.',
    ]);
    expect(linesFor(scaled, design(kafka(), pool(4)), 'listener', 'nodes')).toEqual([
      `!removed: Broker 4 is lost from ${ON}, at \`kafka.example.com:9004\`.`,
      '!removed: Node 4 of `kafka/main` is removed (broker and controller in pool `nodes`), so the node IDs go from 0–4 to 0–3.',
    ]);
  });

  test('moves are grouped by what moved, and come before additions', () => {
    const brokers = [{ broker: 2, advertisedHost: 'odd.example.com', advertisedPort: 9002 }];
    const after = withListener({ ...TEMPLATES, advertisedPortTemplate: '9100 + {nodeId}', brokers }, {}, 4);
    expect(linesFor(START, after, 'listener')).toEqual([
      `!changed: Broker 2 on ${ON} moves from \`kafka.example.com:9002\` to \`odd.example.com:9002\`.`,
      `!changed: Brokers 0 and 1 on ${ON} move from ports 9000 and 9001 to ports 9100 and 9101.`,
      `added: Broker 3 appears on ${ON}, at \`kafka.example.com:9103\`.`,
    ]);
  });

  test('an address that could not be worked out cuts nobody off when it is mended', () => {
    const broken = withListener({ ...TEMPLATES, advertisedPortTemplate: '9000 +' });
    expect(changesOf(broken, START).map(({ disruptive }) => disruptive)).toEqual([false, false]);
    expect(changesOf(START, broken).map(({ disruptive }) => disruptive)).toEqual([true, true]);
  });

  test('the bootstrap, type, encryption and authentication of a listener count', () => {
    const after = withListener(TEMPLATES, { port: 9095, tls: false, authentication: { type: 'scram-sha-512' } });
    expect(linesFor(START, after, 'listener')).toEqual([
      `!changed: The authentication of ${ON} changes from \`none\` to \`scram-sha-512\`.`,
      `!changed: The bootstrap address on ${ON} moves from port 9094 to port 9095.`,
      `!changed: The encryption of ${ON} changes from \`TLS\` to \`none\`.`,
    ]);
    expect(
      linesFor(withListener({}, { type: 'loadbalancer' }), withListener({}, { type: 'nodeport' }), 'listener'),
    ).toContain(`!changed: The type of ${ON} changes from \`loadbalancer\` to \`nodeport\`.`);
  });

  test('a host that waits for another placeholder has moved', () => {
    const under = (domain) => withListener({ ...TEMPLATES, advertisedHostTemplate: `kafka.\${${domain}}` }, {}, 1);
    expect(linesFor(under('OLD'), under('NEW'), 'listener')).toEqual([
      `!changed: Broker 0 on ${ON} moves from \`kafka.\${OLD}:9000\` to \`kafka.\${NEW}:9000\`.`,
    ]);
  });

  test('a renamed pool moves its nodes, and a removed cluster loses its listeners', () => {
    expect(linesFor(START, design(kafka(), pool(3, { name: 'mixed' })), 'nodes')).toEqual([
      '!changed: Nodes 0–2 of `kafka/main` change from broker and controller in pool `nodes` to broker and controller in pool `mixed`.',
    ]);
    expect(
      changesOf(START, {})
        .filter(({ disruptive }) => disruptive)
        .map(({ area, kind }) => `${area} ${kind}`),
    ).toEqual(['resource removed', 'nodes removed', 'listener removed']);
  });

  test('the KRaft outcome is disruptive unless the cluster was refused before', () => {
    const refused = design(kafka(), pool(3, { roles: ['broker'] }));
    expect(linesFor(START, refused, 'kraft')).toEqual([
      '!changed: The KRaft outcome of `kafka/main` changes from KRaft to refused as released.',
    ]);
    expect(linesFor(refused, START, 'kraft')[0]).toMatch(/^changed/);
  });
});

describe('labels', () => {
  const users = (pattern, ...documents) => design(kafka(undefined, { pattern }), pool(), ...documents);

  test('a pattern loses one label on every Secret, as designed only', () => {
    const both = [user('alice'), user('bob')];
    expect(linesFor(users('', ...both), users('app.kubernetes.io/instance', ...both), 'labels')).toEqual([
      '!removed: The Secrets of users `kafka/alice` and `kafka/bob` lose the label `app.kubernetes.io/instance` (was `alice` and `bob`), as designed only.',
    ]);
  });

  test('labels and Secrets that come, go or change, whatever their keys', () => {
    const before = users('', user('alice', { team: 'a' }), user('bob'));
    const after = users('', user('alice', { team: 'b', constructor: 'x' }), user('carol'));
    expect(linesFor(before, after, 'labels')).toEqual([
      '!removed: The Secret of user `kafka/bob`, named `bob`, is lost.',
      '!changed: The label `team` on the Secret of user `kafka/alice` changes from `a` to `b`.',
      'added: The Secret of user `kafka/alice` gains the label `constructor` (`x`).',
      'added: The Secret of user `kafka/carol` appears, named `carol`.',
    ]);
  });
});

describe('sidecars', () => {
  const log = (image) => ({ name: 'log', image });

  test('an edit to a base shows on every descendant, and on the pods that they reach', () => {
    const edit = 'changes `containers[log].image` from `log:1` to `log:2`.';
    expect(linesFor(sidecars([log('log:1')], 2), sidecars([log('log:2')], 2), 'sidecar', 'pod')).toEqual([
      `changed: Sidecar \`logger:base\` ${edit}`,
      `changed: Sidecar \`logger:v1\` ${edit}`,
      `changed: Sidecar \`logger:v2\` ${edit}`,
      `changed: Workload \`Pod/apps/web\` ${edit}`,
    ]);
  });

  test('many descendants share one sentence, and each keeps its mark', () => {
    const two = [log('log:1'), { name: 'ship', image: 'ship:1' }];
    const [first, second] = changesOf(sidecars(two, 9), sidecars([log('log:1')], 9));
    expect(first.summary).toMatch(
      /^Sidecars `logger:base`, .* and 5 more lose `containers\[ship\]` \(was `ship:1`\)\.$/,
    );
    expect(first.detail.marks).toHaveLength(10);
    expect([first, second]).toMatchObject([
      { area: 'sidecar', kind: 'removed', disruptive: true },
      { area: 'pod', kind: 'removed', disruptive: true },
    ]);
  });

  test('the order of containers means nothing, but that of arguments and init containers does', () => {
    const [a, b] = [
      { name: 'a', image: 'a' },
      { name: 'b', image: 'b' },
    ];
    const config = (parts) => design({ name: 'tools', ...parts });
    expect(changesOf(sidecars([a, b]), sidecars([b, a]))).toEqual([]);
    expect(linesFor(config({ initContainers: [a, b] }), config({ initContainers: [b, a] }), 'sidecar')).toEqual([
      'changed: Sidecar `tools:latest` changes `initContainers (order)` from `a, b` to `b, a`.',
    ]);
    const run = (...args) => config({ containers: [{ ...a, args }] });
    expect(linesFor(run('x', 'y'), run('y', 'x'), 'sidecar')).toHaveLength(1);
  });

  test('a pod whose sidecar is gone is cut off', () => {
    const before = sidecars([log('log:1')]);
    expect(linesFor(before, { ...before, 'pod.yaml': yamlOf([pod('web', 'logger:v9')]) }, 'pod')).toContain(
      '!changed: Workload `Pod/apps/web` changes from injected with `logger:v1` to asking for a sidecar that is missing.',
    );
  });
});

describe('problems', () => {
  const misspelt = (name) => kafka([listener(TEMPLATES, { colour: 'red' })], { name });

  test('a new error is disruptive, and a solved one is not', () => {
    const wrong = withListener(TEMPLATES, { port: 80 });
    expect(linesFor(START, wrong, 'problem')).toEqual([
      expect.stringMatching(/^!added: New error in `kafka.yaml`: .*80/),
    ]);
    expect(linesFor(wrong, START, 'problem')).toEqual([expect.stringMatching(/^removed: Solved error/)]);
  });

  const routed = (replicas) => ({
    'k.yaml': [routes.cluster(undefined, replicas), routes.tlsRoute(0)].join('\n---\n'),
  });

  const withoutAdvice = (lines) => lines.filter((line) => !line.includes('Solved info'));

  test('brokers that appear with no route say so', () => {
    expect(withoutAdvice(linesFor(routed(1), routed(3), 'listener', 'problem'))).toEqual([
      expect.stringMatching(/^added: New warning .* Brokers 1 and 2 have no route/),
      expect.stringMatching(/^added: Brokers 1 and 2 appear on .*, and have no route\.$/),
    ]);
  });

  test('a problem that reaches more brokers has changed, and is not solved', () => {
    expect(withoutAdvice(linesFor(routed(2), routed(3), 'problem'))).toEqual([
      expect.stringMatching(/^changed: Changed warning .* Brokers 1 and 2 have no route.*\(was: Broker 1 has no route/),
    ]);
  });

  test('a mistake that is mended in one cluster and made in another is both solved and new', () => {
    const pools = [pool(), pool(3, { name: 'more', cluster: 'other' })];
    const before = design(misspelt('main'), kafka(undefined, { name: 'other' }), ...pools);
    const after = design(kafka(), misspelt('other'), ...pools);
    expect(
      changesOf(before, after)
        .filter(({ area }) => area !== 'resource')
        .map(({ kind }) => kind)
        .sort(),
    ).toEqual(['added', 'removed']);
  });
});

const bare = (report) => JSON.parse(JSON.stringify(report, (key, value) => (key === 'detail' ? undefined : value)));

test('reports that went through JSON, with or without their detail, give the same changes', () => {
  const before = analyze({
    files: { ...design(kafka(), pool(), user('alice')), ...sidecars([{ name: 'a', image: 'a' }]) },
  });
  const changed = kafka([listener({ ...TEMPLATES, advertisedPortTemplate: '65533 + {nodeId}' })], { pattern: 'app.*' });
  const after = analyze({
    files: { ...design(changed, pool(5), user('alice')), ...sidecars([{ name: 'b', image: 'b' }]) },
  });
  const expected = compare(before, after);
  expect(new Set(expected.changes.map(({ area }) => area))).toEqual(
    new Set(['resource', 'listener', 'nodes', 'labels', 'sidecar', 'pod']),
  );
  expect(compare(JSON.parse(JSON.stringify(before)), JSON.parse(JSON.stringify(after)))).toEqual(expected);
  const previewed = ({ changes }) =>
    changes.filter(({ area }) => !['resource', 'access'].includes(area)).map(({ summary }) => summary);
  expect(previewed(compare(bare(before), bare(after)))).toEqual(previewed(expected));
  expect(compare(bare(after), after).changes).toEqual([]);
});

test('a comparer that reuses its work gives what compare gives', () => {
  const before = analyze({ files: design(kafka(), pool(), user('alice')) });
  const [analyzer, comparer] = [createAnalyzer(), comparerFor(before)];
  for (const [replicas, name] of [
    [3, 'alice'],
    [5, 'alice'],
    [5, 'bob'],
    [2, 'bob'],
    [3, 'alice'],
  ]) {
    const after = analyzer.analyze({ files: design(kafka(), pool(replicas), user(name)) });
    expect(comparer(after)).toEqual(compare(before, after).changes);
  }
});

describe('what makes no change', () => {
  const reversed = (value) => {
    if (Array.isArray(value)) return value.map(reversed).reverse();
    if (typeof value !== 'object') return value;
    return Object.fromEntries(
      Object.entries(value)
        .map(([key, part]) => [key, reversed(part)])
        .reverse(),
    );
  };
  // Some of these are mistakes, whose problems must be matched too.
  const anyListener = fc.record({
    name: fc.constantFrom('one', 'two', 'three', 'Bad'),
    port: fc.constantFrom(9094, 9095, 9096, 80),
    type: fc.constantFrom('internal', 'cluster-ip', 'nodeport', 'loadbalancer', 'ingress'),
    tls: fc.boolean(),
    configuration: fc.constantFrom(
      {},
      TEMPLATES,
      { advertisedPortTemplate: '8443' },
      { brokers: [{ broker: 7 }, { broker: 9 }] },
    ),
  });
  const anyDesign = fc
    .tuple(
      fc.uniqueArray(anyListener, { selector: ({ name }) => name, minLength: 1 }),
      fc.nat(4),
      fc.constantFrom('', 'app.*', '('),
    )
    .map(([listeners, replicas, pattern]) => [
      kafka(listeners, { pattern }),
      pool(),
      pool(replicas, { name: 'extra', roles: ['broker'] }),
      user('alice', { team: 'a' }),
      user('bob'),
      pod('web', 'logger:v1'),
      pod('api', 'missing'),
    ]);
  const anyStyle = fc.record({
    indent: fc.constantFrom(2, 4),
    indentSeq: fc.boolean(),
    collectionStyle: fc.constantFrom('block', 'flow'),
    defaultStringType: fc.constantFrom('PLAIN', 'QUOTE_DOUBLE'),
  });

  test('reformatting, reordering and moving between files', () => {
    const config = yamlOf([{ name: 'logger:v1', containers: [{ name: 'log', image: 'log:1' }] }]);
    const places = fc.array(fc.constantFrom('a.yaml', 'b/c.yaml', 'z.yml'), { minLength: 7, maxLength: 7 });
    const property = fc.property(anyDesign, anyStyle, places, fc.boolean(), (documents, style, paths, reverse) => {
      const files = { 'sidecars/moved.yaml': config };
      for (const [at, document] of (reverse ? reversed(documents) : documents).entries())
        files[paths[at]] = `${files[paths[at]] ?? ''}---\n# moved\n${yamlOf([document], style)}`;
      const [before, after] = [
        analyze({ files: { ...design(...documents), 'logger.yaml': config } }),
        analyze({ files }),
      ];
      expect(compare(before, after).changes.map(({ summary }) => summary)).toEqual([]);
      expect(compare(bare(before), bare(after)).changes.map(({ summary }) => summary)).toEqual([]);
    });
    fc.assert(property, { seed: 7, numRuns: 120 });
  });

  test('collapsing brokers[] into equal templates', () => {
    const property = fc.property(
      fc.integer({ min: 1, max: 12 }),
      fc.integer({ min: 1024, max: 30_000 }),
      fc.nat(10),
      (count, base, step) => {
        const brokers = Array.from({ length: count }, (_, id) => ({
          broker: id,
          advertisedHost: `b${id}.example.com`,
          advertisedPort: base + id * step,
        }));
        const templates = {
          advertisedHostTemplate: 'b{nodeId}.example.com',
          advertisedPortTemplate: `${base} + {nodeId} * ${step}`,
        };
        expect(changesOf(withListener({ brokers }, {}, count), withListener(templates, {}, count))).toEqual([]);
      },
    );
    fc.assert(property, { seed: 7, numRuns: 40 });
  });

  test('moving a config whose base is missing', () => {
    const config = 'name: logger:v2\ninherits: gone.yaml\n';
    expect(changesOf({ 'a/v2.yaml': config }, { 'b/c/v2.yaml': config })).toEqual([]);
  });

  test('swapping two files of one cluster', () => {
    const overlay = (port) => yamlOf([kafka([listener(TEMPLATES, { port })]), pool()]);
    const [low, high] = [overlay(9094), overlay(9095)];
    expect(changesOf({ 'a.yaml': low, 'b.yaml': high }, { 'a.yaml': high, 'b.yaml': low })).toEqual([]);
  });
});

test('a Secret is not renamed by its Kafka leaving or joining the files', () => {
  const prefixed = kafka();
  prefixed.spec.entityOperator = { userOperator: { secretPrefix: 'k-' } };
  const [whole, alone] = [design(prefixed, pool(), user('alice')), design(user('alice'))];
  expect(linesFor(whole, alone, 'labels')).toEqual([
    expect.stringMatching(/^changed: .*`k-alice`, has no User Operator/),
  ]);
  expect(linesFor(alone, whole, 'labels')).toEqual([
    expect.stringMatching(/^changed: .*`k-alice`, has a User Operator/),
  ]);
  expect(linesFor(whole, design(kafka(), pool(), user('alice')), 'labels')).toEqual([
    expect.stringMatching(/^!.*renamed/),
  ]);
});

test('many problems that say the same share a sentence', () => {
  const users = (extra) =>
    Object.fromEntries(
      [...'abcde'].map((name) => [
        `${name}.yaml`,
        JSON.stringify({ ...user(name), spec: { ...user(name).spec, ...extra } }),
      ]),
    );
  expect(linesFor(users({ qoutas: {} }), users({}), 'problem')).toEqual([
    expect.stringMatching(/Solved \w+, 5 times, in `a.yaml`.* and 3 more: /),
  ]);
});

test('a long item with no name is told by the field that differs', () => {
  const mirror = (offset) => ({
    apiVersion: 'kafka.strimzi.io/v1beta2',
    kind: 'KafkaMirrorMaker2',
    metadata: { name: 'mirror' },
    spec: { mirrors: [{ topicsPattern: 'orders|'.repeat(20), sourceConnector: { config: { offset } } }] },
  });
  expect(linesFor(design(mirror('earliest')), design(mirror('latest')), 'resource')).toEqual([
    expect.stringContaining('an item in which `sourceConnector.config.offset` changes from `earliest` to `latest`'),
  ]);
});
