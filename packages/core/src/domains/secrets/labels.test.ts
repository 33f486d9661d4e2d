import { describe, expect, test } from 'vitest';
import { documents } from '../../model/samples.ts';
import { renderYaml } from '../../source/render.ts';
import { fixed, problemOf, study, textAt } from '../../testing/index.ts';
import { entityOperatorWith, patternEntry } from './edits.ts';
import { PATTERN_VARIABLE } from './keys.ts';
import { sampleFragment, sampleKafka, samplePattern, sampleUser } from './samples.ts';

const INSTANCE = 'app.kubernetes.io/instance';
const studyAll = (...texts) => study(documents(...texts));
const secretOf = (...texts) => studyAll(...texts).report.secrets[0];
const labelCodes = ({ report }) => report.problems.filter(({ area }) => area === 'labels').map(({ code }) => code);
const kafkaWith = (pattern, ...rest) => sampleKafka(entityOperatorWith(pattern), ...rest);

describe('the labels', () => {
  test('a plain user gets the six of the design, in both sets', () => {
    const labels = {
      [INSTANCE]: 'alice',
      'app.kubernetes.io/managed-by': 'strimzi-user-operator',
      'app.kubernetes.io/name': 'strimzi-user-operator',
      'app.kubernetes.io/part-of': 'strimzi-alice',
      'strimzi.io/cluster': 'main',
      'strimzi.io/kind': 'KafkaUser',
    };
    const { name, pattern, designedLabels, releasedLabels, detail } = secretOf(sampleUser());
    expect([name, pattern, designedLabels, releasedLabels, detail.differences]).toEqual([
      'alice',
      null,
      labels,
      labels,
      [],
    ]);
  });

  test('each has an origin, a line and two fates', () => {
    const user = sampleUser({
      labels: { team: 'a', tier: 'old', [INSTANCE]: 'apps' },
      template: { labels: { tier: 'new', 'app.kubernetes.io/x': 'y' } },
    });
    const analysis = studyAll(kafkaWith('team|tier|.*instance'), user);
    const { labels, differences } = analysis.report.secrets[0].detail;
    const rows = labels
      .filter((row) => row.designed.state !== 'kept')
      .map((row) => [row.origin, textAt(analysis, row.why.span), row.designed.state, row.released.state]);
    expect(rows).toEqual([
      ['inherited', `${INSTANCE}: apps`, 'replaced', 'replaced'],
      ['operator', 'alice', 'removed', 'kept'],
      ['template', 'app.kubernetes.io/x: "y"', 'ignored', 'ignored'],
      ['inherited', 'team: a', 'removed', 'removed'],
      ['inherited', 'tier: old', 'replaced', 'replaced'],
      ['template', 'tier: new', 'removed', 'kept'],
    ]);
    expect(differences).toEqual([expect.stringContaining(`keep \`${INSTANCE}\` and \`tier\``)]);
  });

  test('the built-in pattern applies to the released set only, and an empty pattern replaces it', () => {
    const flux = 'kustomize.toolkit.fluxcd.io/name';
    const user = sampleUser({ labels: { [flux]: 'apps' } });
    expect(secretOf(user).designedLabels[flux]).toBe('apps');
    expect(secretOf(user).releasedLabels[flux]).toBeUndefined();
    expect(secretOf(kafkaWith(''), user).releasedLabels[flux]).toBe('apps');
  });

  test('a long name is cut to fit a label, but not in the name of the Secret', () => {
    const name = `${'a'.repeat(61)}--tail`;
    const secret = secretOf(sampleUser({ name, type: 'scram-sha-512' }));
    expect([secret.name, secret.releasedLabels[INSTANCE]]).toEqual([name, 'a'.repeat(61)]);
  });

  test('a reserved label that the pattern drops stops only the design', () => {
    const secret = secretOf(kafkaWith('strimzi.io/x'), sampleUser({ labels: { 'strimzi.io/x': 'a' } }));
    expect(secret.designedLabels).toBeNull();
    expect(Object.keys(secret.releasedLabels)).toHaveLength(6);
  });

  test('a user with no Secret is refused for its own labels, not for its template', () => {
    const type = 'tls-external';
    expect(labelCodes(study(sampleUser({ type, labels: { 'strimzi.io/x': 'a' } })))).toEqual(['reserved-key']);
    expect(labelCodes(study(sampleUser({ type, template: { labels: { 'strimzi.io/x': 'a' } } })))).toEqual([]);
  });

  test('`__proto__` and `constructor` are ordinary keys', () => {
    const user = sampleUser({ labels: { constructor: 'a', KEY: 'b' } }).replace('KEY', '__proto__');
    const entries = Object.entries(secretOf(kafkaWith('team'), user).releasedLabels);
    expect(entries).toEqual(
      expect.arrayContaining([
        ['constructor', 'a'],
        ['__proto__', 'b'],
      ]),
    );
  });

  test('a placeholder is unknown, not wrong', () => {
    const analysis = studyAll(kafkaWith('${PATTERN}'), sampleUser({ name: `${'a'.repeat(60)}-\${ENVIRONMENT}` }));
    expect(analysis.report.secrets[0]).toMatchObject({ designedLabels: null, releasedLabels: null });
    expect(labelCodes(analysis)).toEqual([]);
    const filled = study(documents(kafkaWith('${PATTERN}'), sampleUser()), { variables: { PATTERN: '.*' } });
    expect(filled.report.secrets[0].designedLabels).toEqual({});
  });
});

