import { describe, expect, test } from 'vitest';
import { fixAll } from '../../actions/fix-all.ts';
import { LIMITS } from '../../base/limits.ts';
import { createEngine } from '../../report/engine.ts';
import { edited, FILE, study, textAt } from '../../testing/index.ts';
import { checkSchema } from './index.ts';
import { listener, pool, user } from './rules/samples.ts';

const kafka = (rest = '', version = 'v1') => `apiVersion: kafka.strimzi.io/${version}
kind: Kafka
metadata:
  name: main
spec:
  kafka:
    listeners:
      - name: plain
        port: 9092
        type: cluster-ip
        tls: true
${rest}`;
const configured = (...lines) =>
  kafka(`        configuration:\n${lines.map((line) => `          ${line}\n`).join('')}`);
const env = (value) => `entityOperator:\n  template:\n    userOperatorContainer:\n      env:${value}\n`;
const resources = (line) => `${pool('type: ephemeral')}  resources:\n    limits:\n      ${line}\n`;

/** This feature's problems alone, without the note on a deprecated version. */
function problemsOf(analysis) {
  const own = new Set(checkSchema(analysis.index).map(({ code }) => code));
  return analysis.report.problems.filter(({ code }) => own.has(code) && code !== 'api-version-deprecated');
}
const judge = (text, strimzi = '1.2') => problemsOf(study(text, { strimzi }));

describe('one mistake gets one problem, and its first fix clears it', () => {
  test.each([
    ['a number for a template', configured('advertisedPortTemplate: 8443 # all'), 'wrong-type', '"8443" # all', true],
    ['a boolean for a string', env('\n        - name: A\n          value: off'), 'wrong-type', 'value: "off"', true],
    [
      '`env` as one map',
      env('\n        name: A\n        value: b'),
      'wrong-type',
      '- name: A\n          value: b',
      true,
    ],
    ['`env` as pairs', env('\n        A: 1'), 'wrong-type', '- name: A\n          value: "1"', false],
    ['an empty `value`', env('\n        - name: A\n          value:'), 'fields-disagree', 'value: ""', false],
    ['a misspelled `value`', env('\n        - name: A\n          vaule: b'), 'unknown-field', 'value: b', false],
    ['a quoted port', listener('', { port: '"9094"' }), 'wrong-type', 'port: 9094\n', true],
    ['a quoted boolean', kafka().replace('true', '"True"'), 'wrong-type', 'tls: true', true],
    ['a role for a list', pool('type: ephemeral').replace('[broker]', 'broker'), 'wrong-type', '[broker]', true],
    [
      'roles with a comma',
      pool('type: ephemeral').replace('[broker]', 'broker, controller'),
      'wrong-type',
      '- controller',
      true,
    ],
    ['a type for its map', listener('authentication: tls\n'), 'wrong-type', 'authentication:\n  type: tls', true],
    ['a fraction of a core', resources('cpu: 0.5'), 'wrong-type', 'cpu: "0.5"', true],
    ['a unit of another tool', resources('memory: 2GB'), 'invalid-value', 'memory: 2Gi', false],
    ['a heap in Kubernetes units', 'kafka:\n  jvmOptions:\n    -Xmx: 2Gi\n', 'invalid-value', '-Xmx: 2g', false],
    ['a type in camel case', listener('', { type: 'ClusterIP' }), 'invalid-value', 'type: cluster-ip', true],
    ['a misspelled type', listener('', { type: 'nodport' }), 'invalid-value', 'type: nodeport', false],
    ['a hyphen in a listener name', listener('', { name: 'my-tls' }), 'invalid-value', 'name: mytls', false],
    ['a low port', kafka().replace('9092', '443'), 'out-of-range', 'advertisedPortTemplate: "443"', false],
    ['a required key in capitals', kafka().replace('tls:', 'TLS:'), 'unknown-field', 'tls: true', true],
    ['a misspelled required key', kafka().replace('listeners', 'listners'), 'unknown-field', 'listeners:', false],
    [
      'a port for all brokers',
      configured('advertisedPort: 443'),
      'unknown-field',
      'advertisedPortTemplate: "443"',
      false,
    ],
    [
      'a key too high',
      kafka('        maxConnections: 5\n'),
      'unknown-field',
      'configuration:\n          maxConnections: 5',
      false,
    ],
    [
      'a key with a comment, too high',
      kafka("        class: 'a' # b\n"),
      'unknown-field',
      "configuration:\n          class: 'a' # b\n",
      false,
    ],
    [
      'a map with a dash',
      configured('- class: a # b', '  maxConnections: 1'),
      'wrong-type',
      ':\n          class: a # b\n          max',
      false,
    ],
    ['a key too low', kafka('    entityOperator: {}\n'), 'unknown-field', 'tls: true\n  entityOperator: {}', false],
    [
      'a required key too low',
      configured('tls: true', 'class: a').replace('        tls: true\n', ''),
      'unknown-field',
      '\n        tls: true',
      false,
    ],
    ['no `tls`', kafka().replace('        tls: true\n', ''), 'missing-field', 'tls: true', false],
    ['no `spec`', user().replace('spec: {}\n', ''), 'missing-field', 'spec: {}', false],
    ['no `apiVersion`', user().replace(/.*\n/, ''), 'api-version-not-served', user(), false],
    ['no `kind`', pool('type: ephemeral').replace(/kind.*\n/, ''), 'unknown-kind', 'kind: KafkaNodePool', false],
    ['a misspelled group', user().replace('strimzi.io/v1', 'strimzy.io/v1'), 'api-version-not-served', user(), false],
    [
      'an unquoted ID range',
      user().replace('spec', '  annotations:\n    ids: [10-19]\nspec'),
      'wrong-type',
      '"[10-19]"',
      true,
    ],
    ['a version with a zero', 'kafka:\n  config:\n    a.version: 3.10\n', 'surprising-scalar', '"3.10"', true],
    ['`on` as a setting', 'kafka:\n  config:\n    a: on\n', 'surprising-scalar', 'a: "on"', false],
    ['`on` as a key', user(' {}', { labels: '    on: call\n' }), 'surprising-scalar', '"on": call', true],
  ])('%s', (_, text, code, result, safe) => {
    for (const lineBreak of ['\n', '\r\n']) {
      const before = study(text.replaceAll('\n', lineBreak), { strimzi: '1.2' });
      const problems = problemsOf(before);
      expect(problems.map((problem) => problem.code)).toEqual([code]);
      const [fix] = problems[0].fixes;
      expect(fix.safe).toBe(safe);
      expect(edited(before, fix.edits)).toContain(result.replaceAll('\n', lineBreak));
      const after = before.withChanges({ edits: fix.edits });
      expect(after.report.detail.broken).toEqual([]);
      expect(problemsOf(after)).toEqual([]);
    }
  });
});

