import { describe, expect, test } from 'vitest';
import { analyze, findEnvironments, render } from '../../index.ts';
import { CHART, KAFKA, OVERLAYS, POOL } from '../../testing/repositories.ts';

const namesIn = (files, settings) => findEnvironments({ files, settings }).map(({ name }) => name);
const found = (files, name) => findEnvironments({ files }).find((one) => one.name === name);
const labelsIn = (files) => analyze({ files }).detail.environments.map(({ label }) => label);

const application = (name, source, namespace = 'streams') => `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: { name: ${name} }
spec:
  destination: { namespace: ${namespace} }
  source: ${JSON.stringify(source)}
`;

const operatorApp = (version) => application('strimzi', { chart: 'strimzi-kafka-operator', targetRevision: version });

describe('what is found', () => {
  test('plain files have none', () => {
    expect(namesIn({ 'kafka.yaml': KAFKA, 'pool.yaml': POOL })).toEqual([]);
  });

  test('overlays, and neither their base nor a component', () => {
    const component = {
      'parts/tls/kustomization.yaml': 'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n',
    };
    expect(namesIn({ ...OVERLAYS, ...component })).toEqual(['overlays/dev', 'overlays/prod']);
    expect(labelsIn(OVERLAYS)).toEqual(['dev', 'prod']);
  });

  test('a base stays a base while its only overlay is half typed', () => {
    const { 'overlays/dev/kustomization.yaml': _, ...rest } = OVERLAYS;
    expect(namesIn({ ...rest, 'overlays/prod/kustomization.yaml': 'resources:\n  - ../../base\n x: [' })).toEqual([
      'overlays/prod',
    ]);
  });

  test('a circle of bases is an error, and not nothing', () => {
    const files = { 'a/kustomization.yaml': 'resources: [../b]\n', 'b/kustomization.yaml': 'resources: [../a]\n' };
    expect(analyze({ files }).problems).toMatchObject([{ area: 'render', severity: 'error' }]);
  });

  test('a chart with each of its values files, and not its subcharts', () => {
    const files = {
      ...CHART,
      'kafka/charts/sub/Chart.yaml': 'apiVersion: v2\nname: sub\nversion: 1.0.0\n',
      'envs/qa.yaml': 'domain: qa.test\n',
      'envs/other.yaml': 'unrelated: 1\n',
    };
    expect(namesIn(files)).toEqual(['envs/qa.yaml', 'kafka', 'kafka/values-dev.yaml', 'kafka/values-prod.yaml']);
    expect(labelsIn(files)).toEqual(['qa', 'kafka (defaults)', 'dev', 'prod']);
    expect(found(files, 'kafka').apiVersions).toContain('kafka.strimzi.io/v1/Kafka');
  });

  test('an Application takes the place of what it deploys, also below a top folder', () => {
    const helm = {
      valueFiles: ['values-prod.yaml'],
      parameters: [{ name: 'port', value: '9095' }],
      valuesObject: { replicas: 5 },
    };
    const repository = { ...CHART, 'apps/prod.yaml': application('orders', { path: 'kafka', helm }) };
    const files = Object.fromEntries(Object.entries(repository).map(([path, text]) => [`repo/${path}`, text]));
    expect(namesIn(files)).toEqual(['orders', 'repo/kafka/values-dev.yaml']);
    const environment = found(files, 'orders');
    expect(environment).toMatchObject({
      chart: 'repo/kafka',
      release: 'orders',
      namespace: 'streams',
      values: ['repo/kafka/values-prod.yaml'],
    });
    const specs = render({ files }, environment).resources.map(({ spec }) => spec);
    expect(specs).toMatchObject([{ kafka: { listeners: [{ port: 9095 }] } }, { replicas: 5 }]);
  });

  test('a Flux Kustomization brings its namespace and substitutions', () => {
    const flux = `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: { name: kafka }
spec: { path: ./overlays/dev, targetNamespace: eu, postBuild: { substitute: { ZONE: eu.test } } }
`;
    const files = { ...OVERLAYS, 'base/kafka.yaml': KAFKA.replace('dev.example.com', '${ZONE}'), 'flux.yaml': flux };
    const cluster = analyze({ files }).clusters.find(({ environment }) => environment === 'kafka');
    expect([cluster.namespace, cluster.listeners[0].brokers[0].host]).toEqual(['eu', 'b0.eu.test']);
  });

  test('sibling folders of namesakes, each with what lies beside them', () => {
    const files = { 'k/dev/kafka.yaml': KAFKA, 'k/prod/kafka.yaml': KAFKA, 'k/common/pool.yaml': POOL };
    expect(findEnvironments({ files })).toEqual([
      { name: 'k/dev', paths: ['k/dev', 'k/common/pool.yaml'] },
      { name: 'k/prod', paths: ['k/prod', 'k/common/pool.yaml'] },
    ]);
    expect(analyze({ files }).clusters.map(({ environment, nodes }) => [environment, nodes[0].pool])).toEqual([
      ['k/dev', 'nodes'],
      ['k/prod', 'nodes'],
    ]);
  });

  test('a manifest that merely lies in the folder of a chart is still read', () => {
    const { clusters } = analyze({ files: { ...CHART, 'kafka/examples/kafka.yaml': KAFKA } });
    expect(clusters.filter(({ environment }) => environment === null)).toHaveLength(1);
  });
});

