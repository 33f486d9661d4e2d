/** `patches`, `patchesStrategicMerge` and `patchesJson6902`: reading them, and finding what they apply to. */

import { memoize } from '../../base/memo.ts';
import { code } from '../../base/words.ts';
import type { Field } from '../../source/field.ts';
import type { Doc } from '../../source/file.ts';
import { renderFailed } from '../rules.ts';
import { type Build, type Layer, loadFile, refuse } from './build.ts';
import { applyJsonPatch, type IndexWatcher } from './json-patch.ts';
import { mergeSchemaOf } from './kinds.ts';
import { type MergeWatcher, merge } from './merge.ts';
import { droppedItems, IndexedItems, matchesNothing } from './patch-traps.ts';
import { AS_PATCH, checkSyntax, docsIn, docsOf, readValue, rootOf } from './read.ts';
import {
  changeEach,
  describe,
  hasId,
  idOf,
  NO_HISTORY,
  type Resource,
  remembering,
  rootsIn,
  withMetadata,
  withoutTwins,
  withRoot,
  withStrings,
} from './resource.ts';
import { type Test, targetOf } from './selectors.ts';
import { get, isOn, itemsAt, textOf } from './settings.ts';
import { spreadWrites } from './shared-labels.ts';
import {
  causedBy,
  emptyMap,
  isNull,
  type ListValue,
  type MapValue,
  scalar,
  textAt,
  unlessNull,
  valueAt,
  withEntry,
} from './values.ts';

type Resources = readonly Resource[];

const mergePatchesOf = memoize((doc: Doc): readonly MapValue[] => {
  checkSyntax(doc, 'declined');
  return rootsIn(readValue(rootOf(doc), AS_PATCH));
});

/** kustomize keeps a resource's history in its annotations, so a patch that discards those discards it too. */
function discardsHistory(patch: MapValue): boolean {
  const metadata = valueAt(patch, 'metadata');
  const annotations = valueAt(metadata, 'annotations');
  return (
    isNull(annotations) || [metadata, annotations].some((map) => /^(?:replace|delete)$/.test(textAt(map, '$patch')))
  );
}

function mergeInto(resource: Resource, patch: MapValue, entry: Field, watcher: MergeWatcher): Resource | undefined {
  const { root } = resource;
  const options = get(entry, 'options');
  const [renames, changesKind] = [isOn(options, 'allowNameChange'), isOn(options, 'allowKindChange')];
  const history = renames || changesKind ? remembering(resource) : resource.history;
  // At the top of a patch, `$patch: replace` does nothing at all.
  if (textAt(patch, '$patch') === 'replace') return withRoot(resource, root, history);
  let changes = withMetadata(withEntry(patch, 'apiVersion', undefined), 'namespace', undefined);
  if (!changesKind) changes = withEntry(changes, 'kind', undefined);
  if (!renames) changes = withMetadata(changes, 'name', undefined);
  // A kind with no schema borrows that of the kind which the patch names.
  const apiVersion = textAt(root, 'apiVersion');
  const schema = mergeSchemaOf(apiVersion, resource.id.kind) ?? mergeSchemaOf(apiVersion, textAt(patch, 'kind'));
  let merged = merge(root, changes, schema, watcher);
  if (merged?.kind !== 'map') return undefined;
  if (apiVersion === '' && (get(entry, 'target').exists || !entry.isMap)) {
    merged = withEntry(merged, 'apiVersion', scalar('', 'null', causedBy(entry)));
  }
  if (!renames) merged = withMetadata(merged, 'name', valueAt(root, 'metadata', 'name'));
  merged = withMetadata(
    merged,
    'namespace',
    resource.id.namespace ? valueAt(root, 'metadata', 'namespace') : undefined,
  );
  return withRoot(resource, spreadWrites(root, merged), discardsHistory(patch) ? NO_HISTORY : history);
}

interface Merged {
  readonly result: Resource | undefined;
  readonly steps: number;
  readonly lists: readonly (readonly [old: ListValue, list: ListValue])[];
}

/** What a patch has made of each resource, so that an edit elsewhere does not run it again. */
const mergedBy = memoize((_patch: MapValue, _entry: Field) => new WeakMap<Resource, Merged>());

