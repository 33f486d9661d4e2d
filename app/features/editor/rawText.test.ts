import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changeBetween, RawText } from './rawText.ts';

const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((all) => all.join(''));
const raws = fc.tuple(fc.constantFrom('', '\uFEFF'), textOf('a', 'é', '\n', '\r\n', '\r')).map((all) => all.join(''));
const splice = (text, { rangeOffset, rangeLength, text: added }) =>
  text.slice(0, rangeOffset) + added + text.slice(rangeOffset + rangeLength);

test('an edit gives the text that the editor shows, and leaves every other byte alone', () => {
  const property = fc.property(raws, fc.nat(), fc.nat(), textOf('x', '\n'), (raw, from, length, text) => {
    const before = new RawText(raw);
    const rangeOffset = from % (before.modelLength + 1);
    const change = { rangeOffset, rangeLength: length % (before.modelLength - rangeOffset + 1), text };
    const after = before.edited([change]);
    expect(after.modelText).toBe(splice(before.modelText, change));
    expect(after.raw.startsWith(raw.slice(0, before.toRaw(rangeOffset)))).toBe(true);
    expect(after.raw.endsWith(raw.slice(before.toRaw(rangeOffset + change.rangeLength)))).toBe(true);
    expect(before.toModel(before.toRaw(rangeOffset))).toBe(rangeOffset);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('a new line ends as the others do', () => {
  const typed = [{ rangeOffset: 4, rangeLength: 0, text: '\nb: 2' }];
  expect(new RawText('\uFEFFa: 1\r\n').edited(typed).raw).toBe('\uFEFFa: 1\r\nb: 2\r\n');
});

test('the change between two texts turns one into the other, and splits no character', () => {
  const texts = textOf('a', 'b', '😀', '😁');
  const property = fc.property(texts, texts, (before, after) => {
    const change = changeBetween(before, after);
    expect(splice(before, change)).toBe(after);
    expect(change.text.isWellFormed()).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
