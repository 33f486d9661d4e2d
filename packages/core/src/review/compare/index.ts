import { byCodeUnit } from '../../base/collections.ts';
import { memoize } from '../../base/memo.ts';
import type { Report } from '../../report/types.ts';
import type { Change } from '../types.ts';
import { compareClusters } from './clusters.ts';
import { compareProblems } from './problems.ts';
import { withRoutes } from './routes.ts';
import { compareSecrets } from './secrets.ts';
import { comparePods, compareSidecars } from './sidecars.ts';

const AREAS = ['listener', 'nodes', 'kraft', 'labels', 'sidecar', 'pod'];
const KINDS = ['removed', 'changed', 'added'];

/** An order that no file or line has a say in. */
const inOrder = (changes: Change[]): Change[] =>
  changes.sort(
    (a, b) =>
      AREAS.indexOf(a.area) - AREAS.indexOf(b.area) ||
      KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) ||
      byCodeUnit(a.summary, b.summary),
  );

/** Compares many reports with one. A list whose items are the same objects as last time is not compared again. */
export function comparerFor(before: Report): (after: Report) => Change[] {
  const clusters = memoize(compareClusters);
  const secrets = memoize(compareSecrets);
  const sidecars = memoize(compareSidecars);
  const pods = memoize(comparePods);
  return (after) =>
    [
      ...inOrder([
        ...withRoutes(clusters(before.clusters, after.clusters), after),
        ...secrets(before.secrets, after.secrets),
        ...sidecars(before.sidecars, after.sidecars),
        ...pods(before.pods, after.pods),
      ]),
      ...compareProblems(before, after).sort((a, b) => byCodeUnit(a.summary, b.summary)),
    ].sort((a, b) => Number(b.disruptive) - Number(a.disruptive));
}

/**
 * The differences in effect between two reports, disruptive ones first. Things are matched by identity, never by file
 * or line. The reports may have been through JSON, and may have lost their `detail`.
 */
export function compare(before: Report, after: Report): { changes: Change[] } {
  return { changes: comparerFor(before)(after) };
}
