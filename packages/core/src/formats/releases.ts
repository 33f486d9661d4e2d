/**
 * Keeping the result of a shared workspace as its author saw it. `auto` looks at each cluster on its own, so no single
 * release can stand in for it. Of its rules only the last, "else the newest", changes as Slipway learns of releases.
 */
import { NEWEST } from '../model/releases/table.ts';
import type { Workspace } from '../model/workspace.ts';
import type { Report } from '../report/types.ts';
import type { WorkspaceDocument } from './document.ts';

type Judged = Pick<Report['clusters'][number], 'namespace' | 'name' | 'strimzi'>;

const releasesOf = (clusters: readonly Judged[]): WorkspaceDocument['releases'] =>
  Object.fromEntries(clusters.map(({ namespace, name, strimzi }) => [`${namespace}/${name}`, strimzi]));

const withDefault = <Kept extends Workspace>(workspace: Kept): Kept => ({
  ...workspace,
  settings: { ...workspace.settings, defaultRelease: workspace.settings?.defaultRelease ?? NEWEST.id },
});

/** The workspace with what `auto` falls back on fixed, and with each cluster's release written down. */
export const recordReleases = (workspace: WorkspaceDocument, clusters: readonly Judged[]): WorkspaceDocument => ({
  ...withDefault(workspace),
  baseline: workspace.baseline && withDefault(workspace.baseline),
  releases: releasesOf(clusters),
});

export interface Drift {
  /** The release to choose in the settings, where one brings back the author's result for every cluster. */
  pin: string | null;
  clusters: { cluster: string; shared: string; now: string }[];
}

/** Clusters that are judged by another release than when they were shared, as when an image tag has become known. */
export function releaseDrift(recorded: WorkspaceDocument['releases'], clusters: readonly Judged[]): Drift | null {
  const shared = new Map(Object.entries(recorded));
  const moved = Object.entries(releasesOf(clusters)).flatMap(([cluster, now]) => {
    const before = shared.get(cluster) ?? now;
    return before === now ? [] : [{ cluster, shared: before, now }];
  });
  const [only = null, ...others] = new Set(shared.values());
  return moved.length > 0 ? { pin: others.length === 0 ? only : null, clusters: moved } : null;
}
