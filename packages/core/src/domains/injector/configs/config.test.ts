import { describe, expect, test } from 'vitest';
import { SIDECAR_CONFIG } from '../../../model/releases/fields/sidecar.ts';
import { codesOf, fixed, problemOf, study, textAt } from '../../../testing/index.ts';
import { configMapOf } from '../../../testing/sidecars.ts';
import { CONFIG } from './decode-schema.ts';
import { nextVersion } from './identity.ts';

const only = (text) => study(text).report.sidecars[0];

describe('names', () => {
  test.each([
    ['logs', 'logs', 'latest'],
    ['"logs:"', 'logs', 'latest'],
    ['Logs:V2', 'Logs', 'V2'],
    ['logs:extra:fields:6.9', 'logs:extra:fields', '6.9'],
    ['":v1"', '', 'v1'],
    ['1.10', '1.1', 'latest'],
  ])('%s', (written, name, version) => {
    expect(only(`name: ${written}\n`)).toMatchObject({ name, version, resolved: { containers: [] } });
  });

  test.each([
    [[], 'v1'],
    [['latest', 'debug'], 'v1'],
    [['v9', 'v10', 'latest'], 'v11'],
    [['1.9'], '1.10'],
    [['r007-beta'], 'r008-beta'],
  ])('the version after %j is %s', (versions, next) => expect(nextVersion(versions)).toBe(next));
});

describe('unquoted values in a string field', () => {
  test.each([
    ['8080', '8080'],
    ['-5', '-5'],
    ['9223372036854775807', '9223372036854775807'],
    ['0.25', '0.25'],
    ['12:30', '12:30'],
    ['true', 'true'],
    ['On', 'true'],
    ['n', 'false'],
    ['0755', '493'],
    ['0x1F', '31'],
    ['0b11', '3'],
    ['1_000', '1000'],
    ['+5', '5'],
    ['1.10', '1.1'],
    ['1e3', '1000'],
    ['3.14159265358979', '3.1415927'],
    ['999999.0', '999999'],
    ['1000000.0', '1e+06'],
    ['0.0001', '0.0001'],
    ['0.00001', '1e-05'],
    ['1.5e20', '1.5e+20'],
    ['1e60', '+Inf'],
  ])('%s becomes %s', (written, value) => {
    const analysis = study(`name: a\nenv:\n  - name: V\n    value: ${written}\n`);
    expect(analysis.report.sidecars[0].resolved.env).toEqual([{ name: 'V', value }]);
    expect(codesOf(analysis)).toEqual(written === value ? [] : ['sidecar-text-changed']);
  });
});

describe('types', () => {
  const container = (rest) => `containers:\n  - name: a\n    image: a\n    ${rest}`;
  test.each([
    ['hostPID: "true"', 'hostPID: true'],
    ['env:\n  - MODE=a=b', 'env:\n  - name: MODE\n    value: a=b'],
    ['env:\n  ON: 1.10', 'env:\n  - name: "ON"\n    value: "1.10"'],
    ['env:\n  name: A\n  value: b', 'env:\n  - name: A\n    value: b'],
    ['volumes:\n  - name: a\n    configMap: {name: 2024}', 'volumes:\n  - name: a\n    configMap: {name: "2024"}'],
    [container('command: run'), container('command: [run]')],
    [container('ports: [{containerPort: "80"}]'), container('ports: [{containerPort: 80}]')],
    [
      container('livenessProbe: {exec: {command: [sleep, 5]}}'),
      container('livenessProbe: {exec: {command: [sleep, "5"]}}'),
    ],
  ])('%j cannot be loaded until it is fixed', (bad, good) => {
    const analysis = study(`name: a\n${bad}\n`);
    expect(analysis.report.sidecars).toMatchObject([{ name: 'a', resolved: null }]);
    expect(fixed(analysis, 'sidecar-wrong-type')).toBe(`name: a\n${good}\n`);
    expect(codesOf(study(`name: a\n${good}\n`))).toEqual([]);
  });

  test('a quantity must parse, and otherwise stays as written', () => {
    expect(only(`name: a\n${container('resources: {limits: {cpu: lots}}')}`).resolved).toBeNull();
    const { containers } = only(`name: a\n${container('resources: {limits: {cpu: 0.5}}')}`).resolved;
    expect(containers[0].resources).toEqual({ limits: { cpu: 0.5 } });
  });

  test('a placeholder fits any type', () => {
    expect(codesOf(study(`name: a\n${container('ports:\n      - containerPort: ${PORT}')}`))).toEqual([]);
  });

  test('null is absent, and `__proto__` is an ordinary key', () => {
    const analysis = study('name: a\nvolumes:\nenv:\n  - {name: __proto__, value: null, __proto__: {x: 1}}\n');
    expect(JSON.stringify(analysis.report.sidecars[0].resolved.env)).toBe('[{"name":"__proto__","__proto__":{"x":1}}]');
    expect(codesOf(analysis)).toEqual(['sidecar-dropped-key']);
  });

  test('completion offers no key that the injector drops', () => {
    const dropped = (shape, schema, path) => {
      if (shape.type === 'list') return dropped(shape.item, schema.item, path);
      if (shape.type !== 'object') return [];
      return [...shape.fields.values()].flatMap(({ name, shape: own }) => {
        const member = schema.members.get(name.toLowerCase());
        return member?.key === name ? dropped(own, member.schema, `${path}.${name}`) : [`${path}.${name}`];
      });
    };
    expect(dropped(SIDECAR_CONFIG, CONFIG, '')).toEqual([]);
  });
});