describe('the release', () => {
  const releases = (files, settings) => analyze({ files, settings }).clusters.map(({ strimzi }) => strimzi);

  test('comes from where the operator is installed, for plain files too', () => {
    expect(releases({ ...OVERLAYS, 'apps/strimzi.yaml': operatorApp('1.0.1') })).toEqual(['1.0', '1.0']);
    expect(releases({ 'kafka.yaml': KAFKA, 'apps/strimzi.yaml': operatorApp('1.0.1') })).toEqual(['1.0']);
    expect(releases({ 'kafka.yaml': KAFKA, 'apps/strimzi.yaml': operatorApp('>=1.0.1') })).toEqual(['1.2']);
  });

  test('of two installs is the one whose path names the environment', () => {
    const installs = {
      'clusters/dev/strimzi.yaml': operatorApp('1.1.0'),
      'clusters/prod/strimzi.yaml': operatorApp('1.0.0'),
    };
    expect(releases({ ...OVERLAYS, ...installs })).toEqual(['1.1', '1.0']);
  });

  test('of a declared environment beats the setting, which beats an install', () => {
    const settings = { strimzi: '1.1', environments: [{ name: 'old', kustomize: 'overlays/dev', strimzi: '0.51' }] };
    expect(releases({ ...OVERLAYS, 'apps/strimzi.yaml': operatorApp('1.0.1') }, settings)).toEqual(['0.51', '1.1']);
  });
});

describe('declared environments', () => {
  test('`.slipway.yaml` gives environments and settings, from its own folder', () => {
    const project = 'dnsDomain: corp.test\nenvironments:\n  - name: live\n    paths: [kafka.yaml]\n    strimzi: 0.50\n';
    const files = { 'repo/.slipway.yaml': project, 'repo/kafka.yaml': KAFKA };
    expect(findEnvironments({ files })).toEqual([{ name: 'live', paths: ['repo/kafka.yaml'], strimzi: '0.50' }]);
    expect(analyze({ files }).clusters).toMatchObject([{ environment: 'live', strimzi: '0.50' }]);
  });

  test.each([
    ['environments:\n  - name: a\n    kustomize: x\n    namspace: z\n', 4, 'Did you mean `namespace`?'],
    ['environments:\n  - name: a\n', 2, 'Give exactly one of'],
    ['strimzi: 0.2\n', 1, 'a release from'],
    ['enviroments: []\n', 1, 'Did you mean `environments`?'],
  ])('a fault in %j is named at its line', (text, line, remedy) => {
    const { problems } = analyze({ files: { '.slipway.yaml': text } });
    expect(problems).toMatchObject([
      { code: 'bad-setting', file: '.slipway.yaml', line, message: expect.stringContaining(remedy) },
    ]);
  });

  test('`environment` picks one, and a wrong name is an error', () => {
    const files = { ...OVERLAYS, 'other.yaml': KAFKA };
    expect(analyze({ files, settings: { environment: 'overlays/prod' } }).clusters).toMatchObject([
      { namespace: 'prod' },
    ]);
    const { problems } = analyze({ files, settings: { environment: 'overlays/prd' } });
    expect(problems[0].message).toContain('Did you mean `overlays/prod`?');
  });

  test.each([
    [null],
    [{ name: 'a' }],
    [{ name: 'a', paths: ['../up'] }],
    [{ name: 'a', chart: 'none' }],
    [{ name: 'a', kustomize: 'none' }],
  ])('`render` refuses %j', (environment) => {
    expect(render({ files: OVERLAYS }, environment)).toMatchObject({
      resources: [],
      problems: [{ area: 'render', severity: 'error' }],
    });
  });
});