describe('no false alarm for', () => {
  test.each([
    [
      'placeholders',
      listener('configuration: ${MORE}\n${KEY}: 1\n', { name: '"{{ a }}"', port: '${PORT}', type: '${TYPE}' }),
    ],
    ['placeholders in metadata', user(' {}', { name: '${NAME}', version: '${V}', labels: '    ${K}: ${V}\n' })],
    ['a fragment that leaves fields out', 'listeners:\n  - name: a\n    type: internal\n'],
    ['fields that a `...` line stands for', `${kafka().replace(/listeners:.*/s, '...\n')}  entityOperator: {}\n`],
    ['null keys, even unknown ones', kafka('        configuration:\n        nonsense: ~\n')],
    ['YAML 1.1 spellings', listener('', { port: '9_094' }).replace('false', 'Off')],
    ['values in `status`', `${user()}status:\n  observedGeneration: soon\n`],
    ['plain amounts', 'kafka:\n  config:\n    a.ratio: 1.10\n    b: 1.0\n    c: 0.50\n    d: true\n    e: 007\n'],
    ['the content of Kubernetes types', 'kafka:\n  template:\n    pod:\n      affinity: {anything: 1}\n'],
    ['a namesake of another group', 'apiVersion: kafka.aiven.io/v1\nkind: Kafka\nspec: {plan: small}\n'],
    ["a chart's own file", 'apiVersion: v2\nname: chart\n'],
  ])('%s', (_, text) => expect(judge(text)).toEqual([]));
});

