import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createEngine } from '../../../report/engine.ts';
import { codesOf, filesOf, study } from '../../../testing/index.ts';
import { configMapOf } from '../../../testing/sidecars.ts';
import * as sidecarRules from '../configs/rules.ts';
import * as podRules from './rules.ts';

const SAMPLES = [...Object.values(sidecarRules), ...Object.values(podRules)].map(({ example }) => filesOf(example.bad));

const VALUES = [
  '1.10',
  'on',
  '"80"',
  '[]',
  '{}',
  '[a, 5]',
  '{a: b}',
  'null',
  '""',
  'A=b',
  'a:b:c',
  '${X}',
  'base.yaml',
];

const MUTATIONS = [
  (line, value) => [line.replace(/: .*|:$/, `: ${value}`)],
  (line) => [line.replace(/\w:/, ':')],
  (line) => [line.replace(/[a-z]/, (letter) => letter.toUpperCase())],
  (line) => [`${line} # note`],
  () => [],
];

const mutation = fc.tuple(fc.nat(), fc.nat(), fc.constantFrom(...MUTATIONS), fc.constantFrom(...VALUES));

function mutate(files, [file, line, change, value]) {
  const path = Object.keys(files)[file % Object.keys(files).length];
  const lines = files[path].split('\n');
  return {
    ...files,
    [path]: lines.flatMap((text, at) => (at === line % lines.length ? change(text, value) : text)).join('\n'),
  };
}

const FORMS = [
  (text) => text,
  (text) => text.replaceAll('\n', '\r\n'),
  (text) => (text.includes('kind:') ? text : configMapOf({ entry: text })),
];

test('on mutated configs and pods, reuse changes no result, and each fix clears its problem', () => {
  const mutations = fc.array(mutation, { maxLength: 3 });
  const property = fc.property(
    fc.constantFrom(...SAMPLES),
    mutations,
    fc.constantFrom(...FORMS),
    (sample, changes, form) => {
      const inForm = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [path, form(text)]));
      const engine = createEngine();
      engine.analyze({ files: inForm(sample) });
      const files = inForm(changes.reduce(mutate, sample));
      const analysis = engine.analyze({ files });
      expect(analysis.report).toEqual(study(files).report);
      expect(analysis.report.complete).toBe(true);

      const own = analysis.report.problems.filter(({ area }) => area === 'sidecar' || area === 'pod');
      for (const { message, fixes } of own) {
        const count = ({ report }) => report.problems.filter((problem) => problem.message === message).length;
        for (const { title, edits } of fixes) {
          const after = analysis.withChanges({ edits });
          const broken = (one) =>
            codesOf(one).filter((code) => code === 'yaml-syntax' || code === 'sidecar-bad-entry').length;
          expect(count(after), `${title} in ${JSON.stringify(files)}`).toBeLessThan(count(analysis));
          expect(broken(after), `${title} in ${JSON.stringify(files)}`).toBeLessThanOrEqual(broken(analysis));
        }
      }
    },
  );
  fc.assert(property, { seed: 5, numRuns: 300 });
});
