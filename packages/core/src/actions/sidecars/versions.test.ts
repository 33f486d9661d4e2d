import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { renderYaml } from '../../source/render.ts';
import { codesOf, errorsOf, study } from '../../testing/index.ts';
import { configMapOf, podAsking, sidecarRef } from '../../testing/sidecars.ts';
import { generateSidecarConfigMap } from './generate.ts';
import { overrideSidecarItem } from './override.ts';
import { pointLatestAt, startSidecarVersion } from './versions.ts';

const BODY = 'env:\n  - name: A\n    value: "on" # quoted\n';

function after(analysis, result) {
  expect(result).toMatchObject({ ok: true });
  return analysis.withChanges({ edits: result.edits });
}

const served = ({ report }) =>
  Object.fromEntries(
    report.sidecars
      .filter(({ detail }) => !detail.shadowedBy)
      .map(({ detail, resolved }) => [detail.identity, resolved]),
  );

describe('starting a version', () => {
  const start = (files, id, options = {}) => {
    const analysis = study(files);
    return after(analysis, startSidecarVersion(analysis, { item: sidecarRef(analysis, id), ...options })).workspace
      .files;
  };

  test('moves the link that `latest` is', () => {
    const files = { 'c/v1.yaml': `name: logs:v1\n${BODY}`, 'now.yaml': 'name: logs\ninherits: "c/v1.yaml" # live\n' };
    expect(start(files, 'now.yaml')).toEqual({
      ...files,
      'c/logs-v2.yaml': 'name: logs:v2\ninherits: v1.yaml\n',
      'now.yaml': 'name: logs\ninherits: "c/logs-v2.yaml" # live\n',
    });
  });

  test('gives an unversioned config a version first, and keeps its line ends', () => {
    expect(start({ 'logs.yaml': 'name: logs # ours\r\nhostPID: true\r\n' }, 'logs.yaml')).toEqual({
      'logs.yaml': 'name: logs:v1 # ours\r\nhostPID: true\r\n',
      'logs-v2.yaml': 'name: logs:v2\r\ninherits: logs.yaml\r\n',
      'logs-latest.yaml': 'name: logs:latest\r\ninherits: logs-v2.yaml\r\n',
    });
  });

  test('can leave `latest` where it was, and never overwrites a file', () => {
    const files = { 'logs.yaml': 'name: logs\n', 'logs-2.0.yaml': '# notes\n' };
    expect(start(files, 'logs.yaml', { version: '2.0', pointLatest: false })).toMatchObject({
      'logs-2.0.yaml': '# notes\n',
      'logs-2.0-2.yaml': 'name: logs:2.0\ninherits: logs.yaml\n',
      'logs-latest.yaml': 'name: logs:latest\ninherits: logs.yaml\n',
    });
  });

  test('copies an entry, since a ConfigMap cannot inherit', () => {
    const analysis = study(configMapOf({ logs: `name: logs\n${BODY}` }));
    const [{ resolved, detail }] = analysis.report.sidecars;
    const result = startSidecarVersion(analysis, { item: sidecarRef(analysis, detail.id) });
    const next = after(analysis, result);
    expect(served(next)).toEqual({ 'logs:v1': resolved, 'logs:v2': resolved, 'logs:latest': resolved });
    expect(next.report.sidecars.find((sidecar) => sidecar.detail.id === result.id).version).toBe('v2');
    expect(codesOf(next)).toEqual([]);
  });

  test.each([
    ['a.yaml', 'V1', 'is taken'],
    ['a.yaml', 'latest', 'is taken'],
    ['a.yaml', 'v2:x', 'no good as a version'],
    ['b.yaml', 'v2', 'cannot be loaded'],
    ['gone.yaml', 'v2', 'no longer'],
  ])('refuses %s with %s', (id, version, reason) => {
    const analysis = study({ 'a.yaml': 'name: logs:v1\n', 'b.yaml': 'name: b\ninherits: none.yaml\n' });
    expect(startSidecarVersion(analysis, { item: sidecarRef(analysis, id), version }).reason).toContain(reason);
  });
});

test('both rewrites move `latest`, change no other version, and lose nothing', () => {
  const versions = fc.uniqueArray(fc.constantFrom('latest', 'v1', 'v2', 'previous', 'debug'), { minLength: 1 });
  const shapes = fc.array(fc.record({ parent: fc.nat(5), empty: fc.boolean() }), { minLength: 5, maxLength: 5 });
  const property = fc.property(
    versions,
    shapes,
    fc.nat(),
    fc.boolean(),
    fc.boolean(),
    (names, shape, pick, starts, inConfigMap) => {
      const texts = names.map((version, at) => {
        const { parent, empty } = shape[at];
        const inherits = parent < at && !inConfigMap ? `${parent}.yaml` : undefined;
        return [
          `${at}.yaml`,
          renderYaml({ name: `logs:${version}`, inherits, env: empty ? undefined : [{ name: `V${at}` }] }),
        ];
      });
      const files = Object.fromEntries(texts);
      const analysis = study(inConfigMap ? configMapOf(files) : files);
      const { version, resolved, detail } = analysis.report.sidecars[pick % names.length];
      fc.pre(starts || version !== 'latest');
      const next = after(
        analysis,
        (starts ? startSidecarVersion : pointLatestAt)(analysis, { item: sidecarRef(analysis, detail.id) }),
      );
      const { 'logs:latest': was = resolved, ...others } = served(analysis);
      expect(served(next)).toMatchObject({ ...others, 'logs:latest': resolved });
      expect(Object.values(served(next))).toContainEqual(was);
      expect(codesOf(next)).toEqual([]);
    },
  );
  fc.assert(property, { seed: 11, numRuns: 120 });
});

