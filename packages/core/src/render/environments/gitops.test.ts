import { describe, expect, test } from 'vitest';
import { analyze, findEnvironments } from '../../index.ts';
import { itemRef } from '../../model/item.ts';
import { runQuery } from '../../queries.ts';
import { study } from '../../testing/index.ts';
import { CHART } from '../../testing/repositories.ts';

const { 'kafka/values-dev.yaml': _dev, 'kafka/values-prod.yaml': _prod, ...BARE_CHART } = CHART;

const release = (spec) =>
  `apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata:\n  name: streams\nspec:\n${spec}`;
const LOCAL = '  chart:\n    spec:\n      chart: ./kafka\n      sourceRef: { kind: GitRepository }\n';
const overlay = (rest = '') => `resources:\n  - ../base\n${rest}`;

const FLUX = {
  ...BARE_CHART,
  'apps/base/kustomization.yaml': 'resources:\n  - release.yaml\n',
  'apps/base/release.yaml': release(`${LOCAL}  values:\n    domain: base.example.com\n    replicas: 1\n`),
  'apps/dev/kustomization.yaml': overlay('namespace: dev\n'),
  'apps/prod/kustomization.yaml': overlay('namespace: prod\npatches:\n  - path: patch.yaml\n'),
  'apps/prod/patch.yaml': release('  values:\n    domain: prod.example.com\n'),
};

const tables = (files) =>
  Object.fromEntries(
    analyze({ files }).clusters.map(({ environment, namespace, listeners }) => [
      environment,
      [namespace, ...listeners[0].brokers.map(({ host }) => host)],
    ]),
  );

describe('a HelmRelease in a base', () => {
  test('is deployed as each overlay patches it', () => {
    expect(tables(FLUX)).toEqual({
      'streams (apps/dev)': ['dev', 'b0.base.example.com'],
      'streams (apps/prod)': ['prod', 'b0.prod.example.com'],
    });
  });

  test('is one environment where the overlays leave it alone', () => {
    const { 'apps/prod/patch.yaml': _, ...files } = {
      ...FLUX,
      'apps/dev/kustomization.yaml': overlay(),
      'apps/prod/kustomization.yaml': overlay(),
    };
    expect(Object.keys(tables(files))).toEqual(['streams']);
  });

  test('is scaled in the patch of the overlay, and not in the base', () => {
    const analysis = study(FLUX);
    const cluster = analysis.report.clusters.find(({ namespace }) => namespace === 'prod');
    const result = runQuery(analysis, 'tryScale', { item: itemRef(cluster), replicas: [['nodes', 3]] });
    expect(result.rewrite.edits.map(({ file }) => file)).toEqual(['apps/prod/patch.yaml']);
  });

  test('with a JSON patch of its values is declined, and with one of other fields is not', () => {
    const declined = (path) => {
      const patch = `patches:\n  - target: { kind: HelmRelease }\n    patch: |\n      - { op: add, path: ${path}, value: 5 }\n`;
      const { problems } = analyze({ files: { ...FLUX, 'apps/dev/kustomization.yaml': overlay(patch) } });
      return problems.filter(({ code }) => code === 'render-declined').map(({ file, line }) => `${file}:${line}`);
    };
    expect(declined('/spec/values/replicas')).toEqual(['apps/dev/kustomization.yaml:6']);
    expect(declined('/spec/timeout')).toEqual([]);
  });

  test('takes values from a generated ConfigMap, and the substitutions of its Kustomization', () => {
    const files = {
      ...BARE_CHART,
      'apps/kustomization.yaml':
        'resources: [release.yaml]\nconfigMapGenerator:\n  - name: own\n    files: [values.yaml=own.yaml]\n',
      'apps/own.yaml': 'domain: ${SITE}.example.com\nreplicas: 1\n',
      'apps/release.yaml': release(`${LOCAL}  valuesFrom:\n    - { kind: ConfigMap, name: own }\n`),
      'flux/settings.yaml': 'apiVersion: v1\nkind: ConfigMap\nmetadata: { name: settings }\ndata: { SITE: north }\n',
      'flux/apps.yaml': `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: { name: apps }
spec:
  path: ./apps
  postBuild:
    substituteFrom: [{ kind: ConfigMap, name: settings }]
`,
    };
    expect(tables(files)).toEqual({ streams: ['default', 'b0.north.example.com'] });
  });
});

const application = (spec) =>
  `apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata:\n  name: streams\nspec:\n${spec}`;

test('an Application in a base takes the values files of each overlay', () => {
  const files = {
    ...CHART,
    'apps/base/kustomization.yaml': 'resources: [app.yaml]\n',
    'apps/base/app.yaml': application('  source:\n    path: kafka\n    helm:\n      valueFiles: [values-dev.yaml]\n'),
    'apps/dev/kustomization.yaml': overlay(),
    'apps/prod/kustomization.yaml': overlay('patchesStrategicMerge: [app.yaml]\n'),
    'apps/prod/app.yaml': application('  source:\n    helm:\n      valueFiles: [values-prod.yaml]\n'),
  };
  const charts = findEnvironments({ files }).filter((one) => 'chart' in one);
  expect(charts.map(({ name, values }) => [name, values])).toEqual([
    ['streams (apps/dev)', ['kafka/values-dev.yaml']],
    ['streams (apps/prod)', ['kafka/values-prod.yaml']],
  ]);
});

test('the operator that a chart itself installs gives its release, before one that lies elsewhere', () => {
  const operator = (version) =>
    application(`  source:\n    chart: strimzi-kafka-operator\n    targetRevision: ${version}\n`);
  const files = {
    ...BARE_CHART,
    'old.yaml': operator('0.44.0'),
    'kafka/values.yaml': `${CHART['kafka/values.yaml']}operator: 1.1.0\n`,
    'kafka/templates/operator.yaml': operator('{{ .Values.operator }}'),
  };
  const [{ strimzi, detail }] = analyze({ files }).clusters;
  expect([strimzi, detail.release.span.file]).toEqual(['1.1', 'kafka/values.yaml']);
});
