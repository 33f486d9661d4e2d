import { describe, expect, test } from 'vitest';
import { codesOf, study } from '../testing/index.ts';
import { RULES } from './catalog.ts';

const errorCodes = (analysis) => analysis.report.problems.filter((p) => p.severity === 'error').map((p) => p.code);

test('codes are unique and in kebab case', () => {
  const codes = RULES.map((rule) => rule.code);
  expect(codes.filter((code, at) => codes.indexOf(code) !== at)).toEqual([]);
  expect(codes.filter((code) => !/^[a-z0-9]+(-[a-z0-9]+)*$/.test(code))).toEqual([]);
});

describe.each(RULES.filter((rule) => rule.example))('$code', ({ code, example, fixable = false }) => {
  test('the bad example raises it, and the good one does not', () => {
    expect(codesOf(study(example.bad, example.settings))).toContain(code);
    expect(codesOf(study(example.good, example.settings))).not.toContain(code);
  });

  test('the bad example gets a fix if, and only if, the rule is declared `fixable`', () => {
    const { problems } = study(example.bad, example.settings).report;
    expect(problems.some((problem) => problem.code === code && problem.fixes.length > 0)).toBe(fixable);
  });

  test('each fix clears it and brings no new error', () => {
    const before = study(example.bad, example.settings);
    const count = (analysis) => codesOf(analysis).filter((found) => found === code).length;
    const problems = before.report.problems.filter((problem) => problem.code === code);
    expect(problems.length).toBeGreaterThan(0);
    for (const fix of problems.flatMap((problem) => problem.fixes)) {
      const after = before.withChanges({ edits: fix.edits });
      expect(count(after), fix.title).toBeLessThan(count(before));
      expect(errorCodes(before), fix.title).toEqual(expect.arrayContaining(errorCodes(after)));
    }
  });
});