test('moving `latest` names the workloads that follow it, or the entry that stops them', () => {
  const files = { 'a.yaml': `name: logs:v1\n${BODY}`, 'pod.yaml': podAsking('logs') };
  const notesOf = (all) => pointLatestAt(study(all), { item: sidecarRef(study(all), 'a.yaml') }).notes.join();
  expect(notesOf(files)).toContain('New pods of `web` get `logs:v1`');
  expect(notesOf({ ...files, 'cm.yaml': configMapOf({ old: 'name: logs\n' }) })).toContain('wins over a file');
});

test('overriding an item copies it, and changes nothing that resolves', () => {
  const analysis = study({ 'a.yaml': `name: a\n${BODY}`, 'b.yaml': 'name: b\ninherits: a.yaml\n' });
  const options = { item: sidecarRef(analysis, 'b.yaml'), list: 'env', name: 'A' };
  const next = after(analysis, overrideSidecarItem(analysis, options));
  expect(next.workspace.files['b.yaml']).toBe('name: b\ninherits: a.yaml\nenv:\n  - name: A\n    value: "on"\n');
  expect(served(next)).toEqual(served(analysis));
  expect(overrideSidecarItem(next, options).ok).toBe(false);
});

describe('the generated ConfigMap', () => {
  test('resolves as the files do, whatever their strings hold', () => {
    const text = fc.oneof(
      fc.constantFrom('on', '1.10', '{nodeId}', '010', '~', ' a\n\n b\n', '---\n', '# a', '...'),
      fc.string({ unit: 'binary' }),
    );
    const property = fc.property(text, text, (name, value) => {
      const env = [{ name: 'A', value }];
      const analysis = study({
        'a.yaml': renderYaml({ name: 'a', env }),
        'b.yaml': renderYaml({ name: `b${name}`, inherits: 'a.yaml' }),
      });
      const copy = study(generateSidecarConfigMap(analysis).text);
      expect(served(copy)).toEqual(served(analysis));
      expect(errorsOf(copy)).toEqual([]);
    });
    fc.assert(property, { seed: 3, numRuns: 150 });
  });

  test('names its placeholder and what is left out, and follows the files over an old copy', () => {
    const files = {
      'a.yaml': `name: a\n${BODY}`,
      'b.yaml': 'inherits: a.yaml\n',
      'old.yaml': configMapOf({ a: 'name: a\n' }),
    };
    const { text, notes } = generateSidecarConfigMap(study(files));
    expect(text).toMatch(/^# Left out.*b\.yaml.*\n# The namespace `default` is a placeholder/);
    expect(text).toContain('value: "on"');
    expect(notes).toHaveLength(1);
    expect(generateSidecarConfigMap(study(files), { namespace: 'injector' }).text).not.toContain('placeholder');
  });

  test('goes on in further ConfigMaps where one would be too large to apply', () => {
    const large = (name) => [`${name}.yaml`, renderYaml({ name, env: [{ name: 'A', value: 'x'.repeat(90_000) }] })];
    const { text } = generateSidecarConfigMap(study(Object.fromEntries(['a', 'b', 'c'].map(large))));
    const names = parseAllDocuments(text).map((document) => document.getIn(['metadata', 'name']));
    expect(names).toEqual(['sidecar-configs', 'sidecar-configs-2']);
  });

  test('is refused with the fix where nothing loads, and for a bad name', () => {
    expect(generateSidecarConfigMap(study('name: a\nhostPID: "true"\n')).fixes).toMatchObject([
      { title: 'Remove the quotes' },
    ]);
    expect(generateSidecarConfigMap(study('name: a\n'), { name: 'My Map' }).reason).toContain('no valid name');
  });
});

describe('with namesakes', () => {
  const named = (name) => ({ 'dev/logs.yaml': `name: ${name}\n`, 'prod/logs.yaml': `name: ${name}\n${BODY}` });

  test.each([
    ['logs', 'dev/logs.yaml', true],
    ['logs', 'prod/logs.yaml', true],
    ['logs', 'dev/logs.yaml', false],
    ['logs:v1', 'dev/logs.yaml', true],
  ])('no version is started from %s in %s, since pods would get the wrong one', (name, id, pointLatest) => {
    const analysis = study({ ...named(name), 'prod/now.yaml': 'name: logs:v0\n' });
    expect(startSidecarVersion(analysis, { item: sidecarRef(analysis, id), pointLatest }).reason).toContain(
      '`dev/logs.yaml` and `prod/logs.yaml`',
    );
  });

  test('`latest` is not pointed at one of two', () => {
    const analysis = study(named('logs:v1'));
    expect(pointLatestAt(analysis, { item: sidecarRef(analysis, 'dev/logs.yaml') }).ok).toBe(false);
  });

  test('the entry that was generated from a file does not stand in its way', () => {
    const analysis = study({ 'logs.yaml': 'name: logs\n', 'cm.yaml': configMapOf({ logs: 'name: logs\n' }) });
    const { edits } = startSidecarVersion(analysis, { item: sidecarRef(analysis, 'logs.yaml') });
    expect(edits.map(({ file }) => file)).not.toContain('cm.yaml');
  });
});