function mergeOnce(build: Build, resource: Resource, patch: MapValue, entry: Field): Merged {
  const cache = mergedBy(patch, entry);
  const known = cache.get(resource);
  if (known) {
    build.spend(known.steps, entry);
    return known;
  }
  let steps = 0;
  const lists: [ListValue, ListValue][] = [];
  const result = mergeInto(resource, patch, entry, {
    spend: (own) => {
      const cost = own + patch.size / 20;
      steps += cost;
      build.spend(cost, entry);
    },
    replaced: (old, list) => lists.push([old, list]),
  });
  const merged = { result, steps, lists };
  cache.set(resource, merged);
  return merged;
}

function applyMergePatch(
  { build }: Layer,
  resources: Resources,
  patch: MapValue,
  entry: Field,
  selects: Test<Resource>,
): Resources {
  const isOnlyTarget = resources.filter(selects).length === 1;
  const change = (resource: Resource): Resource | undefined => {
    const { result, lists } = mergeOnce(build, resource, patch, entry);
    for (const [old, list] of lists) {
      const finding = droppedItems({ resource, old, list, entry, isOnlyTarget });
      if (finding) build.report(finding);
    }
    return result;
  };
  const patched = changeEach(build, resources, entry, change, selects);
  return get(entry, 'options').exists ? withoutTwins(build, patched, () => entry) : patched;
}

/** With a `target`, and in `patchesStrategicMerge`, a null label or annotation becomes a string and removes nothing. */
const withStringMetadata = memoize(
  (patch: MapValue): MapValue => withStrings(withStrings(patch, 'labels'), 'annotations'),
);

/** A merge patch with no `target` names its resource, by any name that it has had. */
function applyByName(layer: Layer, resources: Resources, patch: MapValue, entry: Field): Resources {
  const id = idOf(patch);
  const [target, second] = resources.filter((resource) => hasId(resource, ({ key }) => key === id.key));
  if (target && !second) return applyMergePatch(layer, resources, patch, entry, (resource) => resource === target);
  layer.build.spend(resources.length, entry);
  const at = (...path: string[]): Field | null => patch.origin.field?.get(...path) ?? null;
  if (second) {
    refuse(
      at('metadata', 'name'),
      `Several resources were once ${describe(id)}, so kustomize stops. Use a present name.`,
    );
  }
  const near = resources.find((resource) => hasId(resource, ({ kind, name }) => kind === id.kind && name === id.name));
  let [where, advice] = [at('metadata', 'name'), 'Correct its kind and name, or list the resource.'];
  if (near && (near.id.group !== id.group || near.id.version !== id.version)) {
    [where, advice] = [at('apiVersion'), `The resource has the API version ${code(textAt(near.root, 'apiVersion'))}.`];
  } else if (near) {
    [where, advice] = [at('metadata', 'namespace'), `The resource is in the namespace ${code(near.id.scope)}.`];
  }
  layer.build.reportUnmatched(
    renderFailed.at(where, `This patch for ${describe(id)} matches no resource, so kustomize stops. ${advice}`),
  );
  return resources;
}

function selection({ build }: Layer, resources: Resources, entry: Field): Test<Resource> {
  const selects = targetOf(get(entry, 'target'));
  const finding = !resources.some(selects) && matchesNothing(entry, resources);
  if (finding) build.reportUnmatched(finding);
  return selects;
}

const operationsOf = memoize((doc: Doc, text: string): readonly Field[] => {
  checkSyntax(doc, 'allowed');
  const root = rootOf(doc);
  if (!root.isList || !root.items.every((item) => item.isMap)) {
    refuse(root, 'A JSON patch is a list of operations, each with `op` and `path`, so kustomize stops at this one.');
  }
  try {
    if (text.startsWith('[')) JSON.parse(text);
  } catch {
    refuse(root, 'A patch that starts with `[` must be strict JSON, so kustomize stops. Quote its keys and strings.');
  }
  return itemsAt(root);
});

/** Applies a JSON patch to a resource, and lists the items that it reaches by index. */
const operator = memoize((_entry: Field, operations: readonly Field[], remembers: boolean) =>
  memoize((resource: Resource) => {
    const history = remembers ? remembering(resource) : resource.history;
    const hits: Parameters<IndexWatcher>[] = [];
    let { root } = resource;
    // kustomize's own notes are annotations, so a patch may add to those without making the map first.
    if ((history !== NO_HISTORY || remembers) && !unlessNull(valueAt(root, 'metadata', 'annotations'))) {
      root = withMetadata(root, 'annotations', emptyMap(root.origin));
    }
    root = applyJsonPatch(root, operations, describe(resource.id), (...hit) => hits.push(hit));
    return { result: withRoot(resource, withStrings(root, 'annotations'), history), hits };
  }),
);

