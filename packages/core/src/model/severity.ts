import type { Severity } from './problem.ts';

/** The gravest first. */
export const SEVERITIES: readonly Severity[] = ['error', 'warning', 'info'];

/** Items of one severity keep their order. */
export const bySeverity = <Item extends { readonly severity: Severity }>(items: readonly Item[]): Item[] =>
  SEVERITIES.flatMap((rank) => items.filter(({ severity }) => severity === rank));
