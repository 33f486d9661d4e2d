import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { documents, kafka, pool } from '../model/samples.ts';
import { addressesOf, listenerWith } from '../testing/clusters.ts';
import { codesOf, fixed, problemOf, study } from '../testing/index.ts';
import { cleanPaste } from './paste.ts';

const LISTENER = listenerWith(
  'loadbalancer',
  'advertisedHostTemplate: b{nodeId}.test\nadvertisedPortTemplate: 7000 + {nodeId}',
);
const PARTS = [kafka({ listener: LISTENER }), pool()];
const CLEAN = documents(...PARTS);
const ADDRESSES = ['0 b0.test:7000', '1 b1.test:7001', '2 b2.test:7002'];
const OBJECTS = study(CLEAN).index.resources.map(({ root }) => root.json);
const prefixed = (prefix, text = CLEAN) => {
  let number = 0;
  return text.replace(/^(?=.)/gm, () => prefix(++number));
};
const heredoc = (text) => `cat <<'EOF' | kubectl apply -f -\n${text}EOF\n`;
const unreadOf = (files) =>
  study(files).report.detail.unread.map(({ file, line, reason }) => `${file}:${line} ${reason}`);

describe.each([
  ['code fence', `${CLEAN}\`\`\`\nDoes that help?\n`],
  ['code fence', `\`\`\`${CLEAN.trimEnd()}\`\`\`\n`],
  ['colour codes', CLEAN.replace(/\w+(?=:)/g, '\x1b[36m$&\x1b[0m')],
  ['Control characters', `${CLEAN}\x1a`],
  ['shell', heredoc(CLEAN)],
  ['shell', `set -e\n${PARTS.map(heredoc).join('sleep 5\n')}echo done\n`],
  ['shell', `me@box:~/k$ cat k.yaml\n${PARTS[0]}$ kubectl get knp -o yaml\n${PARTS[1]}$ \n`],
  ['quoted mail', `On Monday, you wrote:\n${prefixed(() => '> ')}`],
  ['line number', prefixed((line) => `${String(line).padStart(6)}\t`)],
  ['line number', prefixed((line) => `${line}:`)],
  ['line number', prefixed((line) => `${line} `)],
  ['line number', prefixed((line) => String(line).padEnd(3))],
  ['diff', `--- /dev/null\n+++ b/k.yaml\n@@ -0,0 +1,30 @@\n${prefixed(() => '+')}`.replace(/^/, 'diff --git a b\n')],
  ['diff', prefixed(() => ' ').replace('   replicas: 3', '-  replicas: 9\n+  replicas: 3')],
  ['colour codes.*diff', prefixed(() => '\x1b[32m+\x1b[m')],
  ['zero-width', CLEAN.replace('kind', '\u200bkind').replace('.test', '.test\u200e')],
  ['no-break', CLEAN.replaceAll(' ', '\u00a0')],
  ['long dash', CLEAN.replace('- name', '– name').replace('---', '—')],
])('%s (%#)', (cause, text) => {
  test('is previewed, named and cleaned up', () => {
    const analysis = study(text);
    expect([addressesOf(analysis), codesOf(analysis)]).toEqual([ADDRESSES, ['paste-artifacts']]);
    expect(problemOf(analysis, 'paste-artifacts').message).toMatch(new RegExp(cause));
    expect(fixed(analysis, 'paste-artifacts').replace(/^---\n/, '')).toBe(CLEAN);
  });
});

test('a fault in a pasted text is shown at its own place', () => {
  const text = heredoc(prefixed(() => '+', CLEAN.replace('replicas: 3', 'replicas: two')));
  const { line, column } = study(text).report.problems.find(({ area }) => area === 'schema');
  expect(text.split('\n')[line - 1].slice(column - 1)).toBe('two');
});

test.each([
  'a: |\n  cat <<EOF\n  \u00a0b: 1\n  EOF\n  ```\n',
  'a: "run\nkubectl get pods"\n',
  '# cat <<EOF | kubectl apply -f -\na: 👩\u200d💻 and\u00a0more\n',
  '1: a\n2: b\n3: c\n',
  'a:\n  b: c\n   \t\n  d: «é»\n',
])('content is left alone: %j', (data) => {
  expect(codesOf(study(`${data}name: x\n`))).toEqual([]);
});

test.each([
  ['JSON objects in a row', OBJECTS.map((object) => JSON.stringify(object)).join(''), []],
  ['a mark after `---`', documents(...PARTS.map((part) => `\uFEFF${part}`)), []],
  ['a JSON array', JSON.stringify(OBJECTS, null, 2), ['resource-list']],
  ['a fence with the wrong language', `\`\`\`text\n${CLEAN}\`\`\`\n`, []],
  ['a blank line with a tab', CLEAN.replace('spec:\n', 'spec:\n  \t\n'), ['yaml-syntax']],
])('%s is previewed', (_, text, codes) => {
  const analysis = study(text);
  expect([addressesOf(analysis), codesOf(analysis)]).toEqual([ADDRESSES, codes]);
});

test('a typo in a namesake is an error, and not a patch', () => {
  const { problems } = study({ 'dev/k.yaml': CLEAN, 'prod/k.yaml': CLEAN.replace('roles', 'rolse') }).report;
  expect(problems).toContainEqual(expect.objectContaining({ file: 'prod/k.yaml', severity: 'error' }));
});

test('the report lists all that was not understood', () => {
  expect(
    unreadOf({
      'a.yaml': `${PARTS[1]}---\na: [\n`,
      'b.yaml': '{{ if .Values.on }}\na: 1\n',
      'c.yaml': '- { op: remove, path: /spec }\n',
      'd.yaml': '@@ -4,2 +4,2 @@\n-  port: 1\n+  port: 2\n',
      'e.yaml': JSON.stringify(CLEAN),
      'logs.yaml': 'name: logs\ncontainers: []\n',
      'templates/_helpers.tpl': 'kind: {{ .x }}\n',
      'up.sh': heredoc(CLEAN),
      'values.yaml': '# Defaults\nreplicas: 3\n',
    }).map((part) => part.replace(/^a.yaml:\d+/, 'a.yaml')),
  ).toEqual([
    'a.yaml syntax',
    'b.yaml:null template',
    'c.yaml:1 patch',
    'd.yaml:null patch',
    'e.yaml:1 not-yaml',
    'up.sh:null not-yaml',
    'values.yaml:2 unrecognized',
  ]);
});

test('no mix of artifacts faults, and each clean-up can be applied', () => {
  const bits = [
    '```',
    '\n```\n',
    '\n',
    '+',
    '> ',
    '1 ',
    '\x1b[0m',
    '\uFEFF',
    '\u00a0',
    '---\n',
    'cat <<EOF\n',
    'EOF\n',
    '$ ',
    '—\n',
    'kind: a\n',
    '{"a":1}',
    '\r',
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...bits), { maxLength: 14 }), (parts) => {
      const analysis = study(parts.join(''));
      expect(analysis.report.complete).toBe(true);
      const cleanup = cleanPaste(parts.join(''), false);
      if (codesOf(analysis).includes('paste-artifacts')) expect(fixed(analysis, 'paste-artifacts')).toBe(cleanup.text);
    }),
    { seed: 5, numRuns: 500 },
  );
});
