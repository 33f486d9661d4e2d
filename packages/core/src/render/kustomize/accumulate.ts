/** Builds one kustomization: its resources, generators, components and transformers, in kustomize's order. */
import { LIMITS } from '../../base/limits.ts';
import { isUnder } from '../../base/paths.ts';
import { code } from '../../base/words.ts';
import type { Field } from '../../source/field.ts';
import type { Doc } from '../../source/file.ts';
import { type Layer, loadFile, pastLimit, refuse, refuseMissing, resolvePath } from './build.ts';
import { inflate } from './charts.ts';
import { DEFAULT_CONFIG } from './default-specs.ts';
import { CONFIG, type Config, type FieldSpec, mergeConfigs, mergeSpecs, readConfig, readSpecs } from './field-specs.ts';
import { generate } from './generators.ts';
import { imageChange } from './images.ts';
import { hasKustomization, isComponent, loadKustomization } from './kustomization.ts';
import { applyJson6902, applyMergePatches, applyPatch, isInline } from './patches.ts';
import { GENERATORS, runPlugin, TRANSFORMERS } from './plugins.ts';
import { docsIn, docsOf, settingsIn } from './read.ts';
import { applyReplacement } from './replacements.ts';
import { changeEach, type Resource, refuseTwin, resourcesOfDoc } from './resource.ts';
import { checkShape, get, isOn, itemsAt, textOf } from './settings.ts';
import { addAffix, addPairs, OWN_LABELS, setNamespace, setReplicas } from './transformers.ts';

type Resources = readonly Resource[];

export interface Accumulated {
  readonly resources: Resources;
  /** The field specs of a base hold for its overlays too. */
  readonly config: Config | undefined;
}

export interface Kustomization extends Layer {
  readonly root: Field;
  readonly parent?: Kustomization;
  /** What Flux or Argo CD lays over it. */
  readonly overlay?: Readonly<Record<string, Field>> | undefined;
}

const NOTHING: Accumulated = { resources: [], config: undefined };

/** A single value of the overlay replaces the kustomization's. */
function setting({ root, overlay }: Kustomization, key: string): Field {
  const over = overlay?.[key];
  return over && textOf(over) !== '' ? over : get(root, key);
}

/** A list or a map of the overlay comes after the kustomization's. */
const layered = ({ root, overlay }: Kustomization, key: string): Field[] =>
  [get(root, key), overlay?.[key] ?? []].flat();

const entries = (kustomization: Kustomization, ...keys: string[]): Field[] =>
  keys.flatMap((key) => layered(kustomization, key).flatMap((list) => itemsAt(list)));

const namespaceOf = (kustomization: Kustomization | undefined): string =>
  kustomization ? textOf(setting(kustomization, 'namespace')) || namespaceOf(kustomization.parent) : '';

function joinConfigs(known: Config | undefined, added: Config | undefined): Config | undefined {
  return !added || (!known && added === DEFAULT_CONFIG) ? (known ?? added) : mergeConfigs(known, added);
}

/** The kustomization of a folder that another one lists. */
function enter(parent: Kustomization, entry: Field, asComponent: boolean): Kustomization {
  const { build } = parent;
  const written = textOf(entry);
  const folder = resolvePath(parent, entry, written);
  let depth = 0;
  for (let above: Kustomization | undefined = parent; above; above = above.parent) {
    if (++depth > LIMITS.kustomizeDepth) pastLimit(entry, LIMITS.kustomizeDepth, 'levels of bases');
    if (!isUnder(above.folder, folder)) continue;
    refuse(
      entry,
      `${code(written)} leads back to ${code(above.folder || '.')} or a folder around it, so kustomize stops at the circle. Move what they share into a folder beside them.`,
    );
  }
  build.countKustomization(entry);
  if (!hasKustomization({ build, folder }) && build.tree.pathsUnder(folder).length === 0) {
    refuseMissing(parent, entry, written, folder);
  }
  const root = loadKustomization({ build, folder }, entry);
  if (isComponent(root) !== asComponent) {
    const [is, list] = asComponent ? ['is not', 'resources'] : ['is', 'components'];
    refuse(entry, `${code(written)} ${is} a Component, so kustomize stops. List it under \`${list}\`.`);
  }
  return { build, folder, root, parent };
}

function readEntry(kustomization: Kustomization, entry: Field, mayBeInline: boolean): Accumulated {
  const { build } = kustomization;
  const read = (docs: readonly Doc[]): Accumulated => ({
    resources: docs.flatMap((doc) => build.attemptResources(() => resourcesOfDoc(doc)) ?? []),
    config: undefined,
  });
  if (mayBeInline && isInline(entry)) return read(docsIn(entry));
  const isFile = build.tree.file(resolvePath(kustomization, entry, textOf(entry)));
  return isFile ? read(docsOf(loadFile(kustomization, entry), entry)) : accumulate(enter(kustomization, entry, false));
}