function applyOperations(
  layer: Layer,
  resources: Resources,
  operations: readonly Field[],
  entry: Field,
  remembers: boolean,
): Resources {
  const { build } = layer;
  if (!get(entry, 'target').exists) refuse(entry, 'A JSON patch needs a `target`, so kustomize stops. Add one.');
  const selects = selection(layer, resources, entry);
  const indexed = new IndexedItems(operations);
  const operate = operator(entry, operations, remembers);
  const change = (resource: Resource): Resource => {
    build.spend(operations.length * (1 + resource.root.size / 200), entry);
    const { result, hits } = operate(resource);
    for (const hit of hits) indexed.add(resource, ...hit);
    return result;
  };
  const patched = changeEach(build, resources, entry, change, selects);
  for (const finding of indexed.findings()) build.report(finding);
  return patched;
}

/** The text and the documents of a patch, which is in a file or inline. */
function readPatch(layer: Layer, entry: Field, inline: Field, trimmed: boolean): { text: string; docs: Doc[] } {
  const path = get(entry, 'path');
  const written = trimmed ? textOf(inline).trim() : textOf(inline);
  if ((written === '') === (textOf(path) === '')) {
    refuse(entry, `A patch needs either \`path\` or ${code(inline.name)}, so kustomize stops. Give it one of them.`);
  }
  const file = written === '' ? loadFile(layer, path) : undefined;
  const docs = file ? docsOf(file, path) : docsIn(inline, trimmed);
  return { text: file?.text ?? written, docs: docs.filter((doc) => doc.fatal || rootOf(doc).exists) };
}

/** An entry of `patches`, whose content shows which kind of patch it is. */
export function applyPatch(layer: Layer, resources: Resources, entry: Field): Resources {
  const { text, docs } = readPatch(layer, entry, get(entry, 'patch'), true);
  const [first] = docs;
  if (first && rootOf(first).items.length > 0) {
    return applyOperations(layer, resources, operationsOf(first, text), entry, true);
  }
  const patches = docs.flatMap((doc) => layer.build.attempt(() => mergePatchesOf(doc)) ?? []);
  const [patch, second] = patches;
  if (!patch) return resources;
  if (!get(entry, 'target').exists) {
    return patches.reduce(
      (all, one) => layer.build.attempt(() => applyByName(layer, all, one, entry)) ?? all,
      resources,
    );
  }
  if (second) refuse(entry, 'A patch with a `target` may hold only one document, so kustomize stops. Split it.');
  return applyMergePatch(layer, resources, withStringMetadata(patch), entry, selection(layer, resources, entry));
}

export function applyJson6902(layer: Layer, resources: Resources, entry: Field, inlineKey = 'patch'): Resources {
  if (textOf(get(entry, 'target'), 'name') === '') {
    refuse(entry, 'This patch needs a `target` with a `name`, so kustomize stops. Add one, or move it to `patches`.');
  }
  const { text, docs } = readPatch(layer, entry, get(entry, inlineKey), false);
  const operations = docs[0] ? operationsOf(docs[0], text) : [];
  if (operations.length === 0) refuse(entry, 'This patch is empty, so kustomize stops. Remove it.');
  return applyOperations(layer, resources, operations, entry, false);
}

/** Whether a string of a kustomization is YAML rather than the path of a file. */
export const isInline = (field: Field): boolean => /\n|:\s|^\s*\{|^\s*$/.test(textOf(field));

/** `patchesStrategicMerge`: each entry is a patch, or the path of one. */
export function applyMergePatches(layer: Layer, resources: Resources, entries: readonly Field[]): Resources {
  const { build } = layer;
  let all = resources;
  let emptyEntries = 0;
  for (const entry of entries) {
    const docs = build.attempt(() => (isInline(entry) ? docsIn(entry) : docsOf(loadFile(layer, entry), entry)));
    const byDoc = docs?.map((doc) => build.attempt(() => mergePatchesOf(doc)));
    if (byDoc?.every((patches) => patches?.length === 0)) emptyEntries++;
    for (const patch of byDoc?.flatMap((patches) => patches ?? []) ?? []) {
      all = build.attempt(() => applyByName(layer, all, withStringMetadata(patch), entry)) ?? all;
    }
  }
  if (entries[0] && emptyEntries === entries.length) {
    refuse(entries[0], 'These patches are all empty, so kustomize stops. Remove them.');
  }
  return all;
}
