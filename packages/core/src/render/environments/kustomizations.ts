import { memoize } from '../../base/memo.ts';
import { folderOf, joinPath } from '../../base/paths.ts';
import type { Field } from '../../source/field.ts';
import type { SourceFile } from '../../source/file.ts';
import { isKustomization } from '../../source/file-types.ts';
import { startOf } from '../../source/span.ts';
import { rootOf, shownPath } from './manifests.ts';
import type { Candidate, Files } from './types.ts';

export interface Kustomization {
  readonly file: SourceFile;
  readonly folder: string;
  readonly isComponent: boolean;
  /** Every path that it may name: resources, bases, patches, generators' files and charts. */
  readonly paths: readonly string[];
}

const PATH_KEYS = new Set(
  'resources bases components crds configurations generators transformers patchesStrategicMerge path files envs env valuesFile additionalValuesFiles'.split(
    ' ',
  ),
);

function pathsIn(field: Field, key: string): string[] {
  if (field.isMap) return field.fields.flatMap((child) => pathsIn(child, child.name));
  if (field.isList) return field.items.flatMap((item) => pathsIn(item, key));
  const text = PATH_KEYS.has(key) ? field.string : undefined;
  return text && !text.includes('\n') ? [key === 'files' ? text.slice(text.indexOf('=') + 1) : text] : [];
}

function chartsIn(root: Field): string[] {
  const home = root.get('helmGlobals', 'chartHome').string ?? 'charts';
  return root.get('helmCharts').items.flatMap((chart) => {
    const [name, version] = [chart.get('name').text, chart.get('version').text];
    return [`${home}/${name}`, `${home}/${name}-${version}/${name}`];
  });
}

/** While it does not parse, its words stand in, so that its bases do not turn into environments of their own. */
const wordsIn = (text: string): string[] => text.replace(/#.*/g, '').match(/[\w.][\w./-]*(?![\w./:-])/g) ?? [];

const readKustomization = memoize((file: SourceFile): Kustomization | undefined => {
  const root = rootOf(file);
  // Flux has a kind of the same name, which is a resource like any other.
  if (root?.get('apiVersion').string?.includes('fluxcd.io')) return undefined;
  const folder = folderOf(file.path);
  const named = root ? [...pathsIn(root, ''), ...chartsIn(root)] : wordsIn(file.text);
  const paths = named.map((path) => joinPath(folder, path));
  return { file, folder, isComponent: /^kind: *["']?Component\b/m.test(file.text), paths };
});

/** By folder. */
export const kustomizationsIn = memoize((files: Files): ReadonlyMap<string, Kustomization> => {
  const found = new Map<string, Kustomization>();
  for (const file of files.values()) {
    const kustomization = isKustomization(file.path) ? readKustomization(file) : undefined;
    if (kustomization && !found.has(kustomization.folder)) found.set(kustomization.folder, kustomization);
  }
  return found;
});

/** All paths that some folders' kustomizations lead to, those folders included. */
export function reachedFrom(files: Files, folders: readonly string[]): Set<string> {
  const all = kustomizationsIn(files);
  const reached = new Set(folders);
  for (const path of reached) {
    const kustomization = all.get(path);
    if (kustomization) for (const next of [kustomization.file.path, ...kustomization.paths]) reached.add(next);
  }
  return reached;
}

/** The kustomizations that no other builds on, and one of each circle, since kustomize must be seen to refuse that. */
export function findOverlays(files: Files, covered: ReadonlySet<string>): Candidate[] {
  const all = [...kustomizationsIn(files).values()];
  const used = new Set(all.flatMap(({ folder, paths }) => paths.filter((path) => path !== folder)));
  const deployable = all.filter(({ isComponent }) => !isComponent);
  const ends = deployable.filter(({ folder }) => !used.has(folder));
  const reached = reachedFrom(
    files,
    [...ends, ...all.filter(({ isComponent }) => isComponent)].map(({ folder }) => folder),
  );
  for (const one of deployable) {
    if (reached.has(one.folder)) continue;
    ends.push(one);
    for (const path of reachedFrom(files, [one.folder])) reached.add(path);
  }
  return ends
    .filter(({ folder }) => !covered.has(folder))
    .map(({ folder, file }) => ({
      environment: { name: shownPath(folder), kustomize: shownPath(folder) },
      declaredIn: 'files',
      why: { reason: 'A kustomization that no other builds on.', span: startOf(file.path) },
    }));
}
