import { describe, expect, test } from 'vitest';
import { APP, build, type Files, KAFKA, overlay, POOL, patchOf } from '../../testing/kustomize.ts';

function sound(fields: string, others?: Files) {
  const built = build(overlay(fields, others));
  expect(built.findings.filter(({ severity }) => severity === 'error')).toEqual([]);
  return built;
}

const merging = (patch: string) => sound('patches: [{path: p.yaml}]', { 'p.yaml': patch });
const containers = (list: unknown[]) => ({ spec: { template: { spec: { containers: list } } } });
const configMap = (data: string): string =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: notes\ndata:\n  ${data}`;

describe('merge patches', () => {
  test('merge the lists of built-in kinds by key, with the patched items first', () => {
    const built = merging(patchOf(APP, '{template: {spec: {containers: [{name: proxy, image: nginx}]}}}'));
    expect(built.resource('Deployment')).toMatchObject(
      containers([{ name: 'proxy', image: 'nginx' }, { name: 'app' }]),
    );
  });

  test('replace the lists of custom resources whole, and drop a key for a null', () => {
    const built = merging(patchOf(POOL, '{roles: [broker], storage: null}'));
    expect(built.resource('KafkaNodePool')?.spec).toEqual({ replicas: 3, roles: ['broker'] });
  });

  test('obey `$patch` on an item, a map and a resource', () => {
    const built = merging(
      [
        patchOf(APP, '{template: {spec: {containers: [{name: app, $patch: delete}]}}}'),
        patchOf(POOL, '{storage: {$patch: replace, size: 1Gi}}'),
        `${patchOf(KAFKA, '{}')}$patch: delete\n`,
      ].join('---\n'),
    );
    expect(built.resources.map(({ spec }) => spec)).toEqual([
      containers([{ name: 'proxy', image: 'envoy' }]).spec,
      { replicas: 3, roles: ['controller', 'broker'], storage: { size: '1Gi' } },
    ]);
  });

  test('lend the merge keys of the kind that they name to a kind that has none', () => {
    const built = sound('patches: [{path: p.yaml, target: {kind: Rollout}}]', {
      '../base/app.yaml': APP.replace('Deployment', 'Rollout'),
      'p.yaml': patchOf(APP, '{template: {spec: {containers: [{name: logs}]}}}'),
    });
    expect(built.resource('Rollout')).toMatchObject(containers([{ name: 'logs' }, { name: 'app' }, { name: 'proxy' }]));
  });
});

test.each([
  ['kind: Kafka', ['main']],
  ['kind: Kafka.*', ['main', 'nodes']],
  ['group: apps', ['app']],
  ['name: app|nodes', ['app', 'nodes']],
  ['labelSelector: strimzi.io/cluster=main', ['nodes']],
  ['labelSelector: "!strimzi.io/cluster"', ['app', 'main']],
  ['labelSelector: "strimzi.io/cluster in (a, main)"', ['nodes']],
])('the target {%s} selects %j', (target, names) => {
  const { resources } = sound(`patches:\n  - target: {${target}}\n    patch: "- {op: add, path: /hit, value: true}"`);
  expect(resources.filter(({ hit }) => hit)).toMatchObject(names.map((name) => ({ metadata: { name } })));
});

test('a JSON patch runs each of its operations in order', () => {
  const built = sound('patchesJson6902: [{path: p.json, target: {name: nodes}}]', {
    'p.json': JSON.stringify([
      { op: 'test', path: '/spec/roles/0', value: 'controller' },
      { op: 'remove', path: '/spec/roles/0' },
      { op: 'add', path: '/spec/roles/-', value: 'last' },
      { op: 'copy', from: '/metadata/labels/strimzi.io~1cluster', path: '/spec/cluster' },
      { op: 'move', from: '/spec/storage', path: '/spec/disk' },
      { op: 'replace', path: '/spec/replicas', value: 5 },
    ]),
  });
  expect(built.resource('KafkaNodePool')?.spec).toEqual({
    replicas: 5,
    roles: ['broker', 'last'],
    cluster: 'main',
    disk: { type: 'ephemeral' },
  });
});

test('references follow a generated name through its prefix and its hash', () => {
  const built = sound('namePrefix: p-\nconfigMapGenerator: [{name: settings, literals: [a=1]}]');
  const name = 'p-settings-h29d89cmmt';
  expect(built.resource('ConfigMap')).toMatchObject({ metadata: { name }, data: { a: '1' } });
  expect(built.resource('Deployment')).toMatchObject(containers([{ envFrom: [{ configMapRef: { name } }] }, {}]));
});

test("an overlay merges into its base's generator", () => {
  const built = sound('secretGenerator: [{name: keys, behavior: merge, envs: [keys.env]}]', {
    '../base/kustomization.yaml': 'secretGenerator: [{name: keys, literals: [a=1, b=2]}]',
    'keys.env': '# note\nb=3\n',
  });
  expect(built.resources).toMatchObject([
    { metadata: { name: 'keys-6ftthf486d' }, type: 'Opaque', data: { a: 'MQ==', b: 'Mw==' } },
  ]);
});

test('namespace, labels, annotations, images and replicas reach their fields', () => {
  const built = sound(`namespace: shop
