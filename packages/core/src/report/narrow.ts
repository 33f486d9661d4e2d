/** The part of a report that is about one environment. */
import type { Problem } from '../model/problem.ts';
import type { UnreadPart } from '../model/unread.ts';
import { itemsOf, mapSections } from './sections.ts';
import type { Coverage, EnvironmentSummary, Report } from './types.ts';

/** The environments that have a problem. None for a problem of the plain files or of the settings. */
export const environmentsOf = ({ environment, detail }: Problem): readonly string[] =>
  environment === null ? (detail.environments ?? []) : [environment];

export const coverageOf = ({ release, checked, partlyChecked, unchecked }: Coverage): Coverage => ({
  release,
  checked,
  partlyChecked,
  unchecked,
});

/**
 * The items of one environment, or for null those of the files that none takes. Problems that belong to no environment
 * stay in each, since a plain file that does not parse may be the very one that was meant for it.
 */
export function narrowReport(report: Report, name: string | null): Report {
  const { detail } = report;
  if (detail.environments.length === 0) return report;
  const summary = detail.environments.find((one) => one.name === name);
  const own = new Set(summary?.files);
  const taken = new Set(detail.environments.flatMap(({ files }) => files));
  const isShown = (problem: Problem): boolean => {
    const names = environmentsOf(problem);
    return names.length === 0 || (name !== null && names.includes(name));
  };
  const problems = report.problems.filter(isShown);
  const places = new Set(problems.map(({ file, line }) => `${line} ${file}`));
  // A template that fails with another environment's values may render with these.
  const isUnread = ({ file, line, reason }: UnreadPart): boolean =>
    summary ? own.has(file) && (reason !== 'not-rendered' || places.has(`${line} ${file}`)) : !taken.has(file);
  return {
    ...report,
    ...mapSections((section) => itemsOf(report, section).filter(({ environment }) => environment === name)),
    problems,
    detail: {
      ...detail,
      ...coverageOf(summary ?? detail.plain ?? detail),
      unread: detail.unread.filter(isUnread),
    },
  };
}

/** By its name, or by the short label that a picker shows. */
export const environmentNamed = (all: readonly EnvironmentSummary[], name: string): EnvironmentSummary | undefined =>
  all.find((one) => one.name === name) ?? all.find((one) => one.label === name);
