import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonPieces } from './json.ts';

test('the pieces make the text of JSON.stringify', () => {
  const odd = {
    gone: undefined,
    list: [undefined, [], {}],
    only: { gone: undefined },
    a: { b: { c: { d: { e: [1] } } } },
  };
  for (const value of [odd, ...fc.sample(fc.jsonValue({ depthSize: 'large', maxDepth: 6 }), { seed: 3, numRuns: 100 })])
    expect([...jsonPieces(value)].join('')).toBe(JSON.stringify(value, null, 2));
});
