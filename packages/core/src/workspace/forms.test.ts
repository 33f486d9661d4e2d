import { describe, expect, test } from 'vitest';
import { documents, kafka, operator, pool, ZOOKEEPER } from '../model/samples.ts';
import { keepStale } from '../report/stale.ts';
import { addressesOf, listenerWith } from '../testing/clusters.ts';
import { codesOf, fixed, study } from '../testing/index.ts';
import { decodeFile } from './intake.ts';

const LISTENER = listenerWith(
  'loadbalancer',
  'advertisedHostTemplate: b{nodeId}.test\nadvertisedPortTemplate: 7000 + {nodeId}',
);
const PARTS = [kafka({ listener: LISTENER }), pool({ annotations: { 'strimzi.io/next-node-ids': '[10-19]' } })];
const CLEAN = documents(...PARTS);
const OBJECTS = study(CLEAN).index.resources.map(({ root }) => root.json);
const indent = (text, by) => text.replace(/^(?=.)/gm, ' '.repeat(by));
const asItem = (text) => indent(text, 2).replace(' ', '-');
const utf8 = (bytes) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
const exported = (object) => ({
  ...object,
  metadata: { ...object.metadata, uid: 'u', generation: 2, creationTimestamp: '2026-01-01T00:00:00Z' },
  status: { observedGeneration: 2 },
});

test.each([
  ['a List', { 'a.yaml': `apiVersion: v1\nkind: List\nitems:\n${PARTS.map(asItem).join('')}` }],
  ['JSON', { 'k.json': JSON.stringify(OBJECTS[0], null, '\t'), 'p.json': JSON.stringify(OBJECTS[1]) }],
  [
    'a dump',
    {
      dump: JSON.stringify({
        apiVersion: 'v1',
        kind: 'List',
        items: OBJECTS.map(exported),
        metadata: { resourceVersion: '' },
      }),
    },
  ],
  ['rendered Helm', { 'out.txt': PARTS.map((part) => `---\n# Source: chart/templates/a.yaml\n${part}`).join('') }],
  ['an indented paste', { 'a.yaml': indent(CLEAN, 4) }],
  ['a code fence', { 'a.yaml': `Try this:\n\n\`\`\`yaml\n${CLEAN}\`\`\`\nThanks!\n` }],
  ['a BOM and CRLF', { 'a.yml': `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}` }],
  ['UTF-16', { 'a.yaml': decodeFile(Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'), utf8).text }],
  ['big-endian UTF-16 with no mark', { 'a.yaml': decodeFile(Buffer.from(CLEAN, 'utf16le').swap16(), utf8).text }],
])('%s gives the previews of the clean file', (_, files) => {
  const analysis = study(files);
  expect(addressesOf(analysis)).toEqual(['10 b10.test:7010', '11 b11.test:7011', '12 b12.test:7012']);
  expect(codesOf(analysis)).toEqual([]);
});

test.each([
  ['one listener', LISTENER],
  ['a list', asItem(LISTENER)],
  ['`listeners:`', indent(`listeners:\n${asItem(LISTENER)}`, 6)],
  ['`kafka:`', `kafka:\n  listeners:\n${indent(asItem(LISTENER), 2)}`],
  ['`spec:`', `spec:\n  kafka:\n    listeners:\n${indent(asItem(LISTENER), 4)}`],
])('a fragment of %s is judged on what it holds', (_, text) => {
  const analysis = study(text, { previewNodeIds: [4] });
  expect([addressesOf(analysis), codesOf(analysis)]).toEqual([['4 b4.test:7004'], []]);
});

test.each([
  ['unrendered-template', { 'a.yaml': `{{- if .Values.on }}\n${CLEAN}{{- end }}\n` }],
  ['patch-file', { 'a.yaml': '- op: add\n  path: /spec/kafka/listeners/-\n  value: {}\n' }],
  ['patch-file', { 'base.yaml': CLEAN, 'patch.yaml': pool().replace(/ {2}roles.*/s, '') }],
  ['patch-file', { 'base.yaml': CLEAN, 'patch.yaml': pool().replace('type: ephemeral', 'size: 1Gi') }],
  ['patch-file', { 'base.yaml': CLEAN, 'patch.yaml': `${kafka()}  zookeeper: { replicas: 5 }\n` }],
  ['unreadable-text', { 'a.yaml': CLEAN.replaceAll('\n', '\r') }],
])('one note says what a file is: %s', (code, files) => {
  expect(codesOf(study(files))).toEqual([code]);
});

test('a missing `---` is one problem, and its fix brings the first resource back', () => {
  const analysis = study(PARTS.join(''));
  expect(codesOf(analysis)).toEqual(['missing-separator']);
  expect(fixed(analysis, 'missing-separator')).toBe(CLEAN);
});

test('a comment suppresses one code at one place', () => {
  const twice = (comment) =>
    `- { name: a, port: 9404, type: internal, tls: false }${comment}\n- { name: b, port: 9999, type: internal, tls: false }\n`;
  expect(study(twice(' # slipway-ignore listener-port-taken')).report.problems.map(({ line }) => line)).toEqual([2]);
  expect(codesOf(study(twice(' # slipway-ignore invalid-host')))).toHaveLength(2);
});

test('a binary file has no text', () => {
  expect(decodeFile(Uint8Array.of(1, 2, 0, 0, 3), utf8)).toBeNull();
});

test.each([
  ['0.41', documents(kafka({ version: 'v1beta2' }) + ZOOKEEPER, operator('0.41.0', ''))],
  ['0.45', documents(kafka({ version: 'v1beta2' }) + ZOOKEEPER, operator('latest', ''))],
  ['0.51', kafka({ version: 'v1beta2' })],
  ['1.2', kafka()],
])('`auto` chooses %s', (release, text) => {
  expect(study(text).report.clusters[0].strimzi).toBe(release);
});

describe('while a document is half typed', () => {
  const other = documents(kafka({ name: 'other' }), pool({ cluster: 'other' }));
  const before = study({ 'a.yaml': CLEAN, 'b.yaml': other }).report;

  test.each([
    ['the Kafka', 'port: 9094'],
    ['its pool', 'replicas: 3'],
  ])('%s keeps its last result, marked stale', (_, line) => {
    const next = study({
      'a.yaml': CLEAN.replace(line, `${line}: [`),
      'b.yaml': other.replace('replicas: 3', 'replicas: 1'),
    }).report;
    const { clusters } = keepStale(before, next);
    expect(clusters.map(({ nodes, detail }) => [nodes.map(({ id }) => id), Boolean(detail.stale)])).toEqual([
      [[10, 11, 12], true],
      [[0], false],
    ]);
  });
});

test('of two installs of the operator, `auto` assumes the newer, whichever comes first', () => {
  for (const [a, b] of [
    ['0.38.0', '0.42.0'],
    ['0.42.0', '0.38.0'],
  ]) {
    const { report } = study({ 'a.yaml': operator(a, ''), 'b.yaml': operator(b, ''), 'kafka.yaml': kafka() });
    expect(report.clusters[0].strimzi).toBe('0.42');
    expect(report.detail.release).toMatchObject({ assumed: true, reason: expect.stringContaining('several releases') });
  }
});
