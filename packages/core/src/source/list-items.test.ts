import { expect, test } from 'vitest';
import { analyze, createAnalyzer } from '../index.ts';
import { applyEdits } from './apply.ts';
import { toTextEdits } from './compile/index.ts';
import { addDocuments } from './edit.ts';
import { Field } from './field.ts';
import { readFile } from './file.ts';

const user = (name: string, type = 'tls'): string => `- apiVersion: kafka.strimzi.io/v1
  kind: KafkaUser
  metadata: { name: ${name}, labels: { strimzi.io/cluster: main } }
  spec:
    authentication:
      type: ${type}
`;

/** A comment makes it long. */
const list = (items: string, padding = 200_000): string =>
  `apiVersion: v1\nitems:\n${items}kind: List\n#${'-'.repeat(padding)}\n`;

const ITEMS = user('a') + user('b', 'tsl') + user('c');
const read = (text: string) => readFile('a.yaml', text, new Map());

function outcome(text: string) {
  const { secrets, problems, detail } = analyze({ files: { 'a.yaml': text } });
  return [secrets.map(({ name }) => name), problems.map(({ detail: _, ...problem }) => problem), detail.checked];
}

test.each([
  ['a mistake in an item', ITEMS, 5],
  ['indented items', ITEMS.replace(/^(?=.)/gm, '  '), 5],
  ['Windows line breaks', ITEMS.replaceAll('\n', '\r\n'), 5],
  ['a syntax error', ITEMS.replace('tsl', '"tsl'), 1],
  ['a repeated key', ITEMS.replace('tsl', 'tls\n      type: tls'), 1],
  ['an alias across items', ITEMS.replace('type: tls', 'type: &t tls').replace('tsl', '*t'), 1],
  ['an item that is no resource', `${ITEMS}- text\n`, 1],
])('a long List with %s is judged as a short one is', (_, items, documents) => {
  expect(read(list(items)).docs).toHaveLength(documents);
  expect(outcome(list(items))).toEqual(outcome(list(items, 1)));
});

test('an edit to one item leaves the results of the others as they are', () => {
  const analyzer = createAnalyzer();
  const before = analyzer.analyze({ files: { 'a.yaml': list(ITEMS) } });
  const files = { 'a.yaml': list(ITEMS.replace('name: a', 'name: another')) };
  const after = analyzer.analyze({ files });
  expect(after.secrets[2]).toBe(before.secrets[2]);
  expect(after).toEqual(analyze({ files }));
});

test('a resource that is added after an item becomes an item', () => {
  const text = list(ITEMS.replace(/^(?=.)/gm, '  '));
  const { docs, layout } = read(text);
  const edits = addDocuments(Field.rootOf(docs[1]), [{ apiVersion: 'v1', kind: 'Service' }]);
  const edited = applyEdits({ 'a.yaml': text }, toTextEdits(edits, { 'a.yaml': layout }))['a.yaml'];
  const kinds = read(edited).docs.flatMap((doc) => Field.rootOf(doc).get('kind').text ?? []);
  expect(kinds).toEqual(['KafkaUser', 'Service', 'KafkaUser', 'KafkaUser']);
});
