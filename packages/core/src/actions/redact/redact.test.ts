import { describe, expect, test } from 'vitest';
import type { Note } from '../../model/notes.ts';
import { FILE, study } from '../../testing/index.ts';
import { redactSecrets } from './index.ts';

const HEAD = 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: login\n';
const OBJECT = { apiVersion: 'v1', data: { password: 'hunter2' }, kind: 'Secret', metadata: { name: 'login' } };
const CONFIG_MAP = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: open\ndata:\n  level: debug # for now\n';
const APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

const indent = (text: string, by: number) => text.replace(/^(?=.)/gm, ' '.repeat(by));
const nothing = study('');
const redacted = (text: string) => redactSecrets(nothing, { workspace: { files: { [FILE]: text } } });
const textOf = (text: string) => redacted(text).workspace.files[FILE];

const PARSING = {
  data: `${HEAD}data:\n  password: hunter2\n`,
  'every style of scalar': `${HEAD}stringData:\n  a: 'hunter2'\n  b: |\n    hunter2\n    # hunter2\n  c: hunter2\n    hunter2\n  d: !!binary hunter2\ntype: Opaque\n`,
  'a flow map': `${HEAD}data: {a: hunter2, b: "hunter2"}\n`,
  CRLF: `${HEAD}data:\n  a: |\n    hunter2\n  b: hunter2 # hunter2\n`.replaceAll('\n', '\r\n'),
  comments: `${HEAD}data: # hunter2\n  # was hunter2\n  a: eA== # hunter2\n  # b: hunter2\n#  c: hunter2\n`,
  'a value that slipped out': `${HEAD}data:\n  a: eA==\nb: hunter2\nstringdata:\n  c: hunter2\n`,
  JSON: JSON.stringify(OBJECT),
  'indented JSON': JSON.stringify(OBJECT, null, 2),
  'an escaped kind': JSON.stringify(OBJECT).replace('Secret', 'Sec\\u0072et'),
  'a List': JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [{ kind: 'List', items: [OBJECT] }] }),
  'a SecretList': 'kind: SecretList\nitems:\n- metadata: {name: a}\n  data: {password: hunter2}\n',
  'Helm values': `extraObjects:\n  -\n${indent(`${HEAD}data:\n  a: hunter2\n`, 4)}`,
  'an aliased value': `${HEAD}  annotations:\n    a: &word hunter2\ndata:\n  password: *word\n`,
  'an aliased map': `${HEAD}  annotations: &all\n    a: hunter2\ndata: *all\n`,
  'a merge': `${HEAD}  annotations: &all\n    a: hunter2\n    b: hunter2\ndata:\n  <<: *all\n  a: eA==\n`,
  'a merged kind': 'kind: List\nitems:\n- &first {kind: Secret}\n- <<: *first\n  data: {a: hunter2}\n',
  'the applied copy': `${HEAD}  annotations:\n    ${APPLIED}: |\n      ${JSON.stringify(OBJECT)}\n`,
  'a cut-off applied copy': `${HEAD}  annotations:\n    ${APPLIED}: '{"data":{"a":"hunter2'\n`,
  "another tool's copy": `${HEAD}  annotations:\n    kapp.k14s.io/original: '${JSON.stringify(OBJECT)}'\n`,
  'a Secret in a ConfigMap': `${CONFIG_MAP}  secret.yaml: |\n${indent(`${HEAD}data:\n  a: hunter2\n`, 4)}`,
  'a Secret that is commented out': `${HEAD}\ndata:\n  a: hunter2\n`.replace(/^(?=.)/gm, '# '),
  'a kustomize generator': 'secretGenerator:\n- name: login\n  literals:\n  - password=hunter2\n',
  'a code fence': `Try this:\n\`\`\`yaml\n${HEAD}data:\n  a: hunter2\n\`\`\`\n`,
  'a repeated key': `${HEAD}data:\n  a: hunter2\n  a: eA==\ndata:\n  b: hunter2\n`,
  'a missing separator': `${HEAD}data:\n  a: hunter2\n${CONFIG_MAP}`,
  'text after an end marker': `${CONFIG_MAP}...\n${HEAD}data:\n  a: hunter2\n`,
};

