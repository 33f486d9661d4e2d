import { describe, expect, test } from 'vitest';
import type { Note } from '../../model/notes.ts';
import { reviewHtml } from '../../review/html.ts';
import { reviewMarkdown } from '../../review/markdown.ts';
import { prepareReview } from '../../review/sides.ts';
import { FILE, filesOf, study } from '../../testing/index.ts';
import { redactSecrets } from './index.ts';

const nothing = study('');
const redacted = (sample, options = {}, settings = {}) =>
  redactSecrets(nothing, { workspace: { files: filesOf(sample), settings }, ...options });
const filesAfter = (sample) => redacted(sample).workspace.files;

const HEAD = 'apiVersion: v1\nkind: Secret\nmetadata:\n  name: login\n';
const secret = (value) => `${HEAD}stringData:\n  a: ${value}\n`;
const template = (body) => `{{- if .Values.on }}\n${HEAD}stringData:\n${body}\n{{- end }}\n`;
const marked = (mark, text) => text.replace(/^(?=.)/gm, mark);
const PEM = '-----BEGIN RSA PRIVATE KEY-----\nhunter2\nhunter2==\n-----END RSA PRIVATE KEY-----\n';
const ENV = 'env:\n  - name: DB_PASSWORD\n    value: hunter2\n  - value: hunter2\n    name: API_TOKEN\n';

/** Samples whose exact result is known: `§` is a credential, and all else must stay. */
const EXACT = {
  keys: 'a:\n  database.password: §\n  clientSecret: "§"\n  TOKEN_GITHUB: §\n  apiKey: §\n  user: me\n',
  'a value below its key': 'password:\n  §\nuser: me\n',
  'a map of credentials': 'secrets:\n  name: mine\n  db: §\n  data:\n    dsn: §\n',
  'a list of credentials': 'passwords:\n  - §\n  - §\n',
  variables: ENV.replaceAll('hunter2', '§'),
  'an anchor': 'a: &word §\npassword: *word\n',
  JSON: '{"config":{"connection.password":"§","user":"me"}}',
  'JSON in a string': `a: '{"token":"§","user":"me"}'\n`,
  URLs: 'a: postgres://me:§@db:5432/x\nb: "jdbc:mysql://db/x?user=me&password=§&ssl=true"\nc: https://§@example.org\n',
  'a Go database address': 'dsn: me:§@tcp(db:3306)/x\n',
  'a long string of TOML': { 'a.toml': `token = """\n§\n"""\npassword = '''§'''\nuser = "me"\n` },
  JAAS: 'sasl.jaas.config: a.PlainLoginModule required user_admin="§" password="§";\n',
  'JAAS on several lines': { 'jaas.conf': 'Client {\n  a.PlainLoginModule required\n  user_a="§"\n  user_b=§;\n};\n' },
  flags: 'args: [--password, §, --token=§, --user=me]\ncommand: login --api-key § --user me\n',
  properties: { 'a.properties': 'user=me\nssl.key.password = §\n#old.password=§\nkeystore.password:§\n' },
  '.env': { '.env': 'USER=me\nexport DB_PASS="§"\nAPI_TOKEN=§\n' },
  'properties in a ConfigMap': 'kind: ConfigMap\ndata:\n  a: |\n    user=me\n    password=§\n  b: |\n    token: §\n',
  comments: 'a: 1 # the password is §\n# password: §\n# - name: PASSWORD\n#   value: §\n',
  'a header': 'headers:\n  Authorization: Bearer §\n',
  'a script': { 'a.sh': 'kubectl create secret generic a --from-literal=dsn=§ -n b\n' },
  'broken YAML':
    'a: [\nconfig:\n  password: §\n  user: me\nenv:\n- name: PASSWORD\n  value: §\n- name: USER\n  value: me\n',
  'broken JSON': '{"user": "me", "password": "§", "env": [{"name": "TOKEN", "value": "§"}',
  'a diff': '@@ -1,3 +1,3 @@\n env:\n - name: PASSWORD\n-  value: §\n+  value: §\n-password: §\n',
  'a generator': {
    'a/kustomization.yaml':
      'secretGenerator:\n- name: a\n  literals:\n  - dsn=§\n  - "b=§"\n  envs: [one]\n  files: [k=../two]\nconfigMapGenerator:\n- name: b\n  envs: [three]\n',
    'a/one': 'DSN=§\n',
    two: '§\n',
    'a/three': 'LEVEL=debug\n',
  },
  patches: {
    'kustomization.yaml':
      'patches:\n- {path: a.yaml, target: {kind: Secret}}\n- {path: b.yaml, target: {kind: ConfigMap}}\n- target: {kind: Secret}\n  patch: |\n    - {op: add, path: /data/dsn, value: §}\n',
    'a.yaml': '- {op: add, path: /data, value: {dsn: §}}\n- {op: add, path: /metadata/name, value: b}\n',
    'b.yaml': '- {op: add, path: /data/level, value: debug}\n- {op: add, path: /spec/config/db.password, value: §}\n',
  },
  parameters: `kind: Template\nobjects:\n- kind: Secret\n  stringData:\n    a: \${DSN}\nparameters:\n- {name: DSN, value: §}\n- {name: SIZE, value: big}\n`,
  'what fills a placeholder': {
    'a.yaml': secret(`\${DSN:=§}`),
    'flux.yaml': 'kind: Kustomization\nspec:\n  postBuild:\n    substitute: {DSN: §, SIZE: big}\n',
    'a.env': 'DSN=§\nSIZE=big\n',
  },
  'a chart': {
    'templates/a.yaml': `{{- $dsn := .Values.db.dsn | default "§" }}\n${template(
      [
        '  a: {{ $dsn | quote }}',
        '  b: {{ required "b is needed" .Values.b | quote }}',
        '  c: {{ include "c" . }}',
        '  d: |\n    §\n    {{ .Values.name }}',
        '  e: {{ .Files.Get "files/e" | quote }}',
        '  {{- range $key, $value := .Values.extra }}\n  {{ $key }}: {{ $value }}\n  {{- end }}',
      ].join('\n'),
    )}`,
    'templates/b.yaml': 'kind: Kafka\nmetadata:\n  name: {{ .Values.name }}\n',
    'templates/_helpers.tpl': '{{- define "c" -}}\n§\n{{- end }}\n{{- define "other" -}}\nopen\n{{- end }}\n',
    'files/e': '§\n',
    'values.yaml': 'on: true\nname: orders\ndb: {dsn: §, size: big}\nb: §\nextra:\n  x: §\n',
  },
};

