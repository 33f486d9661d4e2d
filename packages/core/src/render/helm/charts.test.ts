import { gzipSync } from 'fflate';
import { createTar } from 'nanotar';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../base/limits.ts';
import { chartYaml, helm, printing } from '../../testing/charts.ts';
import { encodeBase64 } from './functions/encodings.ts';

const DUMP = 'kind: {{ .Chart.Name }}\nvalues: {{ toJson .Values }}\n';
const needing = (...dependencies: object[]) =>
  chartYaml(
    'demo',
    `dependencies: ${JSON.stringify(dependencies.map((one) => ({ name: 'sub', version: '1.x', ...one })))}\n`,
  );
const SUB = { 'Chart.yaml': chartYaml('sub'), 'values.yaml': 'a: 1\nout: {b: 2}\n', 'templates/a.yaml': DUMP };
const under = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const packed = (files: Record<string, string>) =>
  encodeBase64(gzipSync(createTar(Object.entries(files).map(([name, data]) => ({ name, data }))), { level: 1 }));

describe('values', () => {
  const files = { 'values.yaml': 'a: {b: 1, c: [1, 2], d: 1}\n', 'templates/a.yaml': DUMP };

  test('maps merge, lists replace, and null deletes', () => {
    const { resources } = helm({ ...files, 'p.yaml': 'a: {c: [3], d: null}' }, { values: ['p.yaml'] });
    expect(resources[0].values).toEqual({ a: { b: 1, c: [3] } });
  });

  test('`set` has integers, booleans, null and lists, and no floats', () => {
    const set = { a: 'null', i: 5, f: 0.5, z: '010', t: 'TRUE', 'l[1].k': 'x', m: '{a,1}', 'x\\.y': 'a\\,b' };
    expect(helm(files, { set }).resources[0].values).toEqual({
      ...{ i: 5, f: '0.5', z: '010', t: true },
      ...{ l: [null, { k: 'x' }], m: ['a', 1], 'x.y': 'a,b' },
    });
  });
});

describe('subcharts', () => {
  test.each([
    ['a folder', under('charts/sub', SUB)],
    ['an archive', { 'charts/sub-1.0.0.tgz': packed(under('sub', SUB)) }],
  ])('aliases, conditions, tags and globals work from %s', (_, sub) => {
    const { resources } = helm({
      ...sub,
      'Chart.yaml': needing(
        { alias: 'one', condition: 'no.such,one.use', tags: ['t'] },
        { alias: 'two', tags: ['t'] },
        { alias: 'three', condition: 'three.use' },
      ),
      'values.yaml': 'global: {g: 1}\ntags: {t: false}\none: {use: true, a: 5}\nthree: {use: false}\n',
    });
    expect(resources).toEqual([{ kind: 'one', values: { a: 5, use: true, out: { b: 2 }, global: { g: 1 } } }]);
  });

  test('a parent imports values', () => {
    const { resources } = helm({
      ...under('charts/sub', SUB),
      'Chart.yaml': needing({ 'import-values': [{ child: 'out', parent: 'taken' }] }),
      'templates/a.yaml': printing('{{ .Values.taken.b }}'),
    });
    expect(resources).toContainEqual({ kind: 'out', out: '2' });
  });

  test('a second import to one place also fills in the first subchart', () => {
    const imports = { 'import-values': [{ child: 'out', parent: 'taken' }] };
    const { resources } = helm({
      ...under('charts/sub', SUB),
      'Chart.yaml': needing(imports, { ...imports, alias: 'twin' }),
      'values.yaml': 'twin: {out: {c: 3}}\n',
    });
    expect(resources.find(({ kind }) => kind === 'sub')?.values).toMatchObject({ out: { b: 2, c: 3 } });
  });

  test('a library gives its definitions and no resources', () => {
    const library = {
      ...SUB,
      'Chart.yaml': chartYaml('sub', 'type: library\n'),
      'templates/_a.tpl': '{{ define "a" }}b{{ end }}',
    };
    const { resources } = helm({
      ...under('charts/sub', library),
      'templates/a.yaml': printing('{{ include "a" . }}'),
    });
    expect(resources).toEqual([{ kind: 'out', out: 'b' }]);
  });

  test('an absent remote dependency is a note, and the rest renders', () => {
    const { findings, resources } = helm({
      'Chart.yaml': needing({ repository: 'https://charts.example.com' }),
      'templates/a.yaml': 'kind: A\n',
    });
    expect(findings).toMatchObject([{ code: 'helm-dependency-absent', severity: 'info' }]);
    expect(resources).toEqual([{ kind: 'A' }]);
  });
});

