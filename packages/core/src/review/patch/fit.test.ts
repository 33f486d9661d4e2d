import { describe, expect, test } from 'vitest';
import { writeUnifiedDiff } from '../../formats/unified-diff.ts';
import { fitPatch } from './fit.ts';

const lines = (name, count = 20) => Array.from({ length: count }, (_, at) => `${name}${at + 1}: 1\n`).join('');
const side = (files, path) => (path in files ? { path, content: files[path] } : null);
const patchOf = (before, after) =>
  writeUnifiedDiff(
    Object.keys({ ...before, ...after }).map((path) => ({ before: side(before, path), after: side(after, path) })),
  );
const moved = (files, move) => Object.fromEntries(Object.entries(files).map(([path, text]) => [move(path), text]));

const BEFORE = { 'k/a ü.yaml': lines('a'), 'k/b.yaml': lines('b'), 'k/gone.yaml': 'gone: 1\n', 'k/same.yaml': 's: 1' };
const AFTER = {
  'k/a ü.yaml': lines('a').replace('a2: 1', 'a2: 2').replace('a18: 1', 'a18: 2'),
  'k/b.yaml': `${lines('b')}end: 1`,
  'k/new.yaml': 'new: 1\n',
  'k/same.yaml': 's: 1',
};
const PATCH = patchOf(BEFORE, AFTER);
const mail = (patch) =>
  `From ${'a'.repeat(40)} Mon Sep 17 00:00:00 2001\nSubject: [PATCH] Change\n\n--- a list\n---\n a | 1 +\n\n${patch}-- \n2.39.5\n\n`;

function expectBothWays(before, after, patch) {
  expect(fitPatch(before, patch).fits[0]).toMatchObject({ open: 'before', leftOut: [] });
  expect(fitPatch(before, patch).fits[0].files).toEqual(after);
  expect(fitPatch(after, patch).fits[0]).toMatchObject({ open: 'after', leftOut: [] });
  expect(fitPatch(after, patch).fits[0].files).toEqual(before);
}

describe('either side gives the other', () => {
  test.each([
    ['as git writes it', PATCH],
    ['as a mail', mail(PATCH)],
    ['with CRLF', PATCH.replaceAll('\n', '\r\n')],
    ['with no prefixes', PATCH.replace(/(["\s])[ab]\/k\//g, '$1k/')],
    ['without its last line break', PATCH.trimEnd()],
    ['with other files', PATCH + patchOf({ 'README.md': 'a\n' }, { 'README.md': 'b\n', 'run.py': 'print()\n' })],
  ])('%s', (_, patch) => expectBothWays(BEFORE, AFTER, patch));

  test.each([
    ['inside a folder', (path) => `repository/${path}`],
    ['by themselves', (path) => path.slice(2)],
  ])('with the files opened %s', (_, move) => expectBothWays(moved(BEFORE, move), moved(AFTER, move), PATCH));

  test('with files that end their lines in CRLF', () => {
    const [before, after] = ['a: 1\r\nb: 1\r\n', 'a: 2\r\nb: 1\r\n'].map((text) => ({ 'a.yaml': text }));
    expectBothWays(before, after, patchOf(before, after));
    expectBothWays(before, after, patchOf(before, after).replaceAll('\r', ''));
  });

  test('over a series of commits, one of which renames a file', () => {
    const [from, to] = ['k/new.yaml', 'k/newer.yaml'].map((path) => ({ path, content: 'new: 1\n' }));
    const last = moved(AFTER, (path) => (path === from.path ? to.path : path));
    expectBothWays(BEFORE, last, mail(PATCH) + mail(writeUnifiedDiff([{ before: from, after: to }])));
  });

  test('where lines are only added or only removed', () => {
    const [short, long] = [5, 7].map((count) => ({ 'a.yaml': lines('a', count) }));
    expectBothWays(short, long, patchOf(short, long));
    expectBothWays(long, short, patchOf(long, short));
  });

  test('where a file is only added, or was pasted with no name', () => {
    const [one, two] = [{ 'k/a.yaml': 'a: 1\n' }, { 'k/a.yaml': 'a: 1\n', 'k/b.yaml': 'b: 1\n' }];
    const inFolder = (files) => moved(files, (path) => `top/${path}`);
    expectBothWays(inFolder(one), inFolder(two), patchOf(one, two));
    const patch = patchOf(one, { 'k/a.yaml': 'a: 2\n' });
    expectBothWays({ 'pasted.yaml': 'a: 1\n' }, { 'pasted.yaml': 'a: 2\n' }, patch);
  });
});

test('a hunk that does not fit is named, with its file and line', () => {
  const edited = { ...AFTER, 'k/a ü.yaml': AFTER['k/a ü.yaml'].replace('a17: 1', 'a17: 9') };
  expect(fitPatch(edited, PATCH)).toEqual({
    fits: [],
    faults: ['Hunk 2 of 2 does not fit `k/a ü.yaml`: it expects `a17: 1` on line 17, where the file has `a17: 9`.'],
  });
});

test('no file is overwritten, or removed with text that the patch does not know', () => {
  expect(fitPatch({ ...BEFORE, 'k/new.yaml': 'mine: 1\n' }, PATCH).faults).toEqual([
    expect.stringMatching(/new.yaml.*there already/),
  ]);
  expect(fitPatch({ ...BEFORE, 'k/gone.yaml': 'gone: 1\nmine: 1\n' }, PATCH).faults).toEqual([
    expect.stringMatching(/gone.yaml.*holds more/),
  ]);
});

test('a manifest that is not open is named, and a namesake in another folder is not taken for it', () => {
  const { 'k/b.yaml': _, ...some } = AFTER;
  expect(fitPatch(some, PATCH).fits).toMatchObject([{ open: 'after', leftOut: ['k/b.yaml'] }]);
  const patch = patchOf({ 'prod/a.yaml': 'a: 1\n' }, { 'prod/a.yaml': 'a: 2\n' });
  expect(fitPatch({ 'dev/a.yaml': 'a: 1\n' }, patch).faults).toEqual([expect.stringMatching(/none of the open files/)]);
});

test.each([
  ['kind: Kafka\n', /names no changed file/],
  [PATCH.slice(0, PATCH.indexOf('a3: 1')), /damaged or cut off/],
  [`\x1b[1m${PATCH}`, /--no-color/],
  ['diff --cc a.yaml\n', /combined diff/],
])('what is no patch says why: %#', (text, fault) => {
  expect(fitPatch(BEFORE, text)).toEqual({ fits: [], faults: [expect.stringMatching(fault)] });
});
