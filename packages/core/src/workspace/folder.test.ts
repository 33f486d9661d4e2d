import { expect, test } from 'vitest';
import { kafka } from '../model/samples.ts';
import { codesOf, study } from '../testing/index.ts';
import { readFolderSync } from './folder.ts';
import { decodeFile, encodeWindows1252 } from './intake.ts';

const decodeUtf8 = (bytes) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
const open = (files, above?) =>
  readFolderSync(Object.keys(files), (path) => Buffer.from(files[path]), { decodeUtf8, above });
const kept = (files, above?) => [...open(files, above).files.keys()].sort();
const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, '']));

test('what is plainly no manifest is left out, with its reason', () => {
  const { files, skipped } = open({
    ...empty('.git/config', 'a/node_modules/b.yaml', 'logo.PNG', 'a.git/k.yaml', 'k.yaml.orig', 'k.yaml.slipway-7'),
    ...empty('.env', 'LICENSE', '.slipway.yaml'),
    'main.go': kafka(),
    dump: kafka(),
    'zeroed.yaml': '\0\0\0',
  });
  expect([...files.keys()]).toEqual(['a.git/k.yaml', '.slipway.yaml', 'dump', 'zeroed.yaml']);
  expect([...skipped.values()].join()).toBe('.git,node_modules,binary,backup,backup,unrelated,unrelated,source code');
});

test('ignore files nest, negate and anchor as in git', () => {
  const files = {
    '.gitignore': 'out/\n*.gen.yaml\n/top.yaml\n[z-a]\n',
    'a [1]/.gitignore': '!out/\n!keep.gen.yaml\n/own.yaml\r\n',
    ...empty('out/k.yaml', 'x.gen.yaml', 'top.yaml', 'own.yaml'),
    ...empty(...['out/k.yaml', 'b/keep.gen.yaml', 'top.yaml', 'own.yaml', 'b/own.yaml'].map((path) => `a [1]/${path}`)),
  };
  expect(kept(files)).toEqual([
    'a [1]/b/keep.gen.yaml',
    'a [1]/b/own.yaml',
    'a [1]/out/k.yaml',
    'a [1]/top.yaml',
    'own.yaml',
  ]);
});

test('the ignore files above count, unless they ignore the opened folder itself', () => {
  const ignoreFiles = [{ folder: '', text: 'build/\ndeploy/b.yaml\n' }];
  expect(kept(empty('a.yaml', 'b.yaml'), { path: 'deploy', ignoreFiles })).toEqual(['a.yaml']);
  expect(kept(empty('a.yaml', 'b.yaml'), { path: 'build', ignoreFiles })).toEqual(['a.yaml', 'b.yaml']);
});

test('all that a kustomization or a chart reads is kept, and is not judged', () => {
  const needed = {
    'k/kustomization.yaml': 'secretGenerator:\n- envs: [.env]\n  files:\n  - run=my run.sh # old.sh\n',
    'k/.env': 'kind: a: b',
    'k/my run.sh': 'kind: a: b',
    'Chart.yaml': 'name: c\nversion: 1.0.0\n',
    'templates/_h.tpl': 'kind: a: b {{ .Files.Glob "files/*.sql" }}',
    'templates/NOTES.txt': 'kind: a: b',
    'charts/sub-1.tgz': Buffer.of(31, 139, 255, 0),
    ...empty('.helmignore', 'Chart.lock', 'files/a.sql', 'charts/dir/Chart.yaml', 'charts/dir/templates/a.yaml'),
  };
  const all = { ...needed, '.gitignore': '.env\ncharts/\n', ...empty('k/old.sh', 'src/a.ts', 'b.sql') };
  expect(kept(all)).toEqual(Object.keys(needed).sort());
  const texts = Object.fromEntries([...open(all).files].map(([path, { text }]) => [path, text]));
  expect(texts['charts/sub-1.tgz']).toBe('H4v/AA==');
  expect(study(texts).report.problems.filter(({ area }) => area === 'yaml')).toEqual([]);
});

test('source code does not use up the size limit', () => {
  const code = ' '.repeat(10_000_000);
  expect(codesOf(study({ 'a.ts': code, 'b.ts': code, 'c.go': code, 'd.go': code, 'z.yaml': 'a: 1' }))).toEqual([]);
});

test('Latin-1 keeps its accents and its bytes, and UTF-8 with a stray byte stays UTF-8', () => {
  const bytes = Buffer.from('# Zürich \x93\x80\x81\n', 'latin1');
  const { text, encoding } = decodeFile(bytes, decodeUtf8);
  expect([text, encoding]).toEqual(['# Zürich “€\x81\n', 'windows-1252']);
  expect(Buffer.from(encodeWindows1252(text))).toEqual(bytes);
  expect(decodeFile(Buffer.concat([Buffer.from('é'), bytes]), decodeUtf8).encoding).toBe('utf-8');
  expect(decodeFile(Buffer.from('\uFFFD'), decodeUtf8)).toEqual({ text: '\uFFFD', encoding: 'utf-8' });
});

test('the template of a README is Markdown', () => {
  expect([...open({ 'README.md.gotmpl': kafka() }).skipped.values()]).toEqual(['Markdown']);
});