describe('releases', () => {
  test('a later field says which release has it, and what to do until then', () => {
    const [problem] = judge(listener('configuration:\n  advertisedHostTemplate: a\n'), '0.43');
    expect(problem.message).toMatch(/new in Strimzi 0\.44.*`advertisedHost` under `brokers`/);
  });

  test('a later type is one problem, with the fields that go with it', () => {
    const text = listener('configuration:\n  parentRefs: [{name: edge}]\n', { type: 'tlsroute' });
    expect(judge(text, '1.0').map(({ message }) => message)).toEqual([
      expect.stringContaining('`tlsroute` is new in Strimzi 1.1'),
    ]);
  });

  test('a dropped type is one problem too, wherever `type` is written', () => {
    const problems = judge(listener('authentication:\n  clientId: a\n  type: oauth\n'));
    expect(problems.map(({ message }) => message)).toEqual([expect.stringMatching(/`oauth` is gone.*0\.51/)]);
  });

  test('an API version that is not served does not make its fields wrong', () => {
    const text = kafka('    replicas: 3\n  zookeeper: {replicas: 1, storage: {type: ephemeral}}\n', 'v1beta2');
    expect(judge(text).map(({ code }) => code)).toEqual(['api-version-not-served']);
    expect(judge(text.replace('v1beta2', 'v1'), '0.45').map(({ code }) => code)).toEqual(['api-version-not-served']);
  });

  test('ZooKeeper is required up to 0.39', () => {
    const text = kafka('    replicas: 3\n    storage: {type: ephemeral}\n', 'v1beta2');
    expect(judge(text, '0.39')[0].message).toMatch(/required `zookeeper`.*even where KRaft/);
    expect(judge(text, '0.40')).toEqual([]);
  });

  test('an empty `zookeeper` can be deleted', () => {
    const before = study(kafka('  zookeeper: {}\n', 'v1beta2'), { strimzi: '0.43' });
    expect(edited(before, problemsOf(before)[0].fixes[0].edits)).toBe(kafka('', 'v1beta2'));
  });
});

test.each([
  [user('\n  authentication: {type: tls, validityDays: 30, renewalDays: 30}'), /`renewalDays` \(30\) is not below/],
  [user('\n  authentication: {type: scram-sha-512, validityDays: 30}'), /`scram-sha-512` cannot have `validityDays`/],
  [kafka('    rack: {}\n'), /needs `topologyKey`/],
  [kafka('    metricsConfig: {type: jmxPrometheusExporter}\n'), /needs `valueFrom`/],
  [kafka('  cruiseControl:\n    metricsConfig: {type: strimziMetricsReporter}\n'), /cannot be used here/],
  [env(' [{name: A, value: b, valueFrom: {secretKeyRef: {}}}]'), /both `value` and `valueFrom`/],
  [kafka().replace(/listeners:.*/s, 'listeners: []\n'), /at least one item/],
  [pool('type: ephemeral', '-1'), /at least 0/],
  [`${user()}status:\n  nonsense: 1\n`, /`nonsense` is no field of `status`/],
  [user('\n  __proto__: 1'), /`__proto__` is no field/],
  [user(' {}', { labels: '    a/b/c: d\n' }), /cannot be the key of a label/],
  [user().replace('  labels', '  namespace: a.b\n  labels'), /cannot be a namespace/],
  [user().replace('  name: billing\n', ''), /no `metadata.name`/],
])('refusal %#', (text, message) => {
  expect(judge(text).map((problem) => problem.message)).toEqual([expect.stringMatching(message)]);
});

test('an unknown key is underlined, and not its value', () => {
  const analysis = study(configured('nonsense: value'));
  expect(textAt(analysis, problemsOf(analysis)[0].detail.span)).toBe('nonsense');
});

test('a value that is filled in is judged', () => {
  const analysis = study(listener('', { type: '${TYPE}' }), { variables: { TYPE: 'gateway' } });
  expect(problemsOf(analysis).map(({ code }) => code)).toEqual(['invalid-value']);
});

test('"fix all" reaches problems past the limit on fixes', () => {
  const entries = Array.from({ length: LIMITS.fixesPerResource + 20 }, (_, id) => `  - {broker: "${id}"}`);
  const before = study(configured('brokers:', ...entries));
  expect(problemsOf(before).at(-1).fixes).toEqual([]);
  expect(problemsOf(before.withChanges({ edits: fixAll(before).edits }))).toEqual([]);
});

test('an edit to one document leaves the findings of the others as they are', () => {
  const engine = createEngine();
  const findings = (name) => {
    const text = `${pool('type: nonsense')}---\n${user(' {}', { name })}`;
    return checkSchema(engine.analyze({ files: { [FILE]: text } }).index);
  };
  const [first] = findings('a');
  expect(first.code).toBe('invalid-value');
  expect(findings('b')[0]).toBe(first);
});
