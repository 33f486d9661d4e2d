import { expect, test, vi } from 'vitest';
import { Memo, memoize } from './memo.ts';

function counted() {
  const compute = vi.fn((_owner, value) => ({ value }));
  return { compute, cached: memoize(compute), owner: {} };
}

test('a result is kept until an argument differs, and arrays are compared item by item', () => {
  const { cached, owner } = counted();
  const first = cached(owner, [1, [2]]);
  expect(cached(owner, [1, [2]])).toBe(first);
  expect(cached(owner, [1, [3]])).toEqual({ value: [1, [3]] });
});

test('two memos that take turns both keep their results', () => {
  const { compute, cached, owner } = counted();
  const memos = [new Memo(), new Memo()];
  for (const _ of [1, 2, 3]) for (const [at, memo] of memos.entries()) memo.run(() => cached(owner, at));
  expect(compute).toHaveBeenCalledTimes(2);
});

test('a trial reads the results, and pushes none out', () => {
  const { cached, owner } = counted();
  const memo = new Memo();
  const real = memo.run(() => cached(owner, 'real'));
  expect(memo.trial().run(() => cached(owner, 'real'))).toBe(real);
  expect(memo.trial().run(() => cached(owner, 'what if'))).toEqual({ value: 'what if' });
  expect(memo.run(() => cached(owner, 'real'))).toBe(real);
});

test('work that throws leaves its memo', () => {
  const { cached, owner } = counted();
  const outside = cached(owner, 1);
  expect(() => new Memo().run(() => JSON.parse('{'))).toThrow();
  expect(cached(owner, 1)).toBe(outside);
});
