import { expect, test } from 'vitest';
import { analyze } from '../index.ts';
import { RULES } from './catalog.ts';
import { quickReport } from './quick.ts';

const SAMPLES = RULES.flatMap(({ code, example }) =>
  (example ? [example.bad, example.good] : []).map((sample) => ({
    code,
    workspace: {
      files: typeof sample === 'string' ? { 'a.yaml': sample } : { ...sample },
      settings: example?.settings,
    },
  })),
);

test('on the examples of every rule, a quick report is the whole report or none', () => {
  const answered = SAMPLES.flatMap(({ code, workspace }) => {
    const report = quickReport(workspace);
    if (report) expect(report, code).toEqual(analyze(workspace));
    return report ? [code] : [];
  });
  expect(answered.length).toBeGreaterThan(100);
  expect(answered).not.toContain('topic-not-served');
});
