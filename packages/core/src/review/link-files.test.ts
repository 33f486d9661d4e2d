import { expect, test } from 'vitest';
import { redactSecrets } from '../actions/redact/index.ts';
import type { Note } from '../model/notes.ts';
import { createEngine } from '../report/engine.ts';
import { CHART, KAFKA, OVERLAYS, POOL, replaced } from '../testing/repositories.ts';
import { alteredByBlanks, type LinkOptions, linkFiles } from './link-files.ts';

type Files = Record<string, string>;

const configMap = (name: string): string => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n`;
const WEB = { 'web/kustomization.yaml': 'resources: [page.yaml]\n', 'web/page.yaml': configMap('page') };
const STRAYS = { ...WEB, 'ci/deploy.yaml': 'steps: [install strimzi]\n', 'billing.yaml': configMap('billing') };

function needed(files: Files, options: Partial<LinkOptions> = {}) {
  const workspace = { files };
  const found = linkFiles(createEngine().analyze(workspace), { workspace, ...options });
  return { files: found.files.sort(), baselineFiles: found.baselineFiles.sort() };
}
const pathsOf = (...all: Files[]): string[] => all.flatMap((files) => Object.keys(files)).sort();

test.each([OVERLAYS, CHART])('a link holds what the environments with a preview read, and nothing else', (files) => {
  expect(needed({ ...files, ...STRAYS }).files).toEqual(pathsOf(files));
});

test.each([{}, WEB])('without an environment that has a preview, it holds every file', (more) => {
  const files = { ...more, 'kafka.yaml': KAFKA, 'billing.yaml': configMap('billing') };
  expect(needed(files).files).toEqual(pathsOf(files));
});

test.each(
  Object.entries({
    'the file that names the Strimzi release': {
      'operator.yaml': `apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: { name: operator }
spec: { source: { chart: strimzi-kafka-operator, targetRevision: 0.51.0 } }
`,
    },
    'the team’s settings': { '.slipway.yaml': 'dnsDomain: corp.local\n' },
    'a plain cluster': { 'other/kafka.yaml': KAFKA, 'other/pool.yaml': POOL },
    'a cluster that does not parse': { 'other/kafka.yaml': `${KAFKA}  [` },
    'an overlay that does not build': { 'overlays/qa/kustomization.yaml': 'resources: [../../base, gone.yaml]\n' },
  }),
)('%s goes along', (_, more) => {
  expect(needed({ ...OVERLAYS, ...more, ...STRAYS }).files).toEqual(pathsOf(OVERLAYS, more));
});

test('the shown environment goes along, and so does one whose file has a note', () => {
  const files = { ...OVERLAYS, ...STRAYS };
  const notes = [{ anchor: { kind: 'line', file: 'web/page.yaml', line: 1, quote: '' } }] as Note[];
  expect(needed(files, { shown: 'web' }).files).toEqual(pathsOf(OVERLAYS, WEB));
  expect(needed(files, { notes }).files).toEqual(pathsOf(OVERLAYS, WEB));
});

test('a file that changed since the baseline goes along on both sides, though nothing reads it', () => {
  const under = (top: string, files: Files): Files =>
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`${top}/${path}`, text]));
  const changed = { 'ci/deploy.yaml': 'steps: []\n' };
  const baseline = { files: under('main', { ...OVERLAYS, ...STRAYS }) };
  expect(needed(under('mine', { ...OVERLAYS, ...STRAYS, ...changed }), { baseline })).toEqual({
    files: pathsOf(under('mine', { ...OVERLAYS, ...changed })),
    baselineFiles: pathsOf(under('main', { ...OVERLAYS, ...changed })),
  });
});

test('a file that only one side reads does not seem to be added or removed', () => {
  const before = { ...OVERLAYS, ...STRAYS };
  const files = replaced(before, 'base/kustomization.yaml', '- pool.yaml', '- pool.yaml\n  - ../web');
  const both = pathsOf(OVERLAYS, WEB);
  expect(needed(files, { baseline: { files: before } })).toEqual({ files: both, baselineFiles: both });
});

test('the author learns of an environment that a blanked value changes', () => {
  const altered = (files: Files): string[] => {
    const analysis = createEngine().analyze({ files: { ...files, ...WEB } });
    return alteredByBlanks(analysis, redactSecrets(analysis, { workspace: { files } }));
  };
  const files = { ...CHART, 'kafka/values-prod.yaml': 'password: hunter2\ndomain: prod.example.com\n' };
  expect(altered(files)).toEqual([]);
  const schema = '{ "properties": { "password": { "pattern": "[0-9]" } } }';
  expect(altered({ ...files, 'kafka/values.schema.json': schema })).toEqual(['prod']);
});