const GONE = {
  'a private key': { 'a.pem': PEM, 'b.yaml': `a: |\n${marked('  ', PEM)}b: ${JSON.stringify(PEM)}\n` },
  'a private key that is cut off': PEM.slice(0, -30),
  'a password with separators': {
    'a.env': 'PASSWORD=a hunter2;hunter2 #hunter2\n',
    b: 'run password=a,hunter2&hunter2 x',
  },
  'a continued line': { 'a.properties': 'password=a\\\n  hunter2\n' },
  'a block in broken text': 'a: [\npassword: |\n  hunter2\n  b: hunter2\n',
  'escaped JAAS': JSON.stringify({ a: 'a.ScramLoginModule required user_a="hunter2";' }),
  'data inside metadata': `${HEAD}  data:\n    a: hunter2\n`,
  'comments around a Secret': `# hunter2\n${HEAD}# hunter2\ndata:\n  a: eA==\ntype: Opaque\n# hunter2\n`,
  'an added Secret': marked('+', secret('hunter2')),
  'a removed Secret': marked('-', secret('hunter2')),
  'a quoted Secret': marked('> ', secret('hunter2')),
  'a changed Secret': `--- a/a\n+++ b/a\n@@ -1 +1 @@\n${marked(' ', `${HEAD}data:\n`)}-  a: hunter2\n+  a: hunter2\n`,
  'a patch with no target': '- op: replace\n  path: /data/dsn\n  value: hunter2\n',
  'a patch in broken text': 'target: {kind: Secret}\npatch: |\n  - path: /data\n    value:\n      a: hunter2\nb: [\n',
  'a piece of a diff': '--- a/secret.yaml\n+++ b/secret.yaml\n@@ -5 +5 @@\n data:\n-  a: hunter2\n+  a: hunter2\n',
  'a Secret without its kind': 'data:\n  a: hunter2\ntype: Opaque\n',
  'passwords that are read as something else': 'a.password: !hunter2\nb.password: #hunter2\ntoken: {hunter2}\n',
  'comments that give a value away': 'password: a # hunter2\n---\n# decoded: hunter2\n',
  'slips of the keyboard': { a: 'a:\n  token:hunter2\n', b: 'env:\n- name: PASSWORD\n value: hunter2\n' },
  'values inside an Application': {
    'templates/a.yaml': secret('{{ .Values.dsn }}'),
    'app.yaml':
      'kind: Application\nhelm:\n  values: |\n    dsn: hunter2\n  parameters: [{name: dsn, value: hunter2}]\n',
  },
  'no-break spaces': secret('hunter2').replaceAll('  ', '\u00A0\u00A0'),
  'colour codes': secret('hunter2').replace(/^( *)(\w+)/gm, '$1\u001B[36m$2\u001B[0m'),
  'an applied copy of a workload': `kind: Pod\nmetadata:\n  annotations:\n    applied: ${JSON.stringify('{"env":[{"name":"TOKEN","value":"hunter2"}]}')}\n`,
  'a broken kustomization': { 'kustomization.yaml': 'secretGenerator:\n- name: [\n  files:\n  - a\n', a: 'hunter2' },
  'files named as credentials': { 'password.txt': 'hunter2', 'secrets.env': 'DSN=hunter2', 'tls.key': 'hunter2' },
};

