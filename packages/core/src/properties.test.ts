import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { analyze, createAnalyzer } from './index.ts';
import { RELEASES } from './model/releases/table.ts';
import { runQuery } from './queries.ts';
import { RULES } from './report/catalog.ts';
import { createEngine } from './report/engine.ts';
import { filesOf, study } from './testing/index.ts';

const RUNS = 300;

// Each test is some thousand analyses. The limit is for a hang, and must hold on a busy machine.
vi.setConfig({ testTimeout: 300_000 });

/** Every rule's examples: between them they reach each feature. */
const SAMPLES = RULES.flatMap(({ example }) =>
  example
    ? [example.bad, example.good].map((sample) => ({ files: filesOf(sample), settings: example.settings ?? {} }))
    : [],
);

const PIECES = [
  ...'\n :-#"\'[]{},&*!|>?%@`\t\r\0\u2028\ud800\ufeff'.split(''),
  ...'__proto__ constructor toString null ~ on 010 1e99 -1 2147483648 {nodeId} ${X} {{x}} <<: *a ... --- [] {}'.split(
    ' ',
  ),
  '\n---\n',
  ': ',
  '- ',
  '&a ',
  '\n  ',
];

const mutation = fc.record({
  kind: fc.constantFrom('insert', 'cut', 'value', 'value', 'key', 'drop line', 'repeat line', 'indent'),
  file: fc.nat(),
  at: fc.nat(9973).map((place) => ((place * 7919) % 9973) / 9973),
  piece: fc.constantFrom(...PIECES),
});

function mutate(files, { kind, file, at, piece }) {
  const paths = Object.keys(files);
  const path = paths[file % paths.length];
  const text = files[path];
  const offset = Math.floor(at * text.length);
  const onLine = (change) => {
    const lines = text.split('\n');
    const index = Math.floor(at * lines.length);
    return lines.toSpliced(index, 1, ...change(lines[index])).join('\n');
  };
  const changed = {
    insert: () => text.slice(0, offset) + piece + text.slice(offset),
    cut: () => text.slice(0, offset) + text.slice(offset + piece.length),
    value: () => onLine((line) => [line.replace(/: .*/, () => `: ${piece}`)]),
    key: () => onLine((line) => [line.replace(/[\w./-]+:/, () => `${piece}:`)]),
    'drop line': () => onLine(() => []),
    'repeat line': () => onLine((line) => [line, line]),
    indent: () => onLine((line) => [`  ${line}`]),
  }[kind]();
  return { ...files, [path]: changed };
}

const sample = fc.noBias(fc.constantFrom(...SAMPLES));
const mutated = (most) =>
  fc
    .tuple(sample, fc.array(mutation, { maxLength: most }))
    .map(([{ files, settings }, steps]) => ({ files: steps.reduce(mutate, files), settings }));

test('`analyze` never fails on mutated YAML, and every position is real', () => {
  fc.assert(
    fc.property(mutated(5), (workspace) => {
      const { problems } = analyze(workspace);
      expect(problems.filter(({ area }) => area === 'internal')).toEqual([]);
      for (const { file, line, column } of problems.filter((problem) => problem.file !== null)) {
        const text = workspace.files[file].split('\n')[line - 1];
        expect(column).toBeLessThanOrEqual(text.length + 1);
      }
    }),
    { seed: 1, numRuns: RUNS * 3 },
  );
});

test('every fix clears its problem, and leaves the text readable', () => {
  let fixes = 0;
  fc.assert(
    fc.property(mutated(2), fc.boolean(), ({ files, settings }, crlf) => {
      const texts = Object.entries(files).map(([path, text]) => [path, crlf ? text.replace(/\r?\n/g, '\r\n') : text]);
      const before = study(Object.fromEntries(texts), settings);
      // Mending a repeated key uncovers the earlier one, which may have the same fault.
      const repeats = before.report.problems.filter(
        ({ code }) => code === 'duplicate-key' || code === 'missing-separator',
      );
      for (const problem of repeats.length > 0 ? repeats : before.report.problems) {
        const count = ({ report }) =>
          report.problems.filter(({ code, message }) => code === problem.code && message === problem.message).length;
        for (const { title, edits } of problem.fixes) {
          const after = before.withChanges({ edits });
          fixes++;
          expect(count(after), title).toBeLessThan(count(before));
          expect(after.report.detail.broken.length, title).toBeLessThanOrEqual(before.report.detail.broken.length);
        }
      }
    }),
    { seed: 2, numRuns: RUNS * 2 },
  );
  expect(fixes).toBeGreaterThan(RUNS);
});

