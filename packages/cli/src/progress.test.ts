import { expect, test } from 'vitest';
import { Progress } from './progress.ts';

function written(isTTY: boolean, moments: number[]): string[] {
  const lines: string[] = [];
  let now = 0;
  const progress = new Progress({ isTTY, columns: 12, write: (text) => lines.push(text) }, () => now);
  for (now of moments) progress.show(`At ${now} and then some`);
  progress.clear();
  return lines;
}

test('long work rewrites one line that fits the terminal, and then clears it', () => {
  expect(written(true, [100, 600, 650, 700])).toEqual(['\r\x1b[KAt 600 and ', '\r\x1b[KAt 700 and ', '\r\x1b[K']);
});

test('quick work shows nothing, and nothing goes into a pipe', () => {
  expect(written(true, [100, 400])).toEqual([]);
  expect(written(false, [600, 700])).toEqual([]);
});
