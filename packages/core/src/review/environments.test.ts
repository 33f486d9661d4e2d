import { expect, test } from 'vitest';
import { runQuery } from '../queries.ts';
import { study } from '../testing/index.ts';
import { CHART, OVERLAYS, replaced } from '../testing/repositories.ts';
import { changesOf, yamlOf } from './testing/designs.ts';
import { estate } from './testing/estate.ts';

const lineAt = (files, { file, line }) => `${file}: ${files[file].split('\n')[line - 1].trim()}`;

test('a change to a base is told once, with each environment that it reaches', () => {
  const after = replaced(OVERLAYS, 'base/pool.yaml', 'replicas: 3', 'replicas: 5');
  const [first, ...rest] = changesOf(OVERLAYS, after).filter(({ area }) => area === 'resource');
  expect(rest).toEqual([]);
  expect(first).toMatchObject({
    environment: null,
    environments: ['overlays/dev', 'overlays/prod'],
    summary: expect.stringMatching(/^In `overlays\/dev` and `overlays\/prod`: KafkaNodePool `nodes`: .*quorum/),
  });
  expect(lineAt(after, first.source)).toBe('base/pool.yaml: replicas: 5');
});

test('a change to a patch is its own environment’s, and leads to the patch and the rendered diff', () => {
  const after = replaced(OVERLAYS, 'overlays/prod/host.yaml', 'prod.', 'live.');
  const changes = changesOf(OVERLAYS, after);
  expect(changes).toMatchObject([{ environment: 'overlays/prod', consequence: 'cut-off' }]);
  expect(lineAt(after, changes[0].source)).toBe('overlays/prod/host.yaml: value: b{nodeId}.live.example.com');
  const texts = runQuery(study(after), 'renderedSides', {
    baseline: { files: OVERLAYS },
    sides: changes[0].detail.resources[0],
  });
  expect(texts.before).toContain('namespace: prod');
  expect(texts.after).toBe(texts.before.replace('prod.', 'live.'));
});

test('a change to a chart’s values leads to the value', () => {
  const after = replaced(CHART, 'kafka/values.yaml', 'hours: 24', 'hours: 12');
  const changes = changesOf(CHART, after);
  expect(changes).toMatchObject([
    {
      consequence: 'data-loss',
      environments: expect.arrayContaining(['kafka/values-dev.yaml', 'kafka/values-prod.yaml']),
    },
  ]);
  expect(lineAt(after, changes[0].source)).toBe('kafka/values.yaml: log.retention.hours: 12');
});

test('a file that was rendered is understood, and one that nothing reads is not', () => {
  expect(changesOf(CHART, replaced(CHART, 'kafka/values-prod.yaml', 'Production', 'Live'))).toEqual([]);
  const withStray = (size) => ({
    ...OVERLAYS,
    'overlays/prod/stray.yaml': `- op: replace\n  path: /spec/replicas\n  value: ${size}\n`,
  });
  expect(changesOf(withStray(3), withStray(5))).toMatchObject([{ unread: { file: 'overlays/prod/stray.yaml' } }]);
});

test('no file of an environment that does not render is understood, and nothing is called removed', () => {
  const broken = replaced(CHART, 'kafka/templates/pool.yaml', '.Values.replicas', '.Values.no.such');
  expect(changesOf(CHART, broken).filter(({ kind, disruptive }) => kind === 'removed' && disruptive)).toEqual([]);
  const edited = replaced(broken, 'kafka/values.yaml', 'replicas: 3', 'replicas: 1');
  expect(changesOf(broken, edited)).toMatchObject([{ consequence: 'unread', unread: { file: 'kafka/values.yaml' } }]);
});

test('a resource that moves from one environment to another leaves the first', () => {
  const topic =
    'apiVersion: kafka.strimzi.io/v1\nkind: KafkaTopic\nmetadata: {name: orders, namespace: kafka}\nspec: {}\n';
  const other = 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\n';
  const files = (dev, prod) => ({
    'dev/kustomization.yaml': 'resources: [all.yaml]\n',
    'dev/all.yaml': dev,
    'prod/kustomization.yaml': 'resources: [all.yaml]\n',
    'prod/all.yaml': prod,
  });
  const both = `${other}---\n${topic}`;
  expect(changesOf(files(other, both), files(both, other))[0]).toMatchObject({
    environment: 'prod',
    consequence: 'data-loss',
  });
});

test('the worker keeps a baseline by its number', () => {
  const analysis = study(replaced(OVERLAYS, 'base/kafka.yaml', '9094', '9095'));
  const ask = (args) => runQuery(analysis, 'compareWithBaseline', args);
  expect(ask({ id: 1 })).toBeNull();
  const first = ask({ id: 1, baseline: { files: OVERLAYS } });
  expect(first.verdict.status).toBe('disruptive');
  expect([ask({ id: 1 }), ask({ id: 2 })]).toEqual([first, null]);
});

