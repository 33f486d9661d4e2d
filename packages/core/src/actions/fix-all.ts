import { addTo } from '../base/collections.ts';
import type { Fix, Problem } from '../model/problem.ts';
import type { Analysis } from '../report/analysis.ts';
import { editsBetween } from '../source/apply.ts';
import type { TextEdit } from '../source/span.ts';

/** One fix can uncover another, and fixes that touch each other wait for the next pass. */
const MAX_PASSES = 10;

export interface FixAllResult {
  /** Against the files as they were given. */
  edits: TextEdit[];
  /** How many fixes those edits make. */
  count: number;
}

/** The first safe fix of each problem, but for those that reach into the stretch of an earlier one. */
function independentFixes(problems: readonly Problem[]): Fix[] {
  const taken = new Map<string, { start: number; end: number }[]>();
  return problems.flatMap((problem) => {
    const fix = problem.fixes.find(({ safe }) => safe);
    // Problems are in file order, so only the latest stretches can still be in the way.
    const collides = ({ file, start, end }: TextEdit): boolean =>
      taken
        .get(file)
        ?.slice(-200)
        .some((other) => start <= other.end && other.start <= end) ?? false;
    if (!fix || fix.edits.some(collides)) return [];
    for (const edit of fix.edits) addTo(taken, edit.file, edit);
    return [fix];
  });
}

/** Applies every fix that keeps its author's meaning. */
export function fixAll(analysis: Analysis): FixAllResult {
  let current = analysis;
  let count = 0;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const fixes = independentFixes(current.report.problems);
    if (fixes.length === 0) break;
    const next = current.withChanges({ edits: fixes.flatMap((fix) => fix.edits) });
    if (next.report.detail.broken.length > current.report.detail.broken.length) break;
    count += fixes.length;
    current = next;
  }
  return { edits: editsBetween(analysis.workspace.files, current.workspace.files), count };
}
