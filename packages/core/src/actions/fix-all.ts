import { addTo } from '../base/collections.ts';
import type { Fix, Problem } from '../model/problem.ts';
import type { Analysis } from '../report/analysis.ts';
import { Transaction } from '../report/transaction.ts';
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
  const transaction = new Transaction(analysis);
  let result: FixAllResult = { edits: [], count: 0 };
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const { problems, detail } = transaction.analysis.report;
    const fixes = independentFixes(problems);
    if (fixes.length === 0) break;
    transaction.apply(fixes.flatMap((fix) => fix.edits));
    if (transaction.analysis.report.detail.broken.length > detail.broken.length) break;
    result = { edits: transaction.edits, count: result.count + fixes.length };
  }
  return result;
}
