import { expect, test } from 'vitest';
import { formatCount, LIMITS } from '../../base/limits.ts';
import { build, type Files, overlay, POOL } from '../../testing/kustomize.ts';

const layers = (count: number, text: (next: string) => Files | string, last: Files): Files =>
  Object.fromEntries(
    Array.from({ length: count + 1 }, (_, at) => {
      const own = at === count ? last : text(`l${at + 1}`);
      const files = typeof own === 'string' ? { 'kustomization.yaml': own } : own;
      return Object.entries(files).map(([path, content]) => [`l${at}/${path}`, content]);
    }).flat(),
  );

const LEAF = { 'kustomization.yaml': 'resources: [pool.yaml]', 'pool.yaml': POOL };

function expectLimit({ findings, messages }: ReturnType<typeof build>, words: string): void {
  expect(findings.map(({ code }) => code)).toEqual(['limit-reached']);
  expect(messages).toContain(words);
}

test.each([
  ['itself', overlay('  - .'), 'prod/kustomization.yaml:3'],
  ['the folder around it', overlay('  - ..'), 'prod/kustomization.yaml:3'],
  ['its overlay', overlay('', { '../base/kustomization.yaml': 'resources: [../prod]' }), 'base/kustomization.yaml:1'],
  [
    'itself as a component',
    overlay('components: [../part]', { '../part/kustomization.yaml': 'kind: Component\ncomponents: [../part]' }),
    'part/kustomization.yaml:2',
  ],
])('a kustomization that lists %s is a circle', (_, files, place) => {
  const built = build(files);
  expect(built.problems).toEqual([`render-failed ${place}`]);
  expect(built.messages).toContain('circle');
});

test.each([
  '  - ../../elsewhere',
  '  - /srv/base',
  'components: [../../part]',
  'patches: [{path: ../../p.yaml}]',
  'secretGenerator: [{name: a, files: [/srv/key]}]',
  'configurations: [a/../../../c.yaml]',
  'helmCharts: [{name: ../../../chart}]',
])('%s lies outside the workspace', (fields) => {
  const built = build(overlay(fields));
  expect(built.problems).toEqual(['render-declined prod/kustomization.yaml:3']);
  expect(built.messages).toContain('outside the workspace');
  expect(built.resources).toHaveLength(3);
});

test('diamonds that double the resources forty times stop at a limit', () => {
  const diamond = (next: string): Files => ({
    'kustomization.yaml': 'resources: [a, b]',
    'a/kustomization.yaml': `namePrefix: a\nresources: [../../${next}]`,
    'b/kustomization.yaml': `namePrefix: b\nresources: [../../${next}]`,
  });
  const built = build(layers(40, diamond, LEAF), 'l0');
  expectLimit(built, `${formatCount(LIMITS.kustomizations)} kustomizations`);
  expect(built.resources).toEqual([]);
});

test('diamonds of components stop at a limit, though they add nothing', () => {
  const twice = (next: string): string => `kind: Component\ncomponents: [../${next}, ../${next}]`;
  const files = layers(40, twice, { 'kustomization.yaml': 'kind: Component\nnamespace: a' });
  expectLimit(build(files, 'l0'), `${formatCount(LIMITS.kustomizations)} kustomizations`);
});

test('bases nest as deep as the limit, and no deeper', () => {
  const chain = (depth: number) =>
    build(
      layers(depth, (next) => `resources: [../${next}]`, LEAF),
      'l0',
    );
  expect(chain(LIMITS.kustomizeDepth).resources).toHaveLength(1);
  expectLimit(chain(LIMITS.kustomizeDepth + 1), 'levels of bases');
});

test('a patch that copies a value into itself again and again stops at a limit', () => {
  const operations = Array.from({ length: 60 }, (_, at) => `- {op: copy, from: /spec, path: /spec/${at}x}\n`).join('');
  const built = build(overlay('patches: [{path: p.yaml, target: {name: nodes}}]', { 'p.yaml': operations }));
  expectLimit(built, `${formatCount(LIMITS.kustomizeValues)} values`);
  expect(built.resources).toHaveLength(3);
});

test('2,000 topics in an overlay, each with its own patch, are within the limits', () => {
  const topic = (at: number, partitions: number): string =>
    `apiVersion: kafka.strimzi.io/v1\nkind: KafkaTopic\nmetadata: {name: t${at}}\nspec: {partitions: ${partitions}}\n`;
  const topics = (count: number, partitions: number): string =>
    Array.from({ length: count }, (_, at) => topic(at, partitions)).join('---\n');
  const built = build(
    overlay('  - topics.yaml\nnamespace: prod\ncommonLabels: {team: a}\npatches: [{path: p.yaml}]', {
      'topics.yaml': topics(2000, 1),
      'p.yaml': topics(2000, 2),
    }),
  );
  expect(built.problems).toEqual([]);
  expect(built.files.filter(({ text }) => text.includes('partitions: 2'))).toHaveLength(2000);
});
