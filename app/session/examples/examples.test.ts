import { analyze } from '@slipway/core';
import { expect, test } from 'vitest';
import { EXAMPLES } from './index.ts';
import { STARTER } from './starter.ts';

const ofKind = (kind) => EXAMPLES.filter((example) => example.kind === kind);
const AREAS = { listeners: 'listener', kraft: 'kraft', labels: 'labels', sidecars: 'pod', access: 'access' };

test.each(ofKind('feature'))('$id has no error and no warning', (example) => {
  expect(Object.keys(example.files)).not.toEqual([]);
  expect(analyze(example).problems.filter((problem) => problem.severity !== 'info')).toEqual([]);
});

test.each(ofKind('mistake'))('$id shows a mistake of its own preview, and no other', (example) => {
  const areas = analyze(example).problems.map((problem) => problem.area);
  expect(new Set(areas)).toEqual(new Set([AREAS[example.preview]]));
});

test('the starter fills every preview, and has no problem at all', () => {
  const { clusters, secrets, sidecars, pods, problems } = analyze(STARTER);
  expect([clusters.length, secrets.length, sidecars.length]).toEqual([1, 1, 3]);
  expect(pods.map((pod) => pod.sidecar)).toEqual(['logger:latest']);
  expect(problems).toEqual([]);
});

test.each(EXAMPLES.filter(({ start }) => start))('$id opens on a prod that differs from its dev', (example) => {
  const { clusters, problems } = analyze(example);
  const hostsIn = (name) =>
    clusters
      .filter(({ environment }) => environment?.includes(name))
      .flatMap(({ listeners }) => listeners[0].brokers.map(({ host }) => host));
  expect(example.files).toHaveProperty([example.start.file]);
  expect(hostsIn(example.start.environment)).toEqual(Array(5).fill(expect.stringMatching(/\.kafka\.example\.com$/)));
  expect(hostsIn('dev')).toEqual(Array(3).fill(expect.stringMatching(/\.dev\.example\.com$/)));
  expect(problems).toEqual([]);
});
