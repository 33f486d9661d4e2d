import { expect, test } from 'vitest';
import { build, type Files, KAFKA, overlay, POOL, patchOf, sourcesOf } from '../../testing/kustomize.ts';

const LAYERS = overlay(
  `namespace: prod
nameSuffix: -eu
images: [{name: shop, newTag: "2"}]
configMapGenerator: [{name: settings, envs: [app.env]}]
components: [../large]
patches:
  - path: pool.yaml
  - target: {kind: Kafka}
    patch: |
      - op: replace
        path: /spec/kafka/listeners/1/port
        value: 443
`,
  {
    'pool.yaml': patchOf(POOL, '{replicas: 7}'),
    'app.env': '# note\nMODE=fast\n',
    '../large/kustomization.yaml': 'kind: Component\npatches: [{path: pool.yaml}]',
    '../large/pool.yaml': `# A second document\n---\n${patchOf(POOL, '{replicas: 5}')}`,
  },
);

test('a value that nothing changes leads to its base', () => {
  const built = build(LAYERS);
  expect(built.chain('Kafka', 'num.partitions: ')).toEqual(['base/kafka.yaml:17 3']);
  expect(built.origin('Kafka', 'num.partitions: ').how).toBe('literal');
});

test('a patched value leads to the patch that won, then through all that it overrode', () => {
  const built = build(LAYERS);
  expect(built.chain('KafkaNodePool', 'replicas: ')).toEqual([
    'prod/pool.yaml:5 7',
    'large/pool.yaml:7 5',
    'base/pool.yaml:8 3',
  ]);
  expect(built.origin('KafkaNodePool', 'replicas: ').field?.path).toEqual(['spec', 'replicas']);
});

test('a value of an inline patch leads to its line in the kustomization', () => {
  expect(build(LAYERS).chain('Kafka', 'edge\n        port: ')).toEqual([
    'prod/kustomization.yaml:14 443',
    'base/kafka.yaml:13 9094',
  ]);
});

test('an item of a replaced list overrode its namesake, wherever that stood', () => {
  const patch = patchOf(KAFKA, '{kafka: {listeners: [{name: edge, port: 443}]}}');
  const built = build(overlay('patches: [{path: p.yaml}]', { 'p.yaml': patch }));
  expect(built.chain('Kafka', 'port: ')).toEqual(['prod/p.yaml:5 443', 'base/kafka.yaml:13 9094']);
});

test('settings and generated data lead to where they are written', () => {
  const built = build(LAYERS);
  expect(built.chain('Kafka', 'namespace: ')).toEqual(['prod/kustomization.yaml:3 prod']);
  expect(built.chain('ConfigMap', 'MODE: ')).toEqual(['prod/app.env:2 fast']);
});

test('a computed value lists its inputs, and offers no field to edit', () => {
  const built = build(LAYERS);
  expect(built.inputs('Kafka', 'name: ')).toEqual(['base/kafka.yaml:4 main', 'prod/kustomization.yaml:4 -eu']);
  expect(built.inputs('Deployment', 'image: ')).toEqual(['prod/kustomization.yaml:5 "2"', 'base/app.yaml:10 shop:1']);
  expect(built.origin('Kafka', 'name: ').how).toBe('computed');
  expect(built.origin('Kafka', 'name: ').field).toBeUndefined();
});

test('all rendered text but its punctuation has an origin in the workspace', () => {
  const { files } = build(LAYERS);
  expect(files).toHaveLength(4);
  for (const { text, segments } of files) {
    const gaps = [{ end: 0 }, ...segments].map(({ end }, at) => text.slice(end, segments[at]?.start));
    expect(gaps.join('')).toMatch(/^[\s:]*$/);
    expect(segments.filter(({ origin }) => !origin.span || !(origin.span.file in LAYERS))).toEqual([]);
  }
});

const FLEET = overlay(
  `namePrefix: p-
configurations: [references.yaml]
patches:
  - path: kafka.yaml
  - {path: all.yaml, target: {kind: KafkaNodePool}}
  - {path: operations.yaml, target: {kind: KafkaNodePool}}
replacements:
  - source: {kind: Kafka}
    targets: [{select: {kind: KafkaNodePool}, fieldPaths: [metadata.annotations.cluster], options: {create: true}}]
`,
  {
    'kafka.yaml': patchOf(KAFKA, '{kafka: {config: {num.partitions: 6}}}'),
    'all.yaml': patchOf(POOL, '{replicas: 5}'),
    'operations.yaml': '- {op: add, path: /spec/roles/-, value: more}\n',
    'references.yaml': 'nameReference: [{kind: Kafka, fieldSpecs: [{path: metadata/labels/strimzi.io\\/cluster}]}]',
  },
);

function rebuilt(path: string, from: string, to: string) {
  const sources = sourcesOf(FLEET);
  const before = build(FLEET, 'prod', sources);
  const files: Files = { ...FLEET, [path]: FLEET[path].replace(from, to) };
  const after = build(files, 'prod', sourcesOf(files, sources));
  return {
    after,
    fresh: build(files),
    remade: after.resources.filter((_, at) => after.files[at] !== before.files[at]),
  };
}

test('an edit to a patch remakes only the resources that it changes', () => {
  expect(rebuilt('prod/kafka.yaml', '6', '12').remade.map(({ kind }) => kind)).toEqual(['Kafka']);
});

test.each([
  ['prod/kafka.yaml', 'config: {num.partitions: 6}', 'listeners: [{name: plain}]'],
  ['prod/all.yaml', '5', '6'],
  ['prod/operations.yaml', 'more', 'less'],
  ['prod/kustomization.yaml', 'p-', 'q-'],
  ['prod/references.yaml', 'Kafka', 'KafkaConnect'],
  ['base/kafka.yaml', 'name: main', 'name:   main'],
  ['base/pool.yaml', 'cluster: main', 'cluster: other'],
])('after an edit to %s, what is reused equals what is made afresh', (path, from, to) => {
  const { after, fresh } = rebuilt(path, from, to);
  const traced = ({ files }: typeof after) =>
    files.map(({ text, segments }) => [
      text,
      segments.map(({ origin }) => [origin.span, origin.inputs?.map(({ span }) => span)]),
    ]);
  expect(traced(after)).toEqual(traced(fresh));
  expect(after.problems).toEqual(fresh.problems);
});
