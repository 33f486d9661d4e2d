import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isShown, mergeNotes } from './notes.ts';

const words = {
  id: fc.constantFrom('a', 'b', '__proto__'),
  author: fc.constantFrom(undefined, 'author', 'reviewer'),
  text: fc.constantFrom('one', 'two'),
  createdAt: fc.nat(2),
};
const anyNote = fc.record({
  ...words,
  anchor: fc.constantFrom(
    { kind: 'subject', subject: 'cluster:kafka/main' },
    { kind: 'line', file: 'a.yaml', line: 2, quote: 'x' },
  ),
  anchorVersion: fc.nat(2),
  replies: fc.array(fc.record(words), { maxLength: 3 }),
  resolved: fc.boolean(),
  resolvedVersion: fc.nat(2),
  deleted: fc.constantFrom(undefined, undefined, true),
});
const lists = fc.array(anyNote, { maxLength: 4 });

test('merging is idempotent, commutative and associative', () => {
  const property = fc.property(lists, lists, lists, (a, b, c) => {
    const all = mergeNotes(a, b, c);
    expect(mergeNotes(all, b, all)).toEqual(all);
    expect(mergeNotes(c, b.toReversed(), a)).toEqual(all);
    expect(mergeNotes(mergeNotes(a, b), c)).toEqual(all);
    expect(mergeNotes(a, mergeNotes(b, c))).toEqual(all);
  });
  fc.assert(property, { seed: 5, numRuns: 300 });
});

const note = {
  id: 'n',
  text: 'Why 9006?',
  createdAt: 1,
  anchor: { kind: 'subject', subject: 'listener:kafka/main/external/6' },
  anchorVersion: 0,
  replies: [],
  resolved: false,
  resolvedVersion: 0,
};
const reply = (id, createdAt) => ({ id, text: id, createdAt });

test('keeps the replies of both sides, and the later resolution', () => {
  const mine = { ...note, replies: [reply('late', 3)], resolved: true, resolvedVersion: 1 };
  const theirs = { ...note, replies: [reply('early', 2)] };
  expect(mergeNotes([mine], [theirs])).toEqual([{ ...mine, replies: [reply('early', 2), reply('late', 3)] }]);
  expect(mergeNotes([mine], [{ ...note, resolvedVersion: 2 }])[0].resolved).toBe(false);
});

test('an older copy cannot bring a deleted note back, but a reply to it is kept in view', () => {
  const deleted = { ...note, text: '', deleted: true };
  expect(mergeNotes([deleted], [note])).toEqual([deleted]);
  expect(isShown(deleted)).toBe(false);
  expect(mergeNotes([deleted], [{ ...note, replies: [reply('r', 2)] }]).filter(isShown)).toHaveLength(1);
});