test('plain files that become an environment are no change', () => {
  const files = { 'kafka.yaml': yamlOf(Object.values(estate())) };
  expect(changesOf(files, { ...files, 'kustomization.yaml': 'resources: [kafka.yaml]\n' })).toEqual([]);
});

test('addresses that differ only in their namespace are one change', () => {
  const added = '+ {nodeId}\n      - { name: plain, port: 9092, type: internal, tls: false }\n';
  const changes = changesOf(OVERLAYS, replaced(OVERLAYS, 'base/kafka.yaml', '+ {nodeId}\n', added));
  expect(changes.filter(({ area }) => area === 'listener')).toMatchObject([
    { environment: null, summary: expect.stringContaining('`main-kafka-bootstrap.<namespace>.svc:9092`') },
  ]);
});

const summariesOf = (before, after) => changesOf(before, after).map(({ summary }) => summary);

test('a namespace that is written for the first time says that it was unknown', () => {
  const unnamed = replaced(OVERLAYS, 'overlays/dev/kustomization.yaml', 'namespace: dev\n', '');
  const base = Object.fromEntries(Object.entries(OVERLAYS).filter(([path]) => path.startsWith('base/')));
  for (const before of [unnamed, base]) {
    const removals = changesOf(before, OVERLAYS).filter(({ disruptive }) => disruptive);
    expect(removals.length).toBeGreaterThan(1);
    for (const { summary, remedy } of removals) {
      expect(summary).toMatch(/The namespace was unknown before.* if it was `dev`/);
      expect(remedy).toContain('--namespace');
    }
  }
  const moved = replaced(OVERLAYS, 'overlays/dev/kustomization.yaml', 'dev', 'test');
  expect(summariesOf(OVERLAYS, moved).join()).not.toContain('unknown');
});

test('a new environment resizes no quorum of another', () => {
  const both = replaced(OVERLAYS, 'overlays/dev/kustomization.yaml', 'dev', 'prod');
  const { 'overlays/dev/kustomization.yaml': _, ...one } = both;
  for (const after of [both, OVERLAYS])
    expect(changesOf(one, after).filter(({ disruptive }) => disruptive)).toEqual([]);
});

test('a problem of a base is new or solved only in the environment that comes or goes', () => {
  const both = replaced(OVERLAYS, 'base/pool.yaml', 'replicas: 3', 'replicas: 3\n  replcas: 1');
  const { 'overlays/dev/kustomization.yaml': _, ...one } = both;
  const told = (before, after) =>
    summariesOf(before, after).filter((summary) => summary.includes('replcas`') && /New|Solved/.test(summary));
  expect(told(one, both)).toEqual([expect.stringMatching(/^In `overlays\/dev`: New /)]);
  expect(told(both, one)).toEqual([expect.stringMatching(/^In `overlays\/dev`: Solved /)]);
});

test('a patched resource of another kind leads to the patch', () => {
  const files = (value) => ({
    'base/kustomization.yaml': 'resources: [map.yaml]\n',
    'base/map.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: map }\ndata: { a: x }\n',
    'prod/kustomization.yaml': 'resources: [../base]\npatches: [{ path: patch.yaml, target: { name: map } }]\n',
    'prod/patch.yaml': `- op: replace\n  path: /data/a\n  value: ${value}\n`,
  });
  expect(changesOf(files('u'), files('v'))).toMatchObject([{ source: { file: 'prod/patch.yaml', line: 3 } }]);
});

test('another version or other values for a dependency that is not at hand are not understood', () => {
  const before = {
    ...CHART,
    'kafka/Chart.yaml': `${CHART['kafka/Chart.yaml']}dependencies:\n  - { name: ui, version: 2.0.0, repository: "https://example.com" }\n`,
  };
  expect(changesOf(before, replaced(before, 'kafka/Chart.yaml', '2.0.0', '2.1.0'))).toMatchObject([
    { consequence: 'unread', unread: { file: 'kafka/Chart.yaml', line: 5 }, environments: { length: 3 } },
  ]);
  expect(changesOf(before, replaced(before, 'kafka/values-dev.yaml', 'domain', 'ui: { a: 1 }\ndomain'))).toMatchObject([
    { consequence: 'unread', environment: 'kafka/values-dev.yaml' },
  ]);
  expect(changesOf(before, replaced(before, 'kafka/values.yaml', 'replicas', '# Nodes\nreplicas'))).toEqual([]);
});