const settings = fc.record(
  {
    strimzi: fc.constantFrom('auto', ...RELEASES.map(({ id }) => id)),
    featureGates: fc.constantFrom('', '+UseKRaft', '-KafkaNodePools'),
    namespace: fc.constantFrom('default', 'kafka'),
    dnsDomain: fc.constant('corp.test'),
    previewNodeIds: fc.uniqueArray(fc.nat(20), { maxLength: 3 }),
    annotationNamespace: fc.constant('other.test'),
    variables: fc.constantFrom({ X: '3' }, { X: 'main', x: 'enabled' }),
  },
  { requiredKeys: [] },
);

const inFolder = (files, folder) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [folder + path, text]));
const nth = ({ files }, index) => Object.keys(files)[index % Object.keys(files).length];
const without = (files, path) => Object.fromEntries(Object.entries(files).filter(([other]) => other !== path));

const step = fc.oneof(
  {
    weight: 4,
    arbitrary: mutation.map((change) => (workspace) => ({ ...workspace, files: mutate(workspace.files, change) })),
  },
  settings.map((chosen) => (workspace) => ({ ...workspace, settings: chosen })),
  fc.tuple(sample, fc.constantFrom('', 'a/', 'z/')).map(([{ files }, folder]) => (workspace) => ({
    ...workspace,
    files: { ...workspace.files, ...inFolder(files, folder) },
  })),
  fc.tuple(sample, fc.nat(), fc.boolean()).map(([{ files }, index, first]) => (workspace) => {
    const path = nth(workspace, index);
    const texts = [workspace.files[path], Object.values(files)[0]];
    return { ...workspace, files: { ...workspace.files, [path]: (first ? texts.reverse() : texts).join('\n---\n') } };
  }),
  fc
    .tuple(fc.nat(), fc.constantFrom('base.yaml', 'a/base.yaml', 'z/example.yaml', 'notes.txt'))
    .map(([index, name]) => (workspace) => {
      const path = nth(workspace, index);
      return { ...workspace, files: { ...without(workspace.files, path), [name]: workspace.files[path] } };
    }),
);

test('after any run of edits, renames and setting changes, `createAnalyzer` gives what `analyze` gives', () => {
  fc.assert(
    fc.property(sample, fc.array(step, { minLength: 6, maxLength: 12 }), (start, steps) => {
      const analyzer = createAnalyzer();
      let workspace = start;
      analyzer.analyze(workspace);
      for (const change of steps) {
        workspace = change(workspace);
        expect(JSON.stringify(analyzer.analyze(workspace), null, 1)).toBe(JSON.stringify(analyze(workspace), null, 1));
      }
    }),
    { seed: 3, numRuns: RUNS / 3 },
  );
});

const questions = {
  fixAll: (analysis) => runQuery(analysis, 'fixAll', undefined),
  hints: (analysis, { files }, pick) => runQuery(analysis, 'hints', { file: nth({ files }, pick) }),
  secrets: (analysis) => runQuery(analysis, 'generateSecrets', {}),
  baseline: (analysis, workspace) => runQuery(analysis, 'compareWithBaseline', { id: 1, baseline: workspace }),
  release: (analysis, _, pick) =>
    analysis.withChanges({ settings: { strimzi: RELEASES[pick % RELEASES.length].id } }).report,
  fix: (analysis, _, pick) => {
    const fixes = analysis.report.problems.flatMap((problem) => problem.fixes);
    return analysis.withChanges({ edits: fixes[pick % fixes.length]?.edits }).report;
  },
};

test('queries and trials between the edits answer as on a fresh engine, and change no later report', () => {
  const question = fc.tuple(fc.constantFrom(...Object.keys(questions)), sample, fc.nat());
  const turn = fc.tuple(step, fc.array(question, { minLength: 1, maxLength: 3 }));
  fc.assert(
    fc.property(sample, fc.array(turn, { minLength: 3, maxLength: 6 }), (start, turns) => {
      const engine = createEngine();
      let workspace = start;
      for (const [change, asked] of turns) {
        workspace = change(workspace);
        const reused = engine.analyze(workspace);
        expect(JSON.stringify(reused.report)).toBe(JSON.stringify(analyze(workspace)));
        for (const [name, other, pick] of asked) {
          const given = name === 'baseline' ? other : workspace;
          const answer = (analysis) => JSON.stringify(questions[name](analysis, given, pick));
          expect(answer(reused), name).toBe(answer(study(workspace.files, workspace.settings)));
        }
      }
    }),
    { seed: 4, numRuns: RUNS / 5 },
  );
});
