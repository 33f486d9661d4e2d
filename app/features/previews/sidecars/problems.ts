import { bySeverity, isWithin, type Problem, type Span } from '@slipway/core/view';

/** The problems that lie inside a config or a workload, the gravest first. */
export function problemsIn(problems: readonly Problem[], extent: Span, area: Problem['area']): Problem[] {
  return bySeverity(problems.filter((problem) => problem.area === area && isWithin(problem.detail.span, extent)));
}
