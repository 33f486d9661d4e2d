import { bySeverity, type Problem, problemsIn, type Report, type ReportItem } from '@slipway/core/view';

/** The problems in some items' documents that bear on access, the gravest first. */
export function accessProblems(report: Report, items: readonly (ReportItem | null)[]): Problem[] {
  const found = problemsIn(
    report,
    items.filter((item) => item !== null),
  );
  return bySeverity(found.filter(({ area }) => area === 'access' || area === 'topic'));
}