test('ignored files, notes and crds give no resources, and hooks do', () => {
  const { resources } = helm({
    '.helmignore': '*.bak\n',
    'crds/a.yaml': 'kind: Crd\n',
    'files/a.txt': 'text',
    'files/b.bak': 'old',
    'templates/NOTES.txt': 'Thanks',
    'templates/a.bak': 'kind: Old\n',
    'templates/a.yaml': printing('{{ (.Files.Glob "files/*").AsConfig }}'),
    'templates/hook.yaml': 'kind: Hook\nmetadata:\n  annotations: {helm.sh/hook: test}\n',
  });
  expect(resources.map(({ kind, out }) => out ?? kind)).toEqual(['a.txt: text', 'Hook']);
});

test('a closing `|+` block gains a line, except in the resource that is installed last', () => {
  const { resources } = helm({
    'templates/a.yaml': 'kind: Job\na: |+\n  x\n\n',
    'templates/b.yaml': 'kind: Secret\na: |+\n  x\n',
  });
  expect(resources.map(({ a }) => a)).toEqual(['x\n', 'x\n\n']);
});

describe('bad input', () => {
  const bomb = () => packed({ 'sub/big': '0'.repeat(LIMITS.packedChartBytes + 1) });
  test.each([
    ['an archive bomb', () => ({ 'charts/a.tgz': bomb() }), {}, 'limit-reached'],
    ['a damaged archive', () => ({ 'charts/a.tgz': 'AAAA' }), {}, 'render-failed'],
    ['a path that leaves an archive', () => ({ 'charts/a.tgz': packed({ 'sub/../../a': '' }) }), {}, 'render-failed'],
    ['a chart outside', () => ({}), { chart: '../other' }, 'render-declined'],
    ['values outside', () => ({}), { values: ['../values.yaml'] }, 'render-declined'],
    ['a dependency outside', () => ({ 'Chart.yaml': needing({ repository: 'file://../sub' }) }), {}, 'render-declined'],
    ['a chart that needs itself', () => ({ 'Chart.yaml': needing({ repository: 'file://.' }) }), {}, 'render-failed'],
    ['a schema that is its own reference', () => ({ 'values.schema.json': '{"$ref":"#"}' }), {}, 'limit-reached'],
  ])('%s', (_, files, request, code) => {
    expect(helm(files(), request).codes).toEqual([code]);
  });
});

describe('values.schema.json', () => {
  const judge = (schema: object, values: string) =>
    helm({ 'values.schema.json': JSON.stringify(schema), 'values.yaml': values });

  test.each([
    [{ type: 'integer' }, '1', '1.5'],
    [{ enum: ['a', { b: 1 }] }, '{b: 1}', 'c'],
    [{ pattern: '^a+$', maxLength: 2 }, 'aa', 'aaa'],
    [{ exclusiveMinimum: 1 }, '2', '1'],
    [{ items: { $ref: '#/$defs/word' }, uniqueItems: true }, '[a, b]', '[a, a]'],
    [{ required: ['a'] }, '{a: 1}', '{b: 1}'],
    [{ oneOf: [{ type: 'number' }, { type: 'integer' }] }, '1.5', '1'],
    [{ not: { $ref: '#/$defs/word' } }, '1', 'a'],
  ])('%j takes %s and refuses %s', (v, good, bad) => {
    const schema = { properties: { v }, $defs: { word: { type: 'string' } } };
    expect(judge(schema, `v: ${good}`).codes).toEqual([]);
    const { findings, place } = judge(schema, `v: ${bad}`);
    expect(findings.map(({ code, span }) => [code, place(span)?.split(' ')[0]])).toEqual([
      ['render-failed', 'values.yaml:1'],
    ]);
  });

  test('what is not checked is named, and never fails', () => {
    const { findings } = judge({ not: { $ref: 'other.json' } }, 'a: 1');
    expect(findings).toMatchObject([{ code: 'helm-schema-unchecked', message: expect.stringContaining('other.json') }]);
  });
});

test('a dependency with no repository must be there for the top chart, and not for a subchart', () => {
  const lacking = chartYaml('sub', 'dependencies: [{ name: sibling, version: 1.x }]\n');
  const { resources, findings } = helm(under('charts/sub', { ...SUB, 'Chart.yaml': lacking }));
  expect([resources.map(({ kind }) => kind), findings]).toEqual([['sub'], []]);
  expect(helm({ 'Chart.yaml': needing({}) }).findings).toMatchObject([{ code: 'render-failed' }]);
});