const BROKEN = {
  'an open quote': `${HEAD}data:\n  a: "hunter2\n  b: hunter2\ntype: Opaque\n`,
  tabs: `${HEAD}data:\n\ta: hunter2\n`,
  'lost indentation': `${HEAD}stringData:\n  a: |\nhunter2\n  b: hunter2\nhunter2 too\n`,
  'a missing colon': `${HEAD}data\n  a: hunter2\n`,
  'a Helm template': `{{- if .Values.on }}\n${HEAD}data:\n{{- if .Values.a }}\n  a: {{ "hunter2" | b64enc }}\n{{- end }}\n  b: hunter2\n`,
  'cut-off JSON': JSON.stringify(OBJECT).slice(0, -3),
  'cut-off indented JSON': JSON.stringify(OBJECT, null, 2).slice(0, -3),
  'the applied copy': `${HEAD}  annotations:\n    ${APPLIED}: |\n      ${JSON.stringify(OBJECT)}\n  uid: [\n`,
  'an anchor in another document': `a: &inner hunter2\nb: &word\n  - *inner\n  - hunter2\n---\n${HEAD}data:\n  a: *word\n`,
  'a shell script': `cat <<EOF | kubectl apply -f -\n${HEAD}data:\n  a: hunter2\nEOF\n`,
  'lone carriage returns': `${HEAD}data:\n  a: hunter2\n`.replaceAll('\n', '\r'),
};

describe('no value survives', () => {
  test.each(Object.entries(PARSING))('%s', (_, text) => {
    const result = textOf(text);
    expect(result).not.toContain('hunter2');
    expect(result.split('\n')).toHaveLength(text.split('\n').length);
    expect(study(result).report.detail.broken).toEqual([]);
    expect(redacted(result).leftOut).toEqual([]);
  });

  test.each(Object.entries(BROKEN))('text that does not parse: %s', (_, text) => {
    const { workspace, leftOut } = redacted(text);
    expect(workspace.files[FILE]).not.toContain('hunter2');
    expect(leftOut).toMatchObject([{ file: FILE, byGuess: true }]);
  });

  test('wherever a stray character is typed among the values', () => {
    const body = '  a: hunter2\n  b: |\n    hunter2\n  c: "hunter2"\n';
    for (const char of '"\'{}[]#\t\n&*|>-!% ') {
      for (let at = 0; at <= body.length; at++) {
        const text = `${HEAD}stringData:\n${body.slice(0, at)}${char}${body.slice(at)}type: Opaque\n`;
        expect(textOf(text)).not.toContain('hunter2');
      }
    }
  });
});

test('keys, other documents and references stay, and the Secret is named', () => {
  const gateway = 'kind: Gateway\nrefs:\n- {apiVersion: v1, kind: Secret, name: tls}\n';
  const around = (value: string) => `${CONFIG_MAP}---\n${HEAD}data:\n  password: ${value}\n# The end.\n---\n${gateway}`;
  const { workspace, leftOut } = redacted(around('hunter2'));
  expect(workspace.files[FILE]).toBe(around('""'));
  expect(leftOut).toEqual([{ file: FILE, inBaseline: false, secrets: ['login'], values: 1, byGuess: false }]);
});

test('JSON on one line loses only the values', () => {
  const around = (password: string) => JSON.stringify({ ...OBJECT, data: { password }, metadata: { name: 'a #1' } });
  expect(textOf(around('hunter2'))).toBe(around(''));
});

test('a document that does not parse keeps its keys and its neighbours', () => {
  const around = (value: string) => `${HEAD}data:\n  a: ${value}\ntype: Opaque\n---\n${CONFIG_MAP}`;
  expect(textOf(around('"hunter2'))).toBe(around('""'));
});

test('the baseline, placeholder values and quoted lines are covered too', () => {
  const text = `${HEAD}  namespace: \${NS}\nstringData:\n  a: \${WORD}\n  b: \${NS}.example.com\n  c: hunter2\n`;
  const analysis = study(text, { variables: { WORD: 'hunter2', NS: 'kafka' } });
  const note: Note = {
    ...{ id: 'a', text: 'Why?', createdAt: 0, replies: [], anchorVersion: 0, resolved: false, resolvedVersion: 0 },
    anchor: { kind: 'line', file: FILE, line: 9, quote: 'c: hunter2' },
  };
  const baseline = { label: 'Before', files: Object.fromEntries([['__proto__', PARSING.data]]) };
  const result = redactSecrets(analysis, { baseline, notes: [note] });
  expect(JSON.stringify(result)).not.toContain('hunter2');
  expect(result.workspace.settings).toEqual({ variables: { NS: 'kafka' } });
  expect(result.variables).toEqual(['WORD']);
  expect(result.notes[0].anchor).toMatchObject({ quote: 'c: ""' });
  expect(result.leftOut.map(({ file, inBaseline }) => [file, inBaseline])).toEqual([
    [FILE, false],
    ['__proto__', true],
  ]);
});

test.each(['secretGenerator', 'configMapGenerator'])('a %s keeps the path of a file, whatever its key says', (key) => {
  const text = `${key}:\n- name: login\n  files:\n  - passphrase=phrase.dat\n  literals:\n  - password=hunter2\n`;
  const { workspace } = redactSecrets(nothing, { workspace: { files: { 'kustomization.yaml': text }, settings: {} } });
  expect(workspace.files['kustomization.yaml']).toBe(text.replace('hunter2', 'REDACTED'));
});
