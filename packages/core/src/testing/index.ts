import type { Sample } from '../model/rule.ts';
import type { Settings } from '../model/workspace.ts';
import type { Analysis } from '../report/analysis.ts';
import { createEngine } from '../report/engine.ts';
import { applyEdits } from '../source/apply.ts';
import { type Span, type TextEdit, toFileRange } from '../source/span.ts';

export const FILE = 'example.yaml';

export const filesOf = (sample: Sample) => (typeof sample === 'string' ? { [FILE]: sample } : { ...sample });

/** Analyses one text, or several files. */
export const study = (sample: Sample, settings: Settings = {}) =>
  createEngine().analyze({ files: filesOf(sample), settings });

export const codesOf = ({ report }: Analysis) => report.problems.map((problem) => problem.code);

export const errorsOf = ({ report }: Analysis) =>
  report.problems.filter((problem) => problem.severity === 'error').map(({ code, message }) => `${code}: ${message}`);

export function problemOf(analysis: Analysis, code: string) {
  const problem = analysis.report.problems.find((candidate) => candidate.code === code);
  if (!problem) throw new Error(`No ${code} among: ${codesOf(analysis).join(', ')}`);
  return problem;
}

/** The text of the only file after some edits. */
export const edited = (analysis: Analysis, edits: readonly TextEdit[]) =>
  applyEdits(analysis.workspace.files, edits)[FILE];

/** The text of the only file after a fix of the first problem with this code. */
export const fixed = (analysis: Analysis, code: string, fix = 0) =>
  edited(analysis, problemOf(analysis, code).fixes[fix].edits);

export function textAt(analysis: Analysis, span: Span) {
  const { file, start, end } = toFileRange(span, analysis.report.detail.layout);
  return analysis.workspace.files[file].slice(start, end);
}
