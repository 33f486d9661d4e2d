/** Flux Kustomizations and HelmReleases that deploy a folder of the workspace. */
import { folderOf, joinPath } from '../../base/paths.ts';
import type { ChartEnvironment } from '../../model/environment.ts';
import type { Field } from '../../source/field.ts';
import { FileTree } from '../file-tree.ts';
import { chartsIn } from './charts.ts';
import { candidate, declined, locate, texts, written } from './deployers.ts';
import { kustomizationsIn } from './kustomizations.ts';
import { shownPath } from './manifests.ts';
import { configMapsIn, type Overlaid } from './overlaid.ts';
import type { Candidate, Files } from './types.ts';

const FLUX_KUSTOMIZE = ['namePrefix', 'nameSuffix', 'patches', 'images', 'components'];

export function fromKustomization(files: Files, manifest: Overlaid): Candidate[] {
  const spec = manifest.root.get('spec');
  const folder = locate(files, manifest, spec.get('path').text ?? '.')?.folder;
  if (folder === undefined) return [];
  const { name } = manifest;
  const namespace = spec.get('targetNamespace');
  const maps = spec.get('postBuild', 'substituteFrom').items.flatMap((reference) => {
    const isMap = reference.get('kind').text === 'ConfigMap';
    const [only, rival] = isMap ? configMapsIn(files, reference.get('name').text ?? '', files.keys()) : [];
    // Where each cluster has its own, the placeholders stay for the user to fill in.
    return only && !rival ? only.get('data') : [];
  });
  const substitutes = [...maps, spec.get('postBuild', 'substitute')].flatMap(({ fields }) =>
    fields.map((one) => [one.name, one.text ?? '']),
  );
  const common = {
    name,
    namespace: namespace.text,
    variables: substitutes.length > 0 ? Object.fromEntries(substitutes) : undefined,
  };
  const overlay = written(spec, FLUX_KUSTOMIZE);
  if (kustomizationsIn(files).has(folder)) {
    const inline = { overlay: { ...overlay, ...(namespace.exists && { namespace }) } };
    return [candidate(manifest, { ...common, kustomize: shownPath(folder) }, { inline })];
  }
  // Flux then builds the kustomizations further down, and those are found by themselves.
  const below = new FileTree(files).pathsUnder(folder);
  if (below.some((path) => kustomizationsIn(files).has(folderOf(path)))) return [];
  return [candidate(manifest, { ...common, paths: [folder] }, { findings: declined(overlay) })];
}

/** The values of its ConfigMaps, and the references that the files do not answer. */
function referencedValues(manifest: Overlaid): { values: Field[]; missing: Field[] } {
  const references = manifest.get('spec', 'valuesFrom').items.map((reference) => {
    const isWholeMap = reference.get('kind').text === 'ConfigMap' && !reference.get('targetPath').exists;
    const key = reference.get('valuesKey').text ?? 'values.yaml';
    return { reference, found: isWholeMap ? manifest.configMap(reference.get('name').text ?? '', key) : undefined };
  });
  return {
    values: references.flatMap(({ found }) => (found?.isMap ? found : [])),
    missing: references.flatMap(({ reference, found }) => (found ? [] : reference)),
  };
}

export function fromHelmRelease(files: Files, manifest: Overlaid): Candidate[] {
  const ofChart = (...path: string[]): Field => manifest.get('spec', 'chart', 'spec', ...path);
  const isLocal = ofChart('sourceRef', 'kind').string !== 'HelmRepository';
  const target = isLocal ? locate(files, manifest, ofChart('chart').text) : undefined;
  if (!target || !chartsIn(files).has(target.folder)) return [];
  const { name } = manifest;
  const own = manifest.get('spec', 'targetNamespace').text;
  const values = texts(ofChart('valuesFiles')).map((path) => joinPath(target.top, path));
  const environment: ChartEnvironment = {
    name,
    namespace: own ?? manifest.namespace,
    chart: shownPath(target.folder),
    values: values.length > 0 ? values : undefined,
    release: manifest.get('spec', 'releaseName').text ?? (own ? `${own}-${name}` : name),
    variables: manifest.overlay?.environment.variables,
  };
  const referenced = referencedValues(manifest);
  const inlineValues = [...referenced.values, ...manifest.all('spec', 'values').filter(({ isMap }) => isMap)];
  const unread = {
    ...(referenced.missing.length > 0 && { valuesFrom: manifest.get('spec', 'valuesFrom') }),
    ...written(manifest.all('spec', 'postRenderers').at(-1)?.parent ?? manifest.root, ['postRenderers']),
  };
  const inline = inlineValues.length > 0 ? { inlineValues } : undefined;
  return [candidate(manifest, environment, { inline, findings: declined(unread) })];
}
