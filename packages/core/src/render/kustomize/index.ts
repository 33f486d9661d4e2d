/** `kustomize build`, with the origin of every value. */
import { LIMITS } from '../../base/limits.ts';
import { memoize } from '../../base/memo.ts';
import { joinPath } from '../../base/paths.ts';
import type { Finding } from '../../model/problem.ts';
import type { FileTree } from '../file-tree.ts';
import type { KustomizeRequest, Rendered, RenderedFile, Renderers } from '../types.ts';
import { accumulate } from './accumulate.ts';
import { Build, pastLimit, Stop } from './build.ts';
import { labelsLeftBehind } from './cluster-label.ts';
import { emit } from './emit.ts';
import { withHash } from './hash.ts';
import { loadKustomization } from './kustomization.ts';
import { followNames } from './name-references.ts';
import { sorted } from './order.ts';
import { changeEach, checkIdentity, type Resource, withMetadata, withoutTwins, withStrings } from './resource.ts';
import { get } from './settings.ts';
import { type MapValue, textAt, valueAt, withEntry } from './values.ts';

export { findUnlistedFiles } from './unlisted.ts';

/** Annotations of kustomize's own, which it does not print even where a file has them. */
const INTERNAL =
  /^(?:config\.kubernetes\.io\/(?:path|index|origin)|config\.k8s\.io\/id|alpha\.config\.kubernetes\.io\/transformations|internal\.config\.kubernetes\.io\/(?:path|index|id|seqindent|annotations-migration-resource-id))$/;

function withoutNotes(root: MapValue): MapValue {
  const annotations = valueAt(root, 'metadata', 'annotations');
  if (annotations?.kind !== 'map') return root;
  const notes = [...annotations.entries.keys()].filter((key) => INTERNAL.test(key));
  return withMetadata(
    root,
    'annotations',
    notes.reduce((map, key) => withEntry(map, key, undefined), annotations),
  );
}

const print = memoize((root: MapValue, source: string): { file: RenderedFile; faults: readonly Finding[] } => {
  const faults: Finding[] = [];
  const file = emit(withStrings(withoutNotes(root), 'annotations'), source, (step) => {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      faults.push(error.finding);
      return undefined;
    }
  });
  return { file, faults };
});

function isDeployed({ root }: Resource): boolean {
  const local = valueAt(root, 'metadata', 'annotations', 'config.kubernetes.io/local-config');
  return !local || textAt(local) === 'false';
}

function buildResources(build: Build, { kustomize, overlay }: KustomizeRequest): readonly Resource[] {
  const folder = joinPath('', kustomize);
  const root = loadKustomization({ build, folder }, null);
  let { resources, config } = accumulate({ build, folder, root, overlay });
  const step = (run: () => readonly Resource[]): void => {
    resources = build.attempt(run) ?? resources;
  };
  step(() => changeEach(build, resources, root, withHash));
  step(() => followNames(build, resources, config?.nameReference ?? [], root));
  for (const { root: each } of resources) build.attempt(() => checkIdentity(each));
  resources = withoutTwins(build, resources.filter(isDeployed), (twin) => twin.root.origin.span);
  step(() => sorted(resources, get(root, 'sortOptions')));
  for (const finding of labelsLeftBehind(resources)) build.reportUnmatched(finding);
  return resources;
}

/** One file for each resource. Where kustomize would refuse, there is an error, and the files hold what could be made. */
export function renderKustomization(tree: FileTree, request: KustomizeRequest, helm: Renderers['helm']): Rendered {
  const build = new Build(tree, helm);
  const files: RenderedFile[] = [];
  let values = 0;
  const resources = build.attempt(() => buildResources(build, request)) ?? [];
  for (const { root, source } of build.isExhausted ? [] : resources) {
    values += root.size;
    if (values > LIMITS.kustomizeValues) {
      build.attempt(() => pastLimit(root.origin.span, LIMITS.kustomizeValues, 'values in one build'));
      break;
    }
    const { file, faults } = print(root, source);
    files.push(file);
    for (const fault of faults) build.report(fault);
  }
  return { files, findings: build.findings };
}