commonLabels: {team: a}
labels: [{pairs: {tier: gold}}]
commonAnnotations: {owner: b}
images: [{name: shop, newTag: "2"}]
replicas: [{name: app, count: 4}]`);
  expect(built.resource('Deployment')).toMatchObject({
    metadata: { namespace: 'shop', labels: { team: 'a', tier: 'gold' }, annotations: { owner: 'b' } },
    spec: { replicas: 4, template: { spec: { containers: [{ image: 'shop:2' }, { image: 'envoy' }] } } },
  });
  expect(built.resource('Deployment')).toHaveProperty('spec.selector', { matchLabels: { team: 'a' } });
});

test.each([
  ['`labels`', 'labels: [{pairs: {team: b}}]', 'b'],
  ['a merge patch', 'patches: [{path: p.yaml}]', 'b'],
  ['a JSON patch', 'patches: [{path: operations.yaml, target: {name: app}}]', 'a'],
])('the selector, after %s overwrites a common label of the base', (_, fields, team) => {
  const built = sound(fields, {
    '../base/kustomization.yaml': 'resources: [app.yaml]\ncommonLabels: {team: a}',
    'p.yaml': patchOf(APP, '{}').replace('name: app', 'name: app\n  labels: {team: b}'),
    'operations.yaml': '- {op: replace, path: /metadata/labels/team, value: b}',
  });
  expect(built.resources).toMatchObject([
    { metadata: { labels: { team: 'b' } }, spec: { selector: { matchLabels: { team } } } },
  ]);
});

test('a replacement copies a value into part of a field', () => {
  const built = sound(`replacements:
  - source: {kind: Kafka, fieldPath: "spec.kafka.listeners.[name=edge].port"}
    targets:
      - select: {kind: Deployment}
        fieldPaths: [spec.template.spec.containers.*.image]
        options: {delimiter: ":", index: 1}`);
  expect(built.resource('Deployment')).toMatchObject(containers([{ image: 'shop:9094' }, { image: 'envoy:9094' }]));
});

test("a component changes its user's resources before that one's own patches do", () => {
  const built = sound('components: [../large]\npatches: [{path: p.yaml}]', {
    '../large/kustomization.yaml': 'kind: Component\npatches: [{path: p.yaml}]',
    '../large/p.yaml': patchOf(POOL, '{replicas: 9, roles: [broker]}'),
    'p.yaml': patchOf(POOL, '{replicas: 5}'),
  });
  expect(built.resource('KafkaNodePool')?.spec).toMatchObject({ replicas: 5, roles: ['broker'] });
});

test.each([
  ['a file that ends in a line break', '', { '../base/app.yaml': configMap('a: |\n    text\n') }, 'text\n'],
  ['a file that does not', '', { '../base/app.yaml': configMap('a: |\n    text') }, 'text'],
  [
    'an inline patch, which is trimmed',
    `patches:\n  - patch: ${JSON.stringify(configMap('a: |\n    text\n'))}`,
    { '../base/app.yaml': configMap('a: old') },
    'text',
  ],
])('a block scalar at the end of %s', (_, fields, others, text) => {
  expect(sound(fields, others).resource('ConfigMap')?.data).toEqual({ a: text });
});

describe('a local chart', () => {
  const chart = {
    'charts/topic/Chart.yaml': 'apiVersion: v2\nname: topic\nversion: 1.0.0\n',
    'charts/topic/values.yaml': 'partitions: 1\nreplicas: 1\n',
    'charts/topic/templates/topic.yaml': `apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata:
  name: {{ .Release.Name }}-in-{{ .Release.Namespace }}
spec:
  partitions: {{ .Values.partitions }}
  replicas: {{ .Values.replicas }}
`,
    'values.yaml': 'partitions: 6\n',
  };
  const fields = (mode: string): string => `namespace: prod
