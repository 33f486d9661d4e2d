/** One step of an upgrade plan, and what every kind of step is worked out from. */

import type { ClusterModel } from '../../domains/kafka/cluster/resolve.ts';
import type { Refusal, Rewrite } from '../../model/output.ts';
import type { Severity } from '../../model/problem.ts';
import { RELEASES, type Release } from '../../model/releases/table.ts';
import type { Analysis } from '../../report/analysis.ts';
import type { Span } from '../../source/span.ts';

export interface UpgradeItem {
  /** Unique in a plan, and the same when the plan is made again from a later release. */
  id: string;
  /** The release at which it starts to matter. */
  release: string;
  code: string;
  severity: Severity;
  message: string;
  span: Span | null;
  /** How many more places have the same problem. */
  others: number;
  /** The releases on which the change may be made. Empty where it goes with the upgrade itself, or has no time. */
  window: string[];
  /** The same, as a sentence. */
  when: string | null;
  fix: Rewrite | Refusal | null;
  /** What to do, where no edit can. */
  steps: string[];
}

export interface UpgradeContext {
  /** The files, judged by `from`. */
  readonly analysis: Analysis;
  /** The cluster as `from` runs it. */
  readonly model: ClusterModel;
  readonly from: Release;
  readonly to: Release;
  /** Nothing in the files shows that the cluster has left ZooKeeper. */
  readonly onZooKeeper: boolean;
}

export type Timing = Pick<UpgradeItem, 'window' | 'when'>;

/** Inclusive. */
export const releasesBetween = (first: Release, last: Release): Release[] =>
  RELEASES.slice(first.order, last.order + 1);

/** The releases that the operator is on before it reaches `release`. */
export const releasesBefore = ({ from }: UpgradeContext, release: Release): Release[] =>
  RELEASES.slice(from.order, release.order);

/** The last of `releases`, back to the first that fails the test. */
export const trailing = (releases: readonly Release[], test: (release: Release) => boolean): Release[] =>
  releases.slice(releases.findLastIndex((release) => !test(release)) + 1);

export function during(releases: readonly Release[]): Timing {
  const window = releases.map(({ id }) => id);
  if (window.length === 0) return { window, when: 'Do it together with this upgrade.' };
  return {
    window,
    when: `Do it while the operator is on ${window[0]}${window.length > 1 ? ` to ${window.at(-1)}` : ''}.`,
  };
}

/** For a change that has no effect within its window, so that it may as well be made at once. */
export const nowOrDuring = ({ from }: UpgradeContext, releases: readonly Release[]): Timing =>
  releases[0] === from ? { ...during(releases), when: 'It can be done now.' } : during(releases);

type Essentials = Pick<UpgradeItem, 'code' | 'message'> & Partial<Omit<UpgradeItem, 'release'>>;

export const itemAt = (release: Release, item: Essentials): UpgradeItem => ({
  id: item.code,
  release: release.id,
  severity: 'error',
  span: null,
  others: 0,
  window: [],
  when: null,
  fix: null,
  steps: [],
  ...item,
});