/** Adds the resources of files and folders. */
function collect(
  kustomization: Kustomization,
  start: Accumulated,
  listed: readonly Field[],
  mayBeInline = false,
): Accumulated {
  const { build } = kustomization;
  const resources = [...start.resources];
  const known = new Map(resources.map((resource) => [resource.id.key, resource]));
  let { config } = start;
  for (const entry of listed) {
    const added = build.attemptResources(() => readEntry(kustomization, entry, mayBeInline));
    for (const resource of added?.resources ?? []) {
      const first = known.get(resource.id.key);
      if (first) build.attempt(() => refuseTwin(entry, first));
      else resources.push(resource);
      known.set(resource.id.key, first ?? resource);
    }
    build.attempt(() => {
      build.spend(1 + (added?.resources.length ?? 0), entry);
      config = joinConfigs(config, added?.config);
    });
  }
  return { resources, config };
}

function configure(kustomization: Kustomization, known: Config | undefined): Config {
  const { build } = kustomization;
  let own: Config | undefined;
  for (const entry of entries(kustomization, 'configurations')) {
    build.attempt(() => {
      const root = settingsIn(loadFile(kustomization, entry), entry);
      checkShape(root, CONFIG);
      build.spend(100, entry);
      own = mergeConfigs(own, readConfig(root));
    });
  }
  return build.attempt(() => joinConfigs(known, joinConfigs(DEFAULT_CONFIG, own))) ?? known ?? DEFAULT_CONFIG;
}

const pluginsOf = (kustomization: Kustomization, key: string): Resources =>
  collect(kustomization, NOTHING, entries(kustomization, key), true).resources;

function runGenerators(layer: Kustomization, start: Resources): Resources {
  let all = start;
  const step = (run: () => Resources): void => {
    all = layer.build.attemptResources(run) ?? all;
  };
  const [shared, globals] = [get(layer.root, 'generatorOptions'), get(layer.root, 'helmGlobals')];
  for (const kind of ['ConfigMap', 'Secret'] as const) {
    for (const entry of entries(layer, `${kind}Generator`)) step(() => generate(layer, all, { kind, entry, shared }));
  }
  for (const entry of entries(layer, 'helmCharts')) {
    step(() => inflate(layer, all, { entry, globals, namespace: namespaceOf(layer) }));
  }
  for (const plugin of pluginsOf(layer, 'generators')) step(() => runPlugin(layer, all, plugin, GENERATORS));
  return all;
}

function labelSpecs(entry: Field, config: Config): readonly FieldSpec[] {
  const own = mergeSpecs(readSpecs(get(entry, 'fields')), config.labels);
  if (isOn(entry, 'includeSelectors')) return mergeSpecs(own, config.commonLabels);
  return mergeSpecs(mergeSpecs(own, isOn(entry, 'includeTemplates') ? config.templateLabels : []), [OWN_LABELS]);
}

function runTransformers(layer: Kustomization, start: Resources, config: Config): Resources {
  const { build } = layer;
  let all = start;
  const step = (run: () => Resources): void => {
    all = build.attempt(run) ?? all;
  };
  step(() => applyMergePatches(layer, all, entries(layer, 'patchesStrategicMerge')));
  for (const entry of entries(layer, 'patches')) step(() => applyPatch(layer, all, entry));
  step(() => setNamespace(layer, all, setting(layer, 'namespace'), config.namespace));
  step(() => addAffix(layer, all, setting(layer, 'namePrefix'), config.namePrefix, 'prefixes'));
  step(() => addAffix(layer, all, setting(layer, 'nameSuffix'), config.nameSuffix, 'suffixes'));
  for (const entry of entries(layer, 'labels')) {
    step(() => addPairs(layer, all, get(entry, 'pairs'), labelSpecs(entry, config)));
  }
  for (const key of ['commonLabels', 'commonAnnotations'] as const) {
    for (const pairs of layered(layer, key)) step(() => addPairs(layer, all, pairs, config[key]));
  }
  for (const entry of entries(layer, 'patchesJson6902')) step(() => applyJson6902(layer, all, entry));
  for (const entry of entries(layer, 'replicas')) step(() => setReplicas(layer, all, entry, config.replicas));
  for (const entry of entries(layer, 'images', 'imageTags')) {
    step(() => changeEach(build, all, entry, imageChange(entry, config.images)));
  }
  for (const entry of entries(layer, 'replacements')) step(() => applyReplacement(layer, all, entry));
  for (const plugin of pluginsOf(layer, 'transformers')) step(() => runPlugin(layer, all, plugin, TRANSFORMERS));
  return all;
}

/** A component starts from what its parent has so far, and a base from nothing. */
export function accumulate(kustomization: Kustomization, start = NOTHING): Accumulated {
  const { build } = kustomization;
  const listed = collect(kustomization, start, entries(kustomization, 'resources', 'bases'));
  const config = configure(kustomization, listed.config);
  let state: Accumulated = { config, resources: runGenerators(kustomization, listed.resources) };
  for (const entry of entries(kustomization, 'components')) {
    state = build.attemptResources(() => accumulate(enter(kustomization, entry, true), state)) ?? state;
  }
  return { ...state, resources: runTransformers(kustomization, state.resources, state.config ?? config) };
}
