import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFormula, unglued, workedOut } from './formula.ts';

test.each([
  ['9000+{nodeId}', 9012],
  ['9000 + ({nodeId} * 10)', 9120],
  ['900{nodeId}', 90012],
  ['10 - 2 - 3', 5],
  ['\t9,000.\r\n+ .5 * 2', 9001],
  ['09E3', 9000],
  ['100 * 80.1', 8009],
  ['1E400', 2147483647],
  ['0 - 1E400', -2147483648],
  ['1E400 - 1E400', 0],
  ['0 - 0.5', 0],
])('%j gives node 12 port %d', (text, port) => {
  expect(readFormula(text)(12)).toEqual({ port });
});

test.each([
  '',
  ' ',
  '-1',
  '+1',
  '2 * -1',
  '10(2)',
  '(1)(2)',
  '()',
  '9e3',
  '9E+3',
  '9 000',
  '9000,',
  '0x10',
  '1/2',
  '2**3',
  '(1',
  '1)',
  '{nodeid}',
  '9000 + ${nodeId}',
  '1\u00a0',
  'NaN',
  '1 +',
])('%j is refused', (text) => {
  expect(readFormula(text)(1)).toEqual({ fault: expect.any(String) });
});

test('length and depth end at a limit', () => {
  expect(readFormula(`${'('.repeat(50)}1${')'.repeat(50)}`)(0)).toEqual({ port: 1 });
  expect(readFormula(`${'('.repeat(51)}1${')'.repeat(51)}`)(0)).toMatchObject({ limit: true });
  expect(readFormula(`1${'+1'.repeat(499)}`)(0)).toEqual({ port: 500 });
  expect(readFormula(`1${'+1'.repeat(500)}`)(0)).toMatchObject({ limit: true });
});

test('a sum of products agrees with plain arithmetic', () => {
  const products = fc.array(fc.tuple(fc.boolean(), fc.nat(999), fc.nat(99)), { maxLength: 6 });
  fc.assert(
    fc.property(products, fc.nat(500), (terms, id) => {
      const text = `{nodeId}${terms.map(([plus, a, b]) => ` ${plus ? '+' : '-'} ${a} * (${b} + {nodeId})`).join('')}`;
      const port = terms.reduce((sum, [plus, a, b]) => sum + (plus ? a : -a) * (b + id), id);
      expect(readFormula(text)(id)).toEqual({ port });
    }),
    { seed: 84 },
  );
});

test('a formula is shown worked out, and glued digits become a sum', () => {
  expect(workedOut('9000 + ({nodeId} * 10)', 12, 9120)).toBe('9000 + (12 * 10) = 9120');
  expect(workedOut('8443', 12, 8443)).toBe('8443');
  expect(unglued('900{nodeId}')).toBe('9000 + {nodeId}');
  expect(unglued('9000 + {nodeId}')).toBeUndefined();
});
