import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../base/limits.ts';
import { codesOf, fixed, problemOf, study } from '../testing/index.ts';
import { setValue } from './edit.ts';
import { Field } from './field.ts';
import { parseDocument } from './parse.ts';
import { renderYaml } from './render.ts';
import { toJson } from './tree.ts';

const read = (text) => toJson(parseDocument(text, new Map()).root);

test.each([
  ['y', true],
  ['On', true],
  ['NO', false],
  ['yEs', 'yEs'],
  ['~', null],
  ['NULL', null],
  ['010', 8],
  ['08', 8],
  ['0x2386', 9094],
  ['0b11', 3],
  ['9_094', 9094],
  ['+1', 1],
  ['1e3', 1000],
  ['1.10', 1.1],
  ['.5', 0.5],
  ['12:30', '12:30'],
  ['2024-01-31', '2024-01-31'],
  ['1.2.3', '1.2.3'],
  ['1,000', '1,000'],
  ['"on"', 'on'],
  ['!!str 8443', '8443'],
])('kubectl reads %s as %j', (written, value) => {
  expect(read(`key: ${written}`)).toEqual({ key: value });
});

test('the last of equal keys wins whole, and a key is the text of its value', () => {
  expect(read('a: { x: 1 }\na: { z: 2 }\non: 1')).toEqual({ a: { z: 2 }, true: 1 });
});

test('a merge beats the keys before it, and the earlier map of a list wins', () => {
  const text = 'p: &p { a: 1, b: 1, c: 1 }\nq: &q { a: 2, d: 2 }\nr:\n  b: 0\n  <<: [*p, *q]\n  c: 0\n';
  expect(read(text).r).toEqual({ a: 1, b: 1, c: 0, d: 2 });
});

test('`__proto__` and `constructor` are ordinary keys', () => {
  const value = read('__proto__: { polluted: 1 }\nconstructor: 2');
  expect(Object.entries(value)).toEqual([
    ['__proto__', { polluted: 1 }],
    ['constructor', 2],
  ]);
  expect(value.polluted).toBeUndefined();
  const { report } = study(
    Object.fromEntries([
      ['__proto__', 'kind: a: b'],
      ['constructor', 'kind: ['],
    ]),
  );
  expect(report.problems.map(({ file, line }) => `${file}:${line}`)).toEqual(['__proto__:1', 'constructor:1']);
});

test('what is written out reads back the same', () => {
  const tricky = fc.constantFrom(
    'on',
    '1.10',
    '010',
    '{nodeId}',
    '~',
    '<<',
    '- a',
    'a: b',
    ' #',
    '',
    '\n',
    '1e3',
    '\u0085',
  );
  const text = fc.oneof(tricky, fc.string({ unit: 'grapheme' }));
  fc.assert(
    fc.property(fc.array(fc.tuple(text, text), { maxLength: 4 }), fc.boolean(), (pairs, flow) => {
      const value = { map: Object.fromEntries(pairs), list: pairs.flat() };
      expect(read(renderYaml(value, { flow }))).toEqual(value);
    }),
    { seed: 11 },
  );
});

test('no fix is offered that would leave the fault', () => {
  expect(problemOf(study('null: { a: b }\n'), 'yaml-syntax').fixes).toEqual([]);
  const [doc] = study('spec: &a \n').index.docs;
  expect(setValue(Field.rootOf(doc).get('spec'), {})).toBeUndefined();
});

describe('past a limit, the rest is still analysed', () => {
  const LISTENER = '- { name: plain, port: 9092, type: internal, tls: false }\n';
  const aliases = Array.from({ length: 12 }, (_, at) => `a${at + 1}: &a${at + 1} [${Array(9).fill(`*a${at}`)}]`);
  test.each([
    ['brackets', `a: ${'['.repeat(20_000)}`],
    ['indentation', Array.from({ length: 300 }, (_, at) => `${' '.repeat(at)}a:`).join('\n')],
    ['dashes', '- '.repeat(20_000)],
    ['aliases', `a0: &a0 x\n${aliases.join('\n')}`],
    ['documents', '---\n'.repeat(50_002)],
    ['size', '#'.repeat(LIMITS.fileCharacters + 1)],
  ])('%s', (_, text) => {
    const analysis = study({ 'big.yaml': text, 'listener.yaml': LISTENER });
    expect(codesOf(analysis)).toEqual(['limit-reached']);
    expect([analysis.report.complete, analysis.report.clusters.length]).toEqual([false, 1]);
  });
});

test.each([
  ['a: {\nb: 1\n}\nc: 2', { a: { b: 1 }, c: 2 }],
  ['a:\n  - b: [\n  x\n  z]\n    c: 2', { a: [{ b: ['x z'], c: 2 }] }],
  ['a:\n  b: "x\nz"\n  c: |\n    t\nd: 2', { a: { b: 'x z', c: 't\n' }, d: 2 }],
])('inside quotes and brackets a line may start in any column: %j', (text, value) => {
  expect(read(text)).toEqual(value);
});

test.each([
  ['a: 1\n\t\nb: 2\n', 'a: 1\n\nb: 2\n'],
  ['a:\n\t# why\n  b: 2\n', 'a:\n# why\n  b: 2\n'],
  ['a: "x\\/z"\n', 'a: "x/z"\n'],
])('kubectl refuses %j, though YAML 1.2 does not', (text, mended) => {
  expect(fixed(study(text), 'yaml-syntax')).toBe(mended);
});

test.each(['a: [\n\t\n  1]\n', 'a: |\n  x\n  \ty\n', 'a: "x\\\\/z"\n', '{\n\t"a": "x\\/z"\n}\n'])(
  'kubectl takes %j',
  (text) => {
    expect(codesOf(study(text))).toEqual([]);
  },
);

test('aliases to a long text count by its length', () => {
  expect(codesOf(study(`a: &a ${'x'.repeat(100_000)}\nb: [${'*a, '.repeat(100)}]\n`))).toEqual(['limit-reached']);
});
