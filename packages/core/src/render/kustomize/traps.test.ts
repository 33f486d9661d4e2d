import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../source/apply.ts';
import { problemOf, study } from '../../testing/index.ts';
import { build, type Files, KAFKA, overlay, POOL, patchOf, sourcesOf } from '../../testing/kustomize.ts';
import { FileTree } from '../file-tree.ts';
import { findUnlistedFiles } from './index.ts';

const fixed = (files: Files, code: string): Files => applyEdits(files, problemOf(study(files), code).fixes[0].edits);

const listeners = (list: string): Files =>
  overlay('patches:\n  - path: p.yaml\n', {
    'p.yaml': `${KAFKA.split('\n', 6).join('\n')}\n    listeners: ${list}\n`,
  });

const operations = (target: string, ...lines: string[]): Files =>
  overlay(`patches:\n  - target: {${target}}\n    patch: |\n${lines.map((line) => `      - ${line}\n`).join('')}`);

const PORT = '{op: replace, path: /spec/kafka/listeners/1/port, value: 9095}';

describe('a merge patch on listeners', () => {
  test('names what it drops, and its fix changes only the one field', () => {
    const files = listeners('[{name: edge, port: 9095}]');
    expect(build(files).problems).toEqual(['patch-drops-items prod/p.yaml:7']);
    expect(build(files).messages).toContain('loses `plain`');
    const after = build(fixed(files, 'patch-drops-items'));
    expect(after.problems).toEqual([]);
    expect(after.resource('Kafka')).toHaveProperty('spec.kafka.listeners', [
      { name: 'plain', port: 9092, type: 'internal', tls: false },
      { name: 'edge', port: 9095, type: 'loadbalancer', tls: true },
    ]);
  });

  test('is quiet where it repeats them all', () => {
    const all = '[{name: edge, port: 1, type: route, tls: true}, {name: plain, port: 2, type: internal, tls: false}]';
    expect(build(listeners(all)).problems).toEqual([]);
  });
});

describe('a prefix', () => {
  test('leaves the cluster label behind, and its fix copies the name', () => {
    const files = overlay('namePrefix: prod-\n');
    expect(build(files).problems).toEqual(['cluster-label-not-renamed prod/kustomization.yaml:3']);
    const after = build(fixed(files, 'cluster-label-not-renamed'));
    expect(after.problems).toEqual([]);
    expect(after.resource('KafkaNodePool')).toHaveProperty('metadata.labels', { 'strimzi.io/cluster': 'prod-main' });
  });

  test('is quiet where the label is set to the new name', () => {
    expect(build(overlay('namePrefix: prod-\ncommonLabels: {strimzi.io/cluster: prod-main}')).problems).toEqual([]);
  });
});

test('a patch by index says which listener it hits, and its fix stops the build once they are reordered', () => {
  const files = operations('kind: Kafka', PORT);
  expect(build(files).messages).toContain('Item 1 of `listeners` is `edge`');
  const after = fixed(files, 'patch-by-index');
  expect(build(after).problems).toEqual([]);
  const reordered = KAFKA.replace(/plain|edge/g, (name) => (name === 'edge' ? 'plain' : 'edge'));
  expect(build({ ...after, 'base/kafka.yaml': reordered }).messages).toContain('this test fails');
});

describe('a target that matches nothing', () => {
  test('is corrected by its fix', () => {
    const files = operations('kind: KafkaNodePool, name: node', '{op: replace, path: /spec/replicas, value: 5}');
    expect(build(files).problems).toEqual(['patch-matches-nothing prod/kustomization.yaml:4']);
    expect(build(fixed(files, 'patch-matches-nothing')).resource('KafkaNodePool')).toHaveProperty('spec.replicas', 5);
  });

  test('is not reported where a remote base may hold its match', () => {
    const files = overlay('  - https://example.com/base\npatches: [{path: p.yaml, target: {name: far}}]', {
      'p.yaml': patchOf(POOL, '{}'),
    });
    expect(build(files).problems).toEqual(['render-declined prod/kustomization.yaml:3']);
  });
});

describe('a file that no kustomization lists', () => {
  const more = POOL.replace('nodes', 'more');

  test('is listed by its fix', () => {
    expect(build(fixed(overlay('', { 'more.yaml': more }), 'file-not-listed')).resources).toHaveLength(4);
  });

  test('is a warning for a Strimzi resource, and a note for any other', () => {
    const files = overlay('', { 'a.yaml': more, 'b.yaml': 'apiVersion: v1\nkind: Service\nmetadata: {name: a}\n' });
    expect(findUnlistedFiles(new FileTree(sourcesOf(files))).map(({ severity }) => severity)).toEqual([
      'warning',
      'info',
    ]);
  });

  test.each([
    ['is named in a comment', '# - more.yaml', more],
    ['is a patch', 'patches: [{path: more.yaml}]', more],
    ['feeds a generator', 'configMapGenerator: [{name: a, files: [key=more.yaml]}]', more],
    ['is a Secret', '', 'apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n'],
    ['holds no resource', '', 'replicas: 3\n'],
    ['is an Application', '', 'apiVersion: argoproj.io/v1alpha1\nkind: Application\nmetadata: {name: a}\n'],
  ])('is no problem where it %s', (_, fields, text) => {
    expect(findUnlistedFiles(new FileTree(sourcesOf(overlay(fields, { 'more.yaml': text }))))).toEqual([]);
  });
});