const STAYS = `kind: Kafka
metadata:
  labels: {secret-tier: gold}
spec:
  passwordSecret: {secretName: login, password: key-in-it}
  clientSecret: {secretName: oauth, key: secret}
  existingSecret: mine
  imagePullSecrets: [{name: registry}]
  automountServiceAccountToken: false
  tokenEndpointUri: https://example.org:8443/token
  maxTokenExpirySeconds: 60
  secretPrefix: kafka-
  a.password: \${secrets:kafka/login:password}
  b.password: $(DB_PASSWORD)
  env:
    - name: DB_PASSWORD
      valueFrom:
        secretKeyRef: {name: login, key: password}
`;

const filled = (sample, value) =>
  Object.fromEntries(Object.entries(filesOf(sample)).map(([file, text]) => [file, text.replaceAll('§', value)]));

describe('credentials go', () => {
  test.each(Object.entries(EXACT))('and nothing else: %s', (_, sample) => {
    expect(filesAfter(filled(sample, 'hunter2'))).toEqual(filled(sample, 'REDACTED'));
    expect(redacted(filled(sample, 'REDACTED')).leftOut).toEqual([]);
  });

  test.each(Object.entries(GONE))('%s', (_, sample) => {
    expect(JSON.stringify(redacted(sample))).not.toContain('hunter2');
  });
});

test('references and settings stay, whether or not the text parses', () => {
  for (const text of [STAYS, `${STAYS}  broken: [\n`]) expect(filesAfter(text)[FILE]).toBe(text);
});

test('the settings of every environment are covered', () => {
  const settings = (value) => ({
    variables: { SIZE: 'big', URL: `https://me:${value}@example.org` },
    environments: [{ name: 'prod', chart: '.', set: { 'db.dsn': value, 'a.token': value, size: 3 }, variables: {} }],
  });
  const given = settings('hunter2');
  given.environments[0].variables = { DB_PASSWORD: 'hunter2' };
  const result = redacted({ 'templates/a.yaml': template('  a: {{ .Values.db.dsn }}') }, {}, given);
  expect(result.workspace.settings).toEqual(settings('REDACTED'));
  expect(result.variables).toEqual(['URL', 'prod: DB_PASSWORD', 'prod: db.dsn', 'prod: a.token']);
});

