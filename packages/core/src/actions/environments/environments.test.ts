import { describe, expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { analyze, findEnvironments, render } from '../../index.ts';
import { runQuery } from '../../queries.ts';
import { createEngine } from '../../report/engine.ts';
import { narrowReport } from '../../report/narrow.ts';
import { applyEdits } from '../../source/apply.ts';
import { toFileRange } from '../../source/span.ts';
import { study } from '../../testing/index.ts';
import { CHART, OVERLAYS, replaced } from '../../testing/repositories.ts';

const [PROD, CHART_PROD] = ['overlays/prod', 'kafka/values-prod.yaml'];

const named = (files, name) => findEnvironments({ files }).find((one) => one.name === name);
const resourcesOf = (files, name) => render({ files }, named(files, name)).resources;

describe('the rendered text', () => {
  test.each([
    [OVERLAYS, PROD],
    [CHART, CHART_PROD],
  ])('holds the resources that `render` gives', (files, environment) => {
    const text = runQuery(study(files), 'renderedText', { environment });
    expect(parseAllDocuments(text).map((doc) => doc.toJS())).toEqual(resourcesOf(files, environment));
  });

  test.each([
    [OVERLAYS, PROD, 'advertisedHostTemplate', 'overlays/prod/host.yaml', 'b{nodeId}.prod.example.com'],
    [OVERLAYS, PROD, 'namespace', 'overlays/prod/kustomization.yaml', 'prod'],
    [OVERLAYS, PROD, 'storage', 'base/pool.yaml', 'storage'],
    [OVERLAYS, PROD, '- name', 'base/kafka.yaml', 'edge'],
    [CHART, CHART_PROD, 'advertisedHostTemplate', CHART_PROD, 'prod.example.com'],
    [CHART, CHART_PROD, 'tls', 'kafka/templates/kafka.yaml', 'false'],
  ])('leads from a line to its source (%#)', (files, environment, word, file, written) => {
    const analysis = study(files);
    const text = runQuery(analysis, 'renderedText', { environment });
    const offset = text.indexOf(word === '- name' && !text.includes(word) ? 'name: edge' : word);
    const range = toFileRange(
      runQuery(analysis, 'renderedSource', { environment, offset }),
      analysis.report.detail.layout,
    );
    expect([range.file, files[range.file].slice(range.start, range.end)]).toEqual([file, written]);
  });
});

describe('a generated file', () => {
  const text = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: extra\ndata:\n  a: "{{ b }}"\n';
  const place = (files, environment, more = {}) =>
    runQuery(study(files), 'placeFile', { environment, fileName: 'extra.yaml', text, ...more });
  const extraIn = (files, name) => resourcesOf(files, name).filter(({ kind }) => kind === 'ConfigMap');

  test('is listed in the overlay, once, and reaches no other', () => {
    const files = applyEdits(OVERLAYS, place(OVERLAYS, PROD).edits);
    expect(extraIn(files, PROD)).toHaveLength(1);
    expect(extraIn(files, 'overlays/dev')).toEqual([]);
    expect(place(files, PROD)).toMatchObject({ edits: [], replaces: false });
    expect(place(files, PROD, { text: `${text}  b: c\n` })).toMatchObject({
      path: `${PROD}/extra.yaml`,
      replaces: true,
    });
  });

  test('stays text in a chart, and only its own release deploys it', () => {
    const files = applyEdits(CHART, place(CHART, CHART_PROD).edits);
    expect(extraIn(files, CHART_PROD).map(({ data }) => data)).toEqual([{ a: '{{ b }}' }]);
    expect(extraIn(files, 'kafka/values-dev.yaml')).toEqual([]);
    expect(place(files, CHART_PROD)).toMatchObject({ path: 'kafka/templates/extra-prod.yaml', edits: [], notes: [] });
  });

  test('says that every release gets it, where a schema allows no key to switch it on', () => {
    const schema = { properties: { domain: {}, replicas: {}, port: {}, config: {} }, additionalProperties: false };
    const strict = { ...CHART, 'kafka/values.schema.json': JSON.stringify(schema) };
    const { edits, notes } = place(strict, CHART_PROD);
    expect(extraIn(applyEdits(strict, edits), CHART_PROD)).toHaveLength(1);
    expect(notes.join()).toContain('every release');
  });
});

test('an environment is written to the project file, changed and removed, with the paths of its folder', () => {
  const declare = (files, declared, replaces = null) =>
    applyEdits(files, runQuery(study(files), 'declareEnvironment', { declared, replaces }).edits);
  const live = { name: 'live', chart: 'kafka', values: [CHART_PROD], namespace: 'streams' };
  expect(findEnvironments({ files: declare(CHART, live) })[0]).toEqual(live);

  const added = declare({ ...CHART, 'kafka/.slipway.yaml': '# Ours\ndnsDomain: example.local\n' }, live);
  expect(added['kafka/.slipway.yaml']).toMatch(/^# Ours\ndnsDomain: example.local\n.*chart: "\."\n.*- values-prod/s);
  const renamed = declare(added, { ...live, name: 'blue' }, 'live');
  expect(findEnvironments({ files: renamed })[0]).toEqual({ ...live, name: 'blue' });
  expect(named(declare(renamed, null, 'blue'), 'blue')).toBeUndefined();
});

test('with a pace, one environment comes first, and the rest catch up to the result without one', () => {
  const engine = createEngine();
  const hostIn = ({ report }, name) => narrowReport(report, name).clusters[0]?.listeners[0].brokers[0].port;
  const hurried = { first: PROD, shouldYield: () => true };
  const opened = engine.analyze({ files: OVERLAYS }, hurried);
  expect([opened.report.detail.pending, hostIn(opened, 'overlays/dev')]).toEqual([['overlays/dev'], undefined]);
  engine.analyze(opened.workspace, { first: PROD, shouldYield: () => false });

  const workspace = { files: replaced(OVERLAYS, 'base/kafka.yaml', '9000', '9100') };
  const edited = engine.analyze(workspace, hurried);
  expect([hostIn(edited, PROD), hostIn(edited, 'overlays/dev')]).toEqual([9100, 9000]);
  expect(engine.analyze(workspace, { first: PROD, shouldYield: () => false }).report).toEqual(analyze(workspace));
});

test('a chart on its defaults fails no check where it is deployed with values files', () => {
  const files = replaced(CHART, 'kafka/values.yaml', 'port: 9094', 'port: 80');
  const severities = (more) => analyze({ files: { ...files, ...more } }).problems.map(({ severity }) => severity);
  expect(severities({})).toContain('error');
  expect(severities({ [CHART_PROD]: 'port: 9094\n', 'kafka/values-dev.yaml': 'port: 9094\n' })).not.toContain('error');
});
