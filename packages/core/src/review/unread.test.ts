import { describe, expect, test } from 'vitest';
import { analyze } from '../index.ts';
import { study } from '../testing/index.ts';
import { reviewHtml } from './html.ts';
import { reviewMarkdown } from './markdown.ts';
import { prepareReview } from './sides.ts';
import { changesOf, design, kafka, pool } from './testing/designs.ts';
import { verdictOf } from './verdict.ts';

const START = design(kafka(), pool());
const unreadIn = (before, after) =>
  changesOf(before, after).flatMap(({ unread, kind }) => (unread ? `${kind} ${unread.file}` : []));

describe.each([
  ['a JSON patch', 'patch.yaml', '- op: replace\n  path: /spec/replicas\n  value: VALUE\n'],
  ['a template', 'topic.yaml', '{{- if .Values.on }}\nreplicas: VALUE\n{{- end }}\n'],
  ['a helper of no chart', '_helpers.tpl', '{{ define "size" }}VALUE{{ end }}\n'],
  ['values of no chart', 'values.yaml', 'replicas: VALUE\n'],
  ['broken YAML', 'broken.yaml', 'kind: [\nreplicas: VALUE\n'],
  ['a credential in broken YAML', 'secret.yaml', 'kind: Secret\nstringData:\n  password: hunterVALUE\n bad: [\n'],
  ['another language', 'main.jsonnet', '{ replicas: VALUE }\n'],
])('%s', (_, file, text) => {
  const [before, after] = ['3', '5'].map((value) => ({ ...START, [file]: text.replace('VALUE', value) }));

  test('is named when it changes, comes or goes, and only then', () => {
    expect(unreadIn(before, after)).toEqual([`changed ${file}`]);
    expect(unreadIn(START, after)).toEqual([`added ${file}`]);
    expect(unreadIn(before, START)).toEqual([`removed ${file}`]);
    expect(unreadIn(before, { ...before, ...design(kafka(), pool(4)) })).toEqual([]);
  });

  test('keeps an export from reassuring', () => {
    const review = prepareReview(study(after), { baseline: { label: 'main', files: before }, label: 'branch' });
    for (const exported of [reviewMarkdown(review), reviewHtml(review)]) {
      expect(exported).toContain('1 changed file was not understood.');
      expect(exported).not.toMatch(/No changes in effect|hunter/);
    }
  });
});

test('only the unread document of a file counts', () => {
  const files = (replicas, size) => ({
    'all.yaml': `${design(kafka(), pool(replicas))['kafka.yaml']}---\nsize: ${size}\n`,
  });
  expect(unreadIn(files(3, 1), files(4, 1))).toEqual([]);
  expect(changesOf(files(3, 1), files(3, 2))).toMatchObject([
    { summary: expect.stringMatching(/`all.yaml:\d+` changes/) },
  ]);
});

test('a move counts, unless the whole folder has another name', () => {
  const text = 'replicas: 3\n';
  expect(unreadIn({ ...START, 'dev/v.yaml': text }, { ...START, 'prod/v.yaml': text })).toEqual([
    'removed dev/v.yaml',
    'added prod/v.yaml',
  ]);
  const checkout = (top) => ({ [`${top}/dev/v.yaml`]: text, [`${top}/prod/v.yaml`]: 'replicas: 5\n' });
  expect(changesOf(checkout('old'), checkout('new'))).toEqual([]);
});

test('prose is no change', () => {
  expect(changesOf({ ...START, 'README.md': '# One\n' }, { ...START, 'README.md': '# Two\n' })).toEqual([]);
});

test('an analysis that was cut short is not called unchanged', () => {
  const report = analyze({ files: design(kafka(), pool(1_000_000)) });
  expect(verdictOf([], report, report)).toEqual({ status: 'unknown', sentence: 'Not everything could be compared.' });
});