function deployment(script, env, more = {}) {
  const container = { name: 'operator', image: 'quay.io/strimzi/operator:1.2.0', args: [script], env, ...more };
  const spec = { template: { spec: { containers: [container] } } };
  return renderYaml({ apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'operator' }, spec });
}
const standalone = (env, more?) => deployment('/opt/strimzi/bin/user_operator_run.sh', env, more);
const store = (kind, content) => renderYaml({ apiVersion: 'v1', kind, metadata: { name: 'settings' }, ...content });

describe('which operator serves a user', () => {
  const watching = sampleKafka({ ...entityOperatorWith('p'), userOperator: { watchedNamespace: 'apps' } });
  const selecting = standalone([patternEntry('p'), { name: 'STRIMZI_LABELS', value: 'team = a,tier=b' }]);

  test.each([
    ['the watched namespace', [watching, sampleUser({ namespace: 'apps' })], 'p', []],
    ["the Kafka's namespace, when another is watched", [watching, sampleUser()], null, ['user-not-served']],
    ['a namespace that is a placeholder', [kafkaWith('p'), sampleUser({ namespace: '${NS}' })], 'p', []],
    ['a cluster that is not open', [kafkaWith('p'), sampleUser({ cluster: 'elsewhere' })], null, []],
    ['a fragment', [samplePattern('p'), sampleUser({ namespace: 'apps' })], 'p', []],
    ['a whole Kafka before a fragment', [samplePattern('q'), kafkaWith('p'), sampleUser()], 'p', []],
    ['a selector that matches', [selecting, sampleUser({ cluster: null, labels: { team: 'a', tier: 'b' } })], 'p', []],
    ['a selector that does not', [selecting, sampleUser({ labels: { team: 'a' } })], null, []],
    ['a standalone one for a Kafka with none', [sampleKafka(), standalone([patternEntry('p')]), sampleUser()], 'p', []],
    [
      'a Kafka with none, said once',
      [sampleKafka(), sampleUser(), sampleUser({ name: 'bob' })],
      null,
      ['no-user-operator'],
    ],
  ])('%s', (_, texts, pattern, codes) => {
    const analysis = studyAll(...texts);
    expect([analysis.report.secrets[0].pattern, labelCodes(analysis)]).toEqual([pattern, codes]);
  });

  test('of two namesakes, the one in the same folder', () => {
    const files = {
      'a/k.yaml': kafkaWith('a'),
      'a/u.yaml': sampleUser(),
      'b/k.yaml': kafkaWith('b'),
      'b/u.yaml': sampleUser(),
    };
    expect(study(files).report.secrets.map(({ pattern }) => pattern)).toEqual(['a', 'b']);
  });

  test("the Cluster Operator's pattern does not reach users until it is copied", () => {
    const operator = deployment('/opt/strimzi/bin/cluster_operator_run.sh', [patternEntry('team')]);
    const analysis = studyAll(operator, sampleKafka({ userOperator: {} }), sampleUser());
    expect(analysis.report.secrets[0].pattern).toBeNull();
    expect(secretOf(fixed(analysis, 'pattern-on-wrong-operator')).pattern).toBe('team');
  });
});