test('further spans are blanked on request', () => {
  const spans = [{ file: FILE, start: 3, end: 10 }];
  const baseline = { label: 'Before', files: { [FILE]: "a: 'hunte'\n" } };
  const result = redacted('a: hunter2\n', { spans, baseline, baselineSpans: spans });
  expect([result.workspace.files[FILE], result.baseline?.files[FILE]]).toEqual(['a: REDACTED\n', 'a: "REDACTED"\n']);
});

const noteOn = (quote, file = FILE): Note => ({
  ...{ id: 'a', text: 'Why?', createdAt: 0, replies: [], anchorVersion: 0, resolved: false, resolvedVersion: 0 },
  anchor: { kind: 'line', file, line: 1, quote, within: 'hash' },
});

test('a quote loses its credential, also when it is cut short or its line or file is gone', () => {
  const long = `password: hunter2${'x'.repeat(300)}`;
  const notes = ['value: hunter2', long.slice(0, 200), 'value: hunter2-old', 'env:'].map((quote) => noteOn(quote));
  const result = redacted(`${ENV}${long}\n`, { notes: [...notes, noteOn('DSN=hunter2', 'gone.env')] });
  expect(result.notes.map(({ anchor }) => anchor.quote)).toEqual([
    'value: REDACTED',
    'password: REDACTED',
    'value:',
    'env:',
    '',
  ]);
  expect(JSON.stringify(result.notes)).not.toContain('hash');
});

test('a changed value is named by its line, and what is sent does not depend on the values', () => {
  const sent = (before, after) =>
    redacted(`token: same\npassword: ${after}\n`, {
      baseline: { label: 'Before', files: { 'old.yaml': `# Old.\ntoken: "same"\npassword: ${before}\n` } },
    });
  expect(sent('one', 'two').changed).toEqual([{ name: FILE, line: 2 }]);
  expect(sent('one', 'one').changed).toEqual([]);
  expect(sent('one', 'two')).toEqual(sent('quite-another', 'x'));
});

test('an export quotes no credential in a change, a problem or a note, and says that one changed', () => {
  const sidecar = (value) => `name: a\ncontainers: [{name: a, image: a}]\nenv:\n- name: TOKEN\n  value: ${value}\n`;
  const baseline = { label: 'Before', files: { [FILE]: sidecar('hunter2-old') } };
  const options = { baseline, label: 'Now', notes: [noteOn('value: hunter2-older')] };
  const input = prepareReview(
    study({ [FILE]: sidecar('hunter2'), 'b.yaml': 'kind: Pod\npassword: hunter2: [\n' }),
    options,
  );
  for (const text of [reviewMarkdown(input), reviewHtml(input)]) {
    expect(text).not.toContain('hunter2');
    expect(text).toContain('1 blanked value changed since the baseline');
  }
});

test('a note on a problem keeps its subject, unless that quotes a credential', () => {
  const analysis = study({ 'a.yaml': 'kind: Pod\npassword: *hunter2\n', 'b.yaml': 'kind: Pod\nb: *open\n' });
  const subjects = analysis.report.problems.map(({ detail }) => `problem:${detail.fingerprint}`);
  expect(subjects).toEqual([expect.stringContaining('hunter2'), expect.stringContaining('open')]);
  const notes = subjects.map((subject) => ({ ...noteOn(''), anchor: { kind: 'subject', subject } }));
  const sent = redactSecrets(analysis, { notes }).notes;
  expect(JSON.stringify(sent)).not.toContain('hunter2');
  expect(sent[1]).toEqual(notes[1]);
});

test('a comment in a Secret goes, but is neither counted as a value nor named as a changed one', () => {
  const baseline = { label: 'Before', files: { [FILE]: `# old\n${secret('a')}` } };
  const { leftOut, changed } = redacted(`# new\n${secret('a')}`, { baseline });
  expect([leftOut[0].values, changed]).toEqual([1, []]);
});
