import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findRelease, type Release } from '@slipway/core/view';
import { parseAllDocuments } from 'yaml';
import type { Case } from './cases.ts';

export interface Crd {
  readonly metadata: { readonly name: string };
  readonly spec: { readonly group: string; readonly versions: { name: string; served: boolean }[] };
}

/** What one API server holds: the CRDs of a Strimzi release, and those that belong to none. */
export interface CrdSet {
  readonly release: Release;
  readonly crds: readonly Crd[];
}

/** Gateway API's standard channel has the schemas of `v1alpha2` but does not serve them, so this turns them on. */
function servingAlpha(crd: Crd): Crd {
  if (crd.spec.group !== 'gateway.networking.k8s.io') return crd;
  const versions = crd.spec.versions.map((version) => ({
    ...version,
    served: version.served || version.name === 'v1alpha2',
  }));
  return { ...crd, spec: { ...crd.spec, versions } };
}

function crdsIn(path: string): Crd[] {
  const text = readFileSync(path, 'utf8');
  if (!/^kind: ["']?CustomResourceDefinition/m.test(text)) return [];
  const objects = parseAllDocuments(text).map((document) => document.toJS());
  return objects.filter((object) => object?.kind === 'CustomResourceDefinition').map(servingAlpha);
}

/** Finds every CRD under a folder. Strimzi's are in a folder named after their release, such as `0.45.2`. Oldest first. */
export function findCrdSets(folder: string): CrdSet[] {
  const shared: Crd[] = [];
  const byRelease = new Map<Release, Crd[]>();
  for (const path of readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /\.ya?ml$/.test(name),
  )) {
    const crds = crdsIn(join(folder, path));
    const release = findRelease(/(?:^|[\\/])(\d+\.\d+)(?:\.\d+)?[\\/]/.exec(path)?.[1]);
    if (!release) shared.push(...crds);
    else if (crds.length > 0) byRelease.set(release, [...(byRelease.get(release) ?? []), ...crds]);
  }
  if (byRelease.size === 0)
    throw new Error(`${folder} has no Strimzi CRDs in a folder named after their release, such as 1.2.0.`);
  return [...byRelease]
    .map(([release, crds]) => ({ release, crds: [...shared, ...crds] }))
    .sort((a, b) => a.release.order - b.release.order);
}

/** The CRDs of a release, or of the next one at hand. */
export function setFor(sets: readonly CrdSet[], id: string): CrdSet {
  const set = sets.find(({ release }) => release.order >= (findRelease(id)?.order ?? Number.NaN));
  if (!set) throw new Error(`The folder has no CRDs of Strimzi ${id} or later.`);
  return set;
}

export const hasTopicCrd = ({ crds }: Pick<CrdSet, 'crds'>): boolean =>
  crds.some(({ metadata }) => metadata.name === 'kafkatopics.kafka.strimzi.io');

/** For a folder that lacks their CRD, so that all else can still be tried. */
export function withoutTopics(one: Case): Case {
  const strip = (text: string): string =>
    text
      .split(/^(?=---$)/m)
      .filter((document) => !/^kind: KafkaTopic$/m.test(document))
      .join('');
  const files = one.files.map(strip).filter((text) => /^kind:/m.test(text));
  return { ...one, files, objects: one.objects.filter(([kind]) => kind !== 'KafkaTopic') };
}
