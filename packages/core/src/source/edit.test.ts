import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyEdits, editsBetween } from './apply.ts';
import { compile } from './compile/index.ts';
import { appendItems, quoteValue, remove, removeAll, renameKey, setEntries, setValue, wrapInList } from './edit.ts';
import { readEmbedded } from './embedded.ts';
import { Field } from './field.ts';
import { readFile } from './file.ts';
import { renderYaml } from './render.ts';

const rootOf = (text) => Field.rootOf(readFile('a.yaml', text, new Map()).docs[0]);

function edit(text, change) {
  const edits = change(rootOf(text));
  return edits && applyEdits({ 'a.yaml': text }, edits.flatMap(compile))['a.yaml'];
}

describe('edits change no more than they must', () => {
  test.each([
    ['a: 1 # note\n', (r) => setValue(r.get('a'), 'on'), 'a: "on" # note\n'],
    ['a:\n  b: x\n', (r) => setValue(r.get('a', 'b'), '...,y'), 'a:\n  b: "...,y"\n'],
    ['a:\n  b: x\n', (r) => setValue(r.get('a', 'b'), '---y'), 'a:\n  b: "---y"\n'],
    ['a: [x]\n', (r) => appendItems(r.get('a'), ['(?!x)', ':x']), 'a: [x, "(?!x)", ":x"]\n'],
    ['a: (?i)x\n', (r) => wrapInList(r.get('a')), 'a: ["(?i)x"]\n'],
    ["a: 'x'\n", (r) => setValue(r.get('a'), "it's"), "a: 'it''s'\n"],
    ['a: # note\nb: 1\n', (r) => setValue(r.get('a'), 2), 'a: 2 # note\nb: 1\n'],
    ['a: # note\nb: 1\n', (r) => setValue(r.get('a', 'c'), 2), 'a: # note\n  c: 2\nb: 1\n'],
    ['a: {} # note\n', (r) => setValue(r.get('a', 'c'), 2), 'a: # note\n  c: 2\n'],
    ['a:\r\n  b: 1\r\n', (r) => setValue(r.get('a', 'c', 'd'), 2), 'a:\r\n  b: 1\r\n  c:\r\n    d: 2\r\n'],
    ['a: {b: 1}\n', (r) => setEntries(r.get('a'), { b: 2, c: 'x,y' }), 'a: {b: 2, c: "x,y"}\n'],
    ['{"a": {"b": 1}}', (r) => setValue(r.get('a', 'c'), 'x'), '{"a": {"b": 1, "c":"x"}}'],
    ['a:\n- b: 1', (r) => appendItems(r.get('a'), [{ c: [2] }]), 'a:\n- b: 1\n- c:\n  - 2'],
    ['a: [1]\n', (r) => appendItems(r.get('a'), [2]), 'a: [1, 2]\n'],
    ['a: 010\n', (r) => quoteValue(r.get('a')), 'a: "010"\n'],
    ['nmae: x\n', (r) => renameKey(r.get('nmae'), 'name'), 'name: x\n'],
    ['a:\n  b: 1 # x\n  c: 2\nd: 3\n', (r) => wrapInList(r.get('a')), 'a:\n  - b: 1 # x\n    c: 2\nd: 3\n'],
    ['a: 1\nb:\n  c: "#" # why\nd: 3\n', (r) => remove(r.get('b')), 'a: 1\n# why\nd: 3\n'],
    ['- a: 1\n  b: 2\n  c: 3\n', (r) => removeAll([r.get(0, 'a'), r.get(0, 'b')]), '- c: 3\n'],
    ['a:\n  - 1\n  - 2\n', (r) => remove(r.get('a', 1)), 'a:\n  - 1\n'],
    ['a:\n  b: 1\nc: 2\n', (r) => remove(r.get('a', 'b')), 'a: {}\nc: 2\n'],
    ['a:\n  b: 1\nc: 2\n', (r) => remove(r.get('a', 'b'), { prune: 1 }), 'c: 2\n'],
    ['a: [1, 2, 3]\n', (r) => removeAll([r.get('a', 0), r.get('a', 2)]), 'a: [2]\n'],
    [
      'a: |\n  b: 1\n  c: 2\n',
      (r) => setValue(Field.rootOf(readEmbedded(r.get('a'))).get('d'), 3),
      'a: |\n  b: 1\n  c: 2\n  d: 3\n',
    ],
    ['a: &x\n  b: 1\nc: *x\n', (r) => setValue(r.get('c', 'b'), 2), undefined],
    ['a: &x\n  b: 1\nc: *x\n', (r) => remove(r.get('a')), undefined],
  ])('%j', (text, change, expected) => expect(edit(text, change)).toBe(expected));
});

const awkward = fc.constantFrom(
  'on',
  '1.10',
  '010',
  '0o17',
  '1_0',
  '{nodeId}',
  '',
  '~',
  '<<',
  'a: b',
  '#',
  'a\nb\n',
  '\u2028',
);
const key = fc.oneof(
  fc.constantFrom('a', 'b', 'c', '__proto__'),
  awkward.filter((text) => !text.includes('\n')),
);
const { value: json } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(awkward, fc.string(), fc.integer(), fc.boolean()),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.array(fc.tuple(key, tie('value')), { maxLength: 3 }).map(Object.fromEntries),
  ),
}));
const options = { seed: 1, numRuns: 1500 };
const styles = fc.constantFrom(
  (value) => renderYaml(value),
  (value) => renderYaml(value, { indentLists: false }).replaceAll('\n', '\r\n'),
  (value) => renderYaml(value, { flow: true }),
  (value) => JSON.stringify(value, null, 2),
);
const descendants = (field) => [...field.fields, ...field.items].flatMap((child) => [child, ...descendants(child)]);

function changed(value, [step, ...rest], change) {
  const entries = Object.entries(value).flatMap(([name, item]) => {
    if (name !== String(step)) return [[name, item]];
    return rest.length > 0 ? [[name, changed(item, rest, change)]] : change(item).map((next) => [name, next]);
  });
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

test('rendered YAML reads back as the same value', () => {
  fc.assert(
    fc.property(json, styles, (value, style) => {
      expect(JSON.stringify(rootOf(style({ value })).json)).toBe(JSON.stringify({ value }));
    }),
    options,
  );
});

test('setting or removing any field changes that field alone, in every style', () => {
  fc.assert(
    fc.property(json, styles, fc.nat(), fc.option(json, { freq: 2 }), (value, style, pick, next) => {
      const document = { value, last: 1 };
      const text = style(document);
      const fields = descendants(rootOf(text));
      const { path } = fields[pick % fields.length];
      const after = edit(text, (root) =>
        next === null ? remove(root.get(...path)) : setValue(root.get(...path), next),
      );
      const expected = changed(document, path, () => (next === null ? [] : [next]));
      expect(JSON.stringify(rootOf(after).json), `${text}\nbecame\n${after}`).toBe(JSON.stringify(expected));
    }),
    options,
  );
});

test('the edits between two texts turn one into the other', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '\r\n') });
  fc.assert(
    fc.property(text, text, (a, b) => {
      expect(applyEdits({ a }, editsBetween({ a }, { a: b }))).toEqual({ a: b });
    }),
    options,
  );
});
