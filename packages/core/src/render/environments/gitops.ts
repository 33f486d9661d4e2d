/** The environments that Argo CD and Flux resources make of the workspace's folders. */
import { joinPath } from '../../base/paths.ts';
import { fromApplication } from './argo.ts';
import { fromHelmRelease, fromKustomization } from './flux.ts';
import { findOverlays } from './kustomizations.ts';
import { landmarks } from './manifests.ts';
import { Overlaid, overlaid, patchDocuments } from './overlaid.ts';
import type { Candidate, Files } from './types.ts';

const sameness = ({ environment, inline, findings = [] }: Candidate): string =>
  JSON.stringify([
    environment,
    [...(inline?.inlineValues ?? []), ...Object.values(inline?.overlay ?? {}), ...findings].map(({ span }) => span),
  ]);

export function findApplications(files: Files): Candidate[] {
  const ofKind = (group: string, kind: string) =>
    landmarks(files).filter(
      (one) => one.group === group && one.kind === kind && one.name !== '' && !patchDocuments(files).has(one.root.doc),
    );
  const kustomizations = ofKind('kustomize.toolkit.fluxcd.io', 'Kustomization').flatMap((manifest) =>
    fromKustomization(files, new Overlaid(files, manifest)),
  );
  const manifests = [...ofKind('argoproj.io', 'Application'), ...ofKind('helm.toolkit.fluxcd.io', 'HelmRelease')];
  if (manifests.length === 0) return kustomizations;

  const named = kustomizations.flatMap(({ environment }) =>
    'kustomize' in environment ? joinPath('', environment.kustomize) : [],
  );
  const overlays = [...kustomizations, ...findOverlays(files, new Set(named))];
  const releases = overlaid(files, manifests, overlays).flatMap((variants) => {
    const found = variants.flatMap((variant) =>
      (variant.kind === 'Application' ? fromApplication : fromHelmRelease)(files, variant).map((one): Candidate => {
        const outer = variant.overlay?.environment;
        return outer && 'kustomize' in outer && variants.length > 1 ? { ...one, through: outer.kustomize } : one;
      }),
    );
    // Overlays that leave it as it is deploy the same thing.
    return [...new Map(found.toReversed().map((one) => [sameness(one), one])).values()].reverse();
  });
  return [...kustomizations, ...releases];
}
