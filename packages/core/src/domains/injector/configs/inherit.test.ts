import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { annotateSidecar } from '../../../actions/sidecars/annotate.ts';
import { LIMITS } from '../../../base/limits.ts';
import { createEngine } from '../../../report/engine.ts';
import { renderYaml } from '../../../source/render.ts';
import { codesOf, problemOf, study, textAt } from '../../../testing/index.ts';
import { podAsking } from '../../../testing/sidecars.ts';
import { inheritanceTree, sidecarFamilies } from '../outline.ts';
import { summarizeSidecars } from '../summary.ts';

const env = (...pairs) => pairs.map(([name, value]) => ({ name, value }));

const FILES = {
  'a.yaml': renderYaml({ name: 'logs:v1', env: env(['A', 'a'], ['B', 'a']), hostPID: true }),
  'b.yaml': renderYaml({ name: 'logs:v2', inherits: 'a.yaml', env: env(['C', 'b'], ['A', 'b']) }),
  'c.yaml': renderYaml({ name: 'logs', inherits: './b.yaml' }),
  'd.yaml': renderYaml({ name: 'logs:v10', inherits: 'a.yaml' }),
};

const chainOf = (length, own = (_) => '') =>
  Object.fromEntries(
    Array.from({ length }, (_, at) => [
      `${at}.yaml`,
      `name: c${at}\n${at < length - 1 ? `inherits: ${at + 1}.yaml\n` : ''}${own(at)}`,
    ]),
  );

test('each item says where it is written and what it replaced', () => {
  const analysis = study(FILES);
  const sidecar = analysis.report.sidecars[1];
  const { text, lines } = annotateSidecar(analysis, { sidecar });
  expect(`${lines.map((line) => line.text).join('\n')}\n`).toBe(text);
  const marks = [...new Set(lines.flatMap(({ mark }) => mark ?? []))];
  expect(marks.map(({ provenance, source, why }) => [provenance, source, textAt(analysis, why.span)])).toEqual([
    ['replaced', 'b.yaml', 'name: A\n    value: b'],
    ['inherited', 'a.yaml', 'name: B\n    value: a'],
    ['added', 'b.yaml', 'name: C\n    value: b'],
    ['inherited', 'a.yaml', 'hostPID: true'],
  ]);
  expect(textAt(analysis, sidecar.detail.origins.env[0].replaces)).toBe('name: A\n    value: a');
});

test('configs are arranged by version, and as a tree', () => {
  const { sidecars, pods } = study({ ...FILES, 'pod.yaml': podAsking('logs') }).report;
  expect(sidecarFamilies(sidecars)[0].versions.map(({ version }) => version)).toEqual(['latest', 'v10', 'v2', 'v1']);
  expect(
    inheritanceTree(sidecars, sidecars[2]).map(({ sidecar, depth, lastChild }) => [sidecar.file, depth, lastChild]),
  ).toEqual([
    ['a.yaml', 0, 3],
    ['b.yaml', 1, 2],
    ['c.yaml', 2, -1],
    ['d.yaml', 1, -1],
  ]);
  expect(summarizeSidecars(sidecars, pods).sentence).toBe('4 configs of `logs` load; 1 workload gets a sidecar.');
});

test('a merge is the same as replacing or appending one item at a time', () => {
  const items = fc.array(
    fc.record(
      { name: fc.constantFrom('A', 'a', 'B', '__proto__'), value: fc.stringMatching(/^[a-z]{3}$/) },
      { noNullPrototype: true },
    ),
    { maxLength: 5 },
  );
  const lay = (list, item) =>
    list.some(({ name }) => name === item.name)
      ? list.map((old) => (old.name === item.name ? item : old))
      : [...list, item];
  const property = fc.property(fc.array(items, { minLength: 1, maxLength: 5 }), (levels) => {
    const files = chainOf(levels.length, (at) => renderYaml({ env: levels[at] }));
    const [root, ...children] = levels.toReversed();
    expect(study(files).report.sidecars[0].resolved.env).toEqual(children.flat().reduce(lay, root));
  });
  fc.assert(property, { seed: 7, numRuns: 150 });
});