helmCharts:
  - {name: topic, releaseName: orders, valuesFile: values.yaml, valuesMerge: ${mode}, valuesInline: {partitions: 9, replicas: 3}}`;

  test.each([
    ['override', 9, 'prod/kustomization.yaml:5 9'],
    ['merge', 6, 'prod/values.yaml:1 6'],
  ])('with `valuesMerge: %s` has %i partitions', (mode, partitions, place) => {
    const built = sound(fields(mode), chart);
    expect(built.resource('KafkaTopic')).toMatchObject({
      metadata: { name: 'orders-in-prod' },
      spec: { partitions, replicas: 3 },
    });
    expect(built.chain('KafkaTopic', 'partitions: ')[0]).toBe(place);
  });
});

test.each([
  ['a missing file', '  - kafka.yml', { 'kafka.yaml': '' }, 3, 'Did you mean `kafka.yaml`?'],
  ['a misspelt field', 'patchs: []', {}, 3, 'Did you mean `patches`?'],
  ['a resource that is there twice', '  - pool.yaml', { 'pool.yaml': POOL }, 3, 'a second KafkaNodePool `nodes`'],
  ['a file above its folder', 'patches: [{path: ../base/app.yaml}]', {}, 3, "outside this kustomization's folder"],
  ['`replicas` for a pool', 'replicas: [{name: nodes, count: 1}]', {}, 3, 'patch its `spec.replicas`'],
  ['a glob as a target', 'patches: [{path: p.yaml, target: {name: "*"}}]', { 'p.yaml': POOL }, 3, 'write `.*`'],
  [
    'an index past the end',
    'patches:\n  - target: {kind: Kafka}\n    patch: |\n      - {op: remove, path: /spec/kafka/listeners/2}',
    {},
    6,
    'That list has 2 items',
  ],
])('%s is refused at its line, and the rest is still made', (_, fields, others, line, words) => {
  const built = build(overlay(fields, others));
  expect(built.problems).toEqual([`render-failed prod/kustomization.yaml:${line}`]);
  expect(built.messages).toContain(words);
  expect(built.resources).toHaveLength(3);
});

test.each([
  ['  - https://example.com/base?ref=v1', '`https://example.com/base?ref=v1` is remote'],
  ['  - github.com/team/repo/base', '`github.com/team/repo/base` is remote'],
  ['  - git@example.com:team/repo', 'is remote'],
  ['helmCharts: [{name: kafka, repo: "https://example.com"}]', 'The chart `kafka` is remote'],
  ['vars: [{name: A}]', '`vars`'],
  ['patches: [{target: {kind: Kafka}, patch: "- {op: copy, from: /metadata, path: /spec/a}"}]', 'its own notes'],
  ['crds: [a.json]', '`crds`'],
  ['openapi: {path: a.json}', '`openapi`'],
  ['buildMetadata: [managedByLabel]', '`buildMetadata`'],
  ['generators: ["{apiVersion: viaduct.ai/v1, kind: ksops, metadata: {name: a}}"]', '`ksops` is a plugin'],
])('%s is declined by name', (fields, words) => {
  const built = build(overlay(fields));
  expect(built.problems).toEqual(['render-declined prod/kustomization.yaml:3']);
  expect(built.messages).toContain(words);
  expect(built.resources).toHaveLength(3);
});

test('merge keys in comments, and the notes that kustomize keeps in annotations, are declined', () => {
  const commented = `${patchOf(POOL, '{roles: [a]}').trim()} # {"type":"array","x-kubernetes-patch-strategy":"merge"}`;
  expect(build(overlay('patches: [{path: p.yaml}]', { 'p.yaml': commented })).problems).toEqual([
    'render-declined prod/p.yaml:5',
  ]);
  const noted = POOL.replace(
    'labels:\n    strimzi.io/cluster',
    'annotations:\n    internal.config.kubernetes.io/previousNames',
  );
  expect(build(overlay('', { '../base/pool.yaml': noted })).problems).toEqual(['render-declined base/pool.yaml:6']);
});

test('a replacement of all the annotations of a renamed resource is declined, since kustomize would leak its notes', () => {
  const copy =
    'replacements: [{source: {kind: Kafka, fieldPath: metadata.annotations}, targets: [{select: {kind: Deployment}, fieldPaths: [metadata.labels], options: {create: true}}]}]';
  const problemsWith = (fields) =>
    build(overlay(`${copy}\ncommonAnnotations: {a: b}\n${fields}`)).problems.filter((one) => one.startsWith('render'));
  expect(problemsWith('nameSuffix: -x')).toEqual(['render-declined prod/kustomization.yaml:3']);
  expect(problemsWith('')).toEqual([]);
});
