import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gitApply, inHex } from '../testing/git.ts';
import { type DiffSide, type FileDiff, writeUnifiedDiff } from './unified-diff.ts';

const LINES = [
  'a: 1',
  'b: 2',
  '',
  ' ',
  '---',
  '-- a/x',
  '++ b/x',
  '@@ -1 +1 @@',
  '\\ No newline',
  'é 😀',
  'a\rb',
  '\f',
];
const line = fc.tuple(fc.constantFrom(...LINES), fc.constantFrom('\n', '\n', '\r\n')).map((parts) => parts.join(''));
const lines = fc.array(line, { maxLength: 25, size: 'max' });
const text = (body: string[]) =>
  fc
    .tuple(fc.constantFrom('', '', '\uFEFF'), fc.constantFrom('', '', 'last', 'last\r'))
    .map(([mark, end]) => mark + body.join('') + end);
const content = fc.oneof(lines.chain(text), fc.constant(''), fc.uint8Array({ maxLength: 200, size: 'max' }));
const lightlyEdited = fc
  .tuple(lines, fc.nat(25), fc.nat(3), fc.array(line, { maxLength: 3 }))
  .chain(([body, at, count, added]) => fc.tuple(text(body), text(body.toSpliced(at, count, ...added))));

const NAMES = [
  'a.yaml',
  'with space.yaml',
  'ß😀.yaml',
  'q"uote',
  'back\\slash',
  'tab\t',
  'line\nfeed',
  'a b/c d ',
  '-x',
  'b/a',
];
const name = fc.constantFrom(...NAMES);
const diffs = fc
  .array(
    fc.tuple(
      fc.constantFrom('new', 'deleted', 'edited', 'renamed', 'moved'),
      name,
      name,
      fc.oneof(lightlyEdited, fc.tuple(content, content)),
    ),
    { minLength: 1, maxLength: 12, size: 'max' },
  )
  .map((all) =>
    all.map(([kind, first, second, [old, now]], at): FileDiff => {
      const path = `${at}${first}`;
      const to = kind === 'renamed' || kind === 'moved' ? `to/${at}${second}` : path;
      return {
        before: kind === 'new' ? null : { path, content: old },
        after: kind === 'deleted' ? null : { path: to, content: kind === 'moved' ? old : now },
      };
    }),
  );

const filesOf = (all: readonly FileDiff[], side: keyof FileDiff) =>
  all.flatMap(({ [side]: file }): [string, DiffSide['content']][] => (file ? [[file.path, file.content]] : []));

test('git applies a patch, and gets every byte of the new files', () => {
  fc.assert(
    fc.property(diffs, (all) => {
      expect(gitApply(filesOf(all, 'before'), writeUnifiedDiff(all))).toEqual(inHex(filesOf(all, 'after')));
    }),
    { seed: 1, numRuns: 80 },
  );
});

test('git takes a patch back', () => {
  fc.assert(
    fc.property(diffs, (all) => {
      expect(gitApply(filesOf(all, 'after'), writeUnifiedDiff(all), ['-R'])).toEqual(inHex(filesOf(all, 'before')));
    }),
    { seed: 2, numRuns: 20 },
  );
});

test('a file with too many changed lines to compare is replaced whole', () => {
  const numbered = (word: string): string => Array.from({ length: 2100 }, (_, at) => `${word} ${at}`).join('\n');
  const all = [{ before: { path: 'a', content: numbered('old') }, after: { path: 'a', content: numbered('new') } }];
  expect(gitApply(filesOf(all, 'before'), writeUnifiedDiff(all))).toEqual(inHex(filesOf(all, 'after')));
});

test('an edit reads as git would write it, and an unchanged file is left out', () => {
  const edit = (path: string, old: string, now: string) => ({
    before: { path, content: old },
    after: { path, content: now },
  });
  expect(writeUnifiedDiff([edit('same.yaml', 'a\n', 'a\n'), edit('k.yaml', 'a: 1\nb: 2', 'a: 1\nb: 3\n')])).toBe(
    'diff --git a/k.yaml b/k.yaml\n--- a/k.yaml\n+++ b/k.yaml\n@@ -1,2 +1,2 @@\n a: 1\n-b: 2\n\\ No newline at end of file\n+b: 3\n',
  );
});