describe('a parent that cannot be used', () => {
  test.each(['logs:v1', 'A.yaml', 'a', 'conf/a.yaml'])('%s is taken for `a.yaml`', (path) => {
    const analysis = study({ 'a.yaml': FILES['a.yaml'], 'b.yaml': `name: b\ninherits: ${path}\n` });
    expect(problemOf(analysis, 'inherits-not-found').fixes.map(({ title }) => title)).toEqual(['Inherit `a.yaml`']);
  });

  test('a descendant is never suggested as the parent', () => {
    const analysis = study({ 'a.yaml': 'name: a\ninherits: base1.yaml\n', 'base.yaml': 'name: b\ninherits: a.yaml\n' });
    expect(problemOf(analysis, 'inherits-not-found').fixes).toEqual([]);
  });

  test('a parent that does not parse is an input of every descendant', () => {
    const { sidecars } = study({ ...FILES, 'a.yaml': 'name: [\n' }).report;
    expect(sidecars.map(({ resolved, detail }) => [resolved, detail.inputs.at(-1).file])).toEqual(
      Array(3).fill([null, 'a.yaml']),
    );
  });

  test('a placeholder is unknown until it is filled in', () => {
    const files = { ...FILES, 'b.yaml': 'name: logs:v2\ninherits: ${BASE}\n' };
    const { report } = study(files);
    expect(report.problems.map(({ severity }) => severity)).toEqual(['info']);
    expect(report.detail.placeholders).toMatchObject([{ name: 'BASE', uses: 1 }]);
    expect(study(files, { variables: { BASE: 'a.yaml' } }).report.sidecars[2].resolved.hostPID).toBe(true);
  });

  test('a cycle of any length fails its members, and can be drawn', () => {
    const analysis = study({ ...chainOf(3000), '2999.yaml': 'name: last\ninherits: 1.yaml\n' });
    const { sidecars, complete } = analysis.report;
    expect(complete).toBe(true);
    expect(codesOf(analysis).filter((code) => code !== 'inherits-cycle')).toEqual(['inherits-broken']);
    expect(sidecars.filter(({ resolved }) => resolved)).toEqual([]);
    expect(inheritanceTree(sidecars, sidecars[0])).toHaveLength(3000);
  });
});

describe('limits', () => {
  test('a chain resolves up to the depth limit, with one problem past it', () => {
    const analysis = study(chainOf(LIMITS.inheritanceDepth + 50));
    expect(codesOf(analysis)).toEqual(['limit-reached']);
    expect(analysis.report.sidecars.filter(({ resolved }) => resolved)).toHaveLength(LIMITS.inheritanceDepth + 1);
  });

  test('so many children of so large a base stop at one problem', () => {
    const base = `name: base\nenv:\n${Array.from({ length: 5000 }, (_, at) => `- name: V${at}\n`).join('')}`;
    const children = Array.from({ length: 500 }, (_, at) => [`${at}.yaml`, `name: c${at}\ninherits: base.yaml\n`]);
    const analysis = study({ 'base.yaml': base, ...Object.fromEntries(children), 'z.yaml': 'name: z\n' });
    expect(codesOf(analysis)).toEqual(['limit-reached']);
    expect(analysis.report.sidecars.at(-1).resolved).not.toBeNull();
  });
});

test('an edit renews only the configs and pods that it reaches', () => {
  const engine = createEngine();
  const files = {
    ...FILES,
    'e.yaml': 'name: e\ninherits: gone.yaml\n',
    'p.yaml': ['logs', 'logs:v10', 'e'].map((request) => podAsking(request)).join('---\n'),
  };
  const before = engine.analyze({ files }).report;
  const after = engine.analyze({ files: { ...files, 'b.yaml': `${files['b.yaml']}# edited\n` } }).report;
  const kept = (list) => after[list].map((item, at) => item === before[list][at]);
  expect(kept('sidecars')).toEqual([true, false, false, true, true]);
  expect(kept('pods')).toEqual([false, true, true]);
});

test('the answer does not pass over a config that the released injector refuses', () => {
  const { sidecars, pods } = study('name: logs:extra:6.9\n').report;
  expect(summarizeSidecars(sidecars, pods)).toEqual({
    tone: 'warning',
    sentence: '`logs:extra:6.9` loads; the released injector treats it differently.',
  });
});