describe('which files are configs', () => {
  test.each([
    ['values.yaml', 'env: []\nvolumes: []\n'],
    ['values.yaml', 'replicaCount: 2\ninitContainers: []\n'],
    ['Chart.yaml', 'apiVersion: v2\nname: shop\n'],
    ['.github/workflows/ci.yml', 'name: build\non: push\nenv:\n  CI: "1"\njobs: {}\n'],
    ['compose.yaml', 'name: shop\nservices: {}\nvolumes:\n  data: {}\n'],
    ['package.json', '{"name": "shop"}\n'],
  ])('%s is none', (path, text) => {
    const analysis = study({ [path]: text });
    expect(analysis.report.sidecars).toEqual([]);
    expect(codesOf(analysis)).toEqual([]);
  });

  test('the keys decide, whatever the file is called', () => {
    const { sidecars } = study({ 'default-values.yaml': 'name: logs\ntolerations: []\nenv: []\n' }).report;
    expect(sidecars).toMatchObject([{ name: 'logs', resolved: { env: [] } }]);
  });

  test.each([
    ['name: base\nowner: ops\n', ['base', 'child'], true],
    ['env: []\n', [null, 'child'], false],
    ['replicas: 2\n', ['child'], false],
    ['{}\n', ['child'], false],
  ])('with the parent %j, the configs are %j', (parent, names, loads) => {
    const { sidecars } = study({ 'base.yaml': parent, 'child.yaml': 'name: child\ninherits: base.yaml\n' }).report;
    expect(sidecars.map(({ name }) => name)).toEqual(names);
    expect(sidecars.at(-1).resolved !== null).toBe(loads);
  });

  test('the first document counts, after comments or inside a code fence', () => {
    expect(only('# Logs\n---\nname: a\n').name).toBe('a');
    expect(only('```yaml\nname: a\n```\n').name).toBe('a');
  });

  test('a config after a resource, or under another extension, is pointed out', () => {
    const config = 'name: a\nenv: []\n';
    expect(problemOf(study(`kind: Pod\n---\n${config}`), 'sidecar-not-loaded')).toMatchObject({ line: 3 });
    expect(problemOf(study({ 'a.txt': config }), 'sidecar-not-loaded').message).toContain('Rename it');
  });
});

describe('ConfigMap entries', () => {
  test('their placeholders can be filled in, and no fix then edits the wrong place', () => {
    const text = configMapOf({ a: 'name: logs:{{ tag }}\nenv: [{ value: 1.10, name: "{{ key }}" }]\n' });
    expect(study(text).report.detail.placeholders.map(({ name }) => name)).toEqual(['tag', 'key']);
    expect(study(text, { variables: { tag: 'v2' } }).report.sidecars[0].version).toBe('v2');
    expect(problemOf(study(text, { variables: { key: 'K' } }), 'sidecar-text-changed').fixes).toEqual([]);
  });

  test('problems and fixes point into the block', () => {
    const text = configMapOf({ a: 'name: a\nenv:\n  - name: V\n    value: 1.10\n' });
    const analysis = study(text);
    expect(textAt(analysis, problemOf(analysis, 'sidecar-text-changed').detail.span)).toBe('1.10');
    expect(fixed(analysis, 'sidecar-text-changed')).toBe(text.replace('1.10', '"1.10"'));
  });

  test.each(['name: [a\n', '- a\n', ''])('%j is listed with one error, and the others load', (broken) => {
    const analysis = study(configMapOf({ broken, fine: 'name: a\n' }));
    expect(analysis.report.sidecars).toMatchObject([
      { entry: 'broken', name: null, version: null, resolved: null },
      { entry: 'fine', resolved: { env: [] } },
    ]);
    expect(codesOf(analysis)).toEqual(['sidecar-bad-entry']);
  });

  test('pasting the resolved config keeps the comments', () => {
    const base = 'name: base\nserviceAccountName: reader\nenv:\n  - name: A\n    value: a\n';
    const child = 'name: child\nenv:\n  - name: B\n    value: b\ninherits: base.yaml # shared\n';
    const text = fixed(study(configMapOf({ 'base.yaml': base, child })), 'inherits-in-configmap');
    expect(text).toContain('# shared');
    expect(study(text).report.sidecars[1].resolved).toMatchObject({
      serviceAccountName: 'reader',
      env: [{ name: 'A' }, { name: 'B' }],
    });
  });
});
