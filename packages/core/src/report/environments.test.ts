import { describe, expect, test } from 'vitest';
import { analyze, createAnalyzer } from '../index.ts';
import { itemRef } from '../model/item.ts';
import { runQuery } from '../queries.ts';
import { applyEdits } from '../source/apply.ts';
import { errorsOf, study, textAt } from '../testing/index.ts';
import { CHART, OVERLAYS, replaced } from '../testing/repositories.ts';
import { narrowReport } from './narrow.ts';
import { keepStale } from './stale.ts';

const clusterIn = ({ report }, name) => report.clusters.find(({ environment }) => environment?.includes(name));
const sizesIn = (files) =>
  Object.fromEntries(analyze({ files }).clusters.map(({ environment, nodes }) => [environment, nodes.length]));
const changedFiles = ({ edits }) => [...new Set(edits.map(({ file }) => file))];

describe.each([
  ['an overlay', OVERLAYS, 'overlays/prod/host.yaml', 'base/kafka.yaml'],
  ['a chart', CHART, 'kafka/values-prod.yaml', 'kafka/values.yaml'],
])('%s', (_, files, deciding, overridden) => {
  test('gives each environment its addresses, and a host leads to the line that decided it', () => {
    const analysis = study(files);
    expect(errorsOf(analysis)).toEqual([]);
    expect(analysis.report.detail.unread).toEqual([]);
    expect(clusterIn(analysis, 'dev').listeners[0].brokers[1].host).toBe('b1.dev.example.com');
    const { host, detail } = clusterIn(analysis, 'prod').listeners[0].brokers[1];
    expect(host).toBe('b1.prod.example.com');
    expect(detail.host.span.file).toBe(deciding);
    expect(textAt(analysis, detail.host.span)).toContain('prod.example.com');
    expect(detail.host.span.trace).toContainEqual(
      expect.objectContaining({ role: 'overridden', span: expect.objectContaining({ file: overridden }) }),
    );
  });

  test('an edit to one environment leaves the results of the others as they were', () => {
    const analyzer = createAnalyzer();
    const before = analyzer.analyze({ files });
    const edited = replaced(files, deciding, 'prod.example', 'live.example');
    const after = analyzer.analyze({ files: edited });
    expect(after).toEqual(analyze({ files: edited }));
    expect(clusterIn({ report: after }, 'dev')).toBe(clusterIn({ report: before }, 'dev'));
  });

  test('a half-typed file keeps the last result of its environment, marked as stale', () => {
    const broken = analyze({ files: { ...files, [deciding]: `${files[deciding]} : [` } });
    const report = keepStale(analyze({ files }), broken);
    expect(broken.problems).toContainEqual(expect.objectContaining({ severity: 'error', file: deciding }));
    expect(clusterIn({ report }, 'prod')).toMatchObject({ detail: { stale: { file: deciding } } });
    expect(clusterIn({ report }, 'dev').detail.stale).toBeUndefined();
  });

  const scale = (reach) => {
    const analysis = study(files);
    return runQuery(analysis, 'tryScale', {
      item: itemRef(clusterIn(analysis, 'prod')),
      replicas: [['nodes', 5]],
      reach,
    });
  };

  test('scaling prod edits only prod, and says who shares the value', () => {
    const { rewrite, cluster } = scale();
    expect(cluster.environment).toContain('prod');
    expect(changedFiles(rewrite)).toEqual([expect.stringContaining('prod')]);
    expect(rewrite.sharedWith).toEqual([expect.stringContaining('dev')]);
    const sizes = Object.entries(sizesIn(applyEdits(files, rewrite.edits)));
    expect(sizes.filter(([, size]) => size === 5).map(([name]) => name)).toEqual([cluster.environment]);
  });

  test('scaling all is done where the value is decided', () => {
    const { rewrite } = scale('shared');
    expect(new Set(Object.values(sizesIn(applyEdits(files, rewrite.edits))))).toEqual(new Set([5]));
    expect(rewrite.notes.join()).toMatch(/also changes `.*dev/);
  });
});

describe('problems', () => {
  const only = (files, code) => analyze({ files }).problems.filter((problem) => problem.code === code);

  test('one that all environments share is told once, and is fixed in the base', () => {
    const files = replaced(OVERLAYS, 'base/kafka.yaml', 'tls: false', 'tls: "false"');
    const problems = analyze({ files }).problems.filter(({ severity }) => severity === 'error');
    expect(problems).toMatchObject([{ environment: null, file: 'base/kafka.yaml', line: 11, fixes: [{ safe: true }] }]);
    expect(applyEdits(files, problems[0].fixes[0].edits)).toEqual(OVERLAYS);
  });

  test('a fix in a base is not safe where only one environment needs it', () => {
    const broken = replaced(OVERLAYS, 'base/kafka.yaml', 'tls: false', 'tls: "false"');
    const files = replaced(
      broken,
      'overlays/prod/host.yaml',
      '- op',
      '- { op: replace, path: /spec/kafka/listeners/0/tls, value: false }\n- op',
    );
    const [problem] = analyze({ files }).problems.filter(({ severity }) => severity === 'error');
    expect(problem.environment).toBe('overlays/dev');
    expect(problem.fixes.map((fix) => [fix.safe, ...changedFiles(fix)])).toEqual([
      [false, 'overlays/dev/kustomization.yaml'],
      [false, 'base/kafka.yaml'],
    ]);
    for (const { edits } of problem.fixes) expect(errorsOf(study(applyEdits(files, edits)))).toEqual([]);
  });

  test('quotes are not offered in a values file, where they would not reach the output', () => {
    const files = replaced(CHART, 'kafka/templates/kafka.yaml', '9000 + {nodeId}', '{{ .Values.port }}');
    const errors = analyze({ files }).problems.filter(({ severity }) => severity === 'error');
    expect(errors).toMatchObject([{ file: 'kafka/values.yaml', line: 3, fixes: [] }]);
  });

  test('a comment at the source suppresses a problem', () => {
    const files = replaced(OVERLAYS, 'base/kafka.yaml', 'tls: false', 'tls: false\n        colour: red');
    expect(only(files, 'unknown-field')).toHaveLength(1);
    expect(
      only(replaced(files, 'base/kafka.yaml', 'red', 'red # slipway-ignore unknown-field'), 'unknown-field'),
    ).toEqual([]);
  });

  test('what could not be rendered is listed as not read, and hides no pool in silence', () => {
    const { detail, problems } = analyze({
      files: replaced(CHART, 'kafka/templates/pool.yaml', '.Values.replicas', 'fail "no"'),
    });
    expect(detail.unread).toMatchObject([{ file: 'kafka/templates/pool.yaml', line: 8, reason: 'not-rendered' }]);
    expect(problems.filter(({ severity }) => severity === 'error').map(({ area }) => area)).toEqual(['render']);
  });

  test('a template that fails in one environment is not listed as unread in another', () => {
    const guard = '{{ if hasPrefix "dev" .Values.domain }}{{ fail "no" }}{{ end }}';
    const report = analyze({ files: { ...CHART, 'kafka/templates/guard.yaml': guard } });
    const unreadIn = (site) => narrowReport(report, `kafka/values-${site}.yaml`).detail.unread.map(({ file }) => file);
    expect([unreadIn('dev'), unreadIn('prod')]).toEqual([['kafka/templates/guard.yaml'], []]);
  });

  test('a chart that rejects its own defaults fails only with the values of a site', () => {
    const sites = replaced(CHART, 'kafka/templates/pool.yaml', '.Values.replicas', 'fail "no"');
    const { 'kafka/values-dev.yaml': _dev, 'kafka/values-prod.yaml': _prod, ...bare } = sites;
    expect(only(sites, 'helm-values-rejected')).toMatchObject([{ severity: 'error' }]);
    expect(only(bare, 'helm-values-rejected')).toMatchObject([{ severity: 'warning' }]);
    expect(only(bare, 'no-node-pools')[0].message).toContain('Mend the files that hold its pools');
  });

  test('an unrelated overlay with a remote base does not fail the others', () => {
    const files = { ...OVERLAYS, 'metrics/kustomization.yaml': 'resources:\n  - https://example.com/metrics\n' };
    expect(only(files, 'render-declined')).toMatchObject([{ severity: 'info', environment: 'metrics' }]);
    expect(analyze({ files }).detail.environments.map(({ hasPreview }) => hasPreview)).toEqual([false, true, true]);
  });
});

test('a workload in an overlay gets a sidecar from the plain files', () => {
  const pod =
    'apiVersion: v1\nkind: Pod\nmetadata:\n  name: app\n  annotations:\n    injector.tumblr.com/request: logger\nspec:\n  containers:\n    - { name: app, image: app }\n';
  const files = {
    'app/kustomization.yaml': 'resources: [pod.yaml]\n',
    'app/pod.yaml': pod,
    'sidecars/logger.yaml': 'name: logger\ncontainers:\n  - { name: log, image: log }\n',
  };
  expect(analyze({ files })).toMatchObject({
    pods: [{ environment: 'app', outcome: 'injected' }],
    sidecars: [{ environment: null }],
  });
});
