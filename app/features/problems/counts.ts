import { listOf, type Problem, plural, SEVERITIES, type Severity } from '@slipway/core/view';
import { foldersOf } from '../../session/paths.ts';

export type Counts = Record<Severity, number>;

export const NOUNS = { error: 'error', warning: 'warning', info: 'note' };

export function countsOf(problems: readonly Problem[]): Counts {
  const counts = { error: 0, warning: 0, info: 0 };
  for (const { severity } of problems) counts[severity]++;
  return counts;
}

/** For each file, and each folder with its closing slash. */
export function countsByPath(problems: readonly Problem[]): Map<string, Counts> {
  const byPath = new Map<string, Counts>();
  // What several environments say of one line counts once.
  const distinct = new Map(
    problems.map((one) => [
      `${one.code} ${one.line} ${one.column} ${one.environment === null ? one.message : ''} ${one.file}`,
      one,
    ]),
  );
  for (const { file, severity } of distinct.values()) {
    for (const path of file ? [file, ...foldersOf(file)] : []) {
      const counts = byPath.get(path) ?? countsOf([]);
      counts[severity]++;
      byPath.set(path, counts);
    }
  }
  return byPath;
}

/** Notes are advice, so a sound cluster may have some. */
export const hasFaults = ({ error, warning }: Counts): boolean => error + warning > 0;

/** `2 errors and 1 note`, or `No errors or warnings, 1 note`. */
export function describeCounts(counts: Counts): string {
  if (counts.info > 0 && !hasFaults(counts)) return `No errors or warnings, ${plural(counts.info, NOUNS.info)}`;
  const found = SEVERITIES.filter((severity) => counts[severity] > 0);
  return listOf(found.map((severity) => plural(counts[severity], NOUNS[severity]))) || 'No problems';
}
