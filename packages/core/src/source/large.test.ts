import { expect, test } from 'vitest';
import { compact } from './compact.ts';
import { parseLargeList } from './large-list.ts';
import { parseDocument, parseWhole } from './parse.ts';
import { renderYaml } from './render.ts';

const parse = (text) => parseWhole(text, new Map());
/** With every map of entries as a list, so that a packed one compares equal. */
const plain = (value) => JSON.stringify(value, (key, part) => (key === 'entries' ? [...part] : part));
const item = (at) => ({
  kind: 'ConfigMap',
  data: { a: `\${V${at}}`, b: [1.5, null, '', 'on', { c: true }], d: 'x\n'.repeat(at % 3), e: 'x'.repeat(2000) },
});
const LIST = { apiVersion: 'v1', items: Array.from({ length: 110 }, (_, at) => item(at)), kind: 'List' };

test.each([
  ['as kubectl prints it', renderYaml(LIST, { indentLists: false })],
  ['with indented items last', renderYaml({ kind: 'List', items: LIST.items }).replaceAll('\n', '\r\n')],
  ['as JSON', JSON.stringify(LIST, null, 2)],
  ['as JSON on one line', JSON.stringify(LIST)],
])('a large List %s reads the same in batches, and once compacted', (_, text) => {
  const whole = parse(text);
  expect(plain(parseLargeList(text, parse))).toBe(plain(whole));
  const packed = compact(whole.root, text);
  expect(packed.entries.get('items').value.items[0].entries).not.toBeInstanceOf(Map);
  expect(plain(packed)).toBe(plain(whole.root));
});

test('an error in a late item is found at its place', () => {
  const text = renderYaml(LIST).replace('"${V100}"', 'a: b');
  expect(parseDocument(text, new Map()).fatal.start).toBe(text.indexOf('a: a: b') + 3);
});