describe('where the pattern comes from', () => {
  const from = (ref, more = {}) =>
    standalone([{ name: PATTERN_VARIABLE, valueFrom: { [ref]: { name: 'settings', key: 'p', ...more } } }]);
  const envFrom = [{ prefix: 'STRIMZI_', configMapRef: { name: 'settings' } }];
  const asMap = sampleFragment({ template: { userOperatorContainer: { env: patternEntry('team') } } });

  test.each([
    ['a ConfigMap', [from('configMapKeyRef'), store('ConfigMap', { data: { p: 'team' } })], 'team'],
    ['a Secret', [from('secretKeyRef'), store('Secret', { data: { p: 'dGVhbXzDqQ==' } })], 'team|é'],
    ['stringData', [from('secretKeyRef'), store('Secret', { data: { p: 'eA==' }, stringData: { p: 'team' } })], 'team'],
    [
      'envFrom',
      [standalone([], { envFrom }), store('ConfigMap', { data: { LABELS_EXCLUSION_PATTERN: 'team' } })],
      'team',
    ],
    ['env as a map, in a fragment', [asMap], 'team'],
    ['an optional key that is missing', [from('configMapKeyRef', { optional: true }), store('ConfigMap', {})], null],
  ])('%s', (_, texts, pattern) => {
    const secret = secretOf(...texts, sampleUser({ labels: { team: 'a' } }));
    expect([secret.pattern, 'team' in secret.releasedLabels]).toEqual([pattern, pattern === null]);
  });

  test.each([
    ['an object that is not open', [from('secretKeyRef'), store('ConfigMap', { data: { p: 'team' } })]],
    ['a Secret that was blanked for sharing', [from('secretKeyRef'), store('Secret', { data: { p: '' } })]],
    ['another variable', [standalone([{ name: 'OTHER', value: 'a' }, patternEntry('$(OTHER)')])]],
  ])('%s is not guessed at', (_, texts) => {
    const analysis = studyAll(...texts, sampleUser());
    expect(analysis.report.secrets[0]).toMatchObject({ pattern: null, designedLabels: null, releasedLabels: null });
    expect(labelCodes(analysis)).toEqual(['pattern-not-known']);
  });
});

describe('fixes of a pattern', () => {
  const user = sampleUser({ labels: { team: 'a', 'team-lead': 'b', 'argo.io/instance': 'c' } });

  test.each([
    ['*.io/instance', 'pattern-invalid', '.*.io/instance'],
    ['(?P<key>team)', 'pattern-invalid', '(?<key>team)'],
    ['argo.io/*', 'pattern-only-prefix', 'argo.io/.*'],
    ['argo.io/|team', 'pattern-only-prefix', 'argo.io/.*|team'],
    ['team\n', 'pattern-line-break', 'team'],
  ])('%j', (pattern, code, mended) => {
    const analysis = studyAll(kafkaWith(pattern), user);
    expect(problemOf(analysis, code).fixes[0].safe).toBe(false);
    expect(secretOf(fixed(analysis, code)).pattern).toBe(mended);
  });

  test('a whole key that starts another is no mistake', () => {
    expect(labelCodes(studyAll(kafkaWith('team'), user))).toEqual([]);
  });
});
