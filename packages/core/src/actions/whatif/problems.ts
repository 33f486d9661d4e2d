import type { Problem } from '../../model/problem.ts';

const keyOf = ({ detail, severity }: Problem): string => `${severity} ${detail.fingerprint}`;

/** Those of `after` that `before` lacks, or has with another severity. */
export function newProblems(before: readonly Problem[], after: readonly Problem[]): Problem[] {
  const known = new Set(before.map(keyOf));
  return after.filter((problem) => !known.has(keyOf(problem)));
}

/** Also those that now say something else, such as a longer list of brokers. */
export function newOrWorseProblems(before: readonly Problem[], after: readonly Problem[]): Problem[] {
  const known = new Map(before.map((problem) => [keyOf(problem), problem.message]));
  return after.filter((problem) => known.get(keyOf(problem)) !== problem.message);
}
