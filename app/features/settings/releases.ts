import { groupBy, RELEASES, type Report, type Why } from '@slipway/core/view';
import { setSettings } from '../../session/workspace.ts';

export const RELEASE_OPTIONS = [
  { value: 'auto', label: 'Auto' },
  ...RELEASES.map(({ id }) => ({ value: id, label: id })).toReversed(),
];

export function chooseRelease(id: string): void {
  setSettings({ strimzi: id === 'auto' ? undefined : id });
}

export interface ReleaseInUse extends Why {
  id: string;
  assumed: boolean;
  /** The clusters that it was chosen for, for this reason. */
  clusters: string[];
}

/** The releases that the files are judged by, and why. With `auto`, each cluster may have its own. */
export function releaseChoices({ clusters, detail }: Report): ReleaseInUse[] {
  const groups = [...groupBy(clusters, (cluster) => `${cluster.strimzi} ${cluster.detail.release.reason}`).values()];
  const choices = groups.flatMap((group) =>
    group
      .slice(0, 1)
      .map(({ strimzi, detail }) => ({ ...detail.release, id: strimzi, clusters: group.map(({ name }) => name) })),
  );
  return choices.length > 0 ? choices : [{ ...detail.release, clusters: [] }];
}

/** Each release once. */
export function releasesIn({ clusters, detail }: Report): string[] {
  return clusters.length > 0 ? [...new Set(clusters.map(({ strimzi }) => strimzi))] : [detail.release.id];
}
