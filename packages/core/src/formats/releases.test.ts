import { expect, test } from 'vitest';
import { NEWEST } from '../model/releases/table.ts';
import { study } from '../testing/index.ts';
import { emptyDocument } from './document.ts';
import { recordReleases, releaseDrift } from './releases.ts';

const kafka = (name: string, version: string, spec = '{}') =>
  `apiVersion: kafka.strimzi.io/${version}\nkind: Kafka\nmetadata: {name: ${name}}\nspec: ${spec}\n`;
const files = { a: kafka('a', 'v1beta2', '{zookeeper: {replicas: 3}}'), b: kafka('b', 'v1beta2'), c: kafka('c', 'v1') };
const workspace = { ...emptyDocument('id', 'Fleet'), files, baseline: { label: 'Before', files } };

test('sharing records the newest release for the files and the baseline, and leaves auto on', () => {
  const shared = recordReleases(workspace, study(files).report.clusters);
  expect(shared.settings).toEqual({ defaultRelease: NEWEST.id });
  expect(shared.baseline?.settings).toEqual(shared.settings);
  expect(shared.releases).toEqual({ 'default/a': '0.45', 'default/b': '0.51', 'default/c': NEWEST.id });
});

test('a link from when 1.0 was the newest judges each cluster as it did then, also when it is passed on', () => {
  const old = { ...workspace, settings: { defaultRelease: '1.0' } };
  const releases = { 'default/a': '0.45', 'default/b': '0.51', 'default/c': '1.0' };
  const { clusters } = study(files, old.settings).report;
  expect(releaseDrift(releases, clusters)).toBeNull();
  expect(recordReleases(old, clusters)).toMatchObject({ settings: old.settings, releases });
});

test('where auto has come to choose otherwise, one release is pinned, and several are only reported', () => {
  const { clusters } = study(files).report;
  const moved = [{ cluster: 'default/c', shared: '1.0', now: NEWEST.id }];
  expect(releaseDrift({ 'default/c': '1.0' }, clusters)).toEqual({ pin: '1.0', clusters: moved });
  expect(releaseDrift({ 'default/a': '0.45', 'default/c': '1.0' }, clusters)).toEqual({ pin: null, clusters: moved });
});
