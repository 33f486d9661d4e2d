import { expect, test } from 'vitest';
import { parseNodeIds } from './nodeIds.ts';

test.each([
  ['', []],
  ['10, 0 - 2,2', [0, 1, 2, 10]],
  ['3–4 7', [3, 4, 7]],
  ['2-1', null],
  ['-1', null],
  ['1.5', null],
  ['0-999999999', null],
])('%j', (text, ids) => {
  expect(parseNodeIds(text)).toEqual(ids);
});
