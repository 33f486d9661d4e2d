/** A resource, with the names that it had in earlier layers. Patches and references may use any of them. */

import { LIMITS } from '../../base/limits.ts';
import { memoize } from '../../base/memo.ts';
import { code } from '../../base/words.ts';
import type { Field } from '../../source/field.ts';
import type { Doc } from '../../source/file.ts';
import { type Build, decline, pastLimit, refuse, type Where } from './build.ts';
import { isClusterScoped } from './kinds.ts';
import { AS_RESOURCE, checkSyntax, readValue, rootOf } from './read.ts';
import { unshared } from './shared-labels.ts';
import {
  emptyMap,
  entriesOf,
  isNull,
  type MapValue,
  scalar,
  textAt,
  type Value,
  valueAt,
  withEntry,
  withValues,
} from './values.ts';

export interface Gvk {
  readonly group: string;
  readonly version: string;
  readonly kind: string;
}

export interface Id extends Gvk {
  readonly name: string;
  readonly namespace: string;
  /** The namespace that it is compared by: `default` where it names none, or `CLUSTER`. */
  readonly scope: string;
  /** Equal for resources that kustomize takes for the same. */
  readonly key: string;
}

export interface History {
  /** Oldest first. */
  readonly previous: readonly Id[];
  readonly prefixes: readonly string[];
  readonly suffixes: readonly string[];
  /** The last prefix or suffix that renamed it. */
  readonly renamedBy?: Field;
  /** The generator that asks for a hash in its name. */
  readonly hashedBy?: Field | undefined;
  readonly fromChart?: true;
}

export interface Resource {
  readonly root: MapValue;
  readonly id: Id;
  readonly source: string;
  readonly history: History;
}

export const CLUSTER = '_non_namespaceable_';
export const NO_HISTORY: History = { previous: [], prefixes: [], suffixes: [] };

export function idOf(root: Value): Id {
  const apiVersion = textAt(root, 'apiVersion');
  const slash = apiVersion.indexOf('/');
  const [group, version] = [apiVersion.slice(0, Math.max(0, slash)), apiVersion.slice(slash + 1)];
  const kind = textAt(root, 'kind');
  const [name, namespace] = [textAt(root, 'metadata', 'name'), textAt(root, 'metadata', 'namespace')];
  const scope = isClusterScoped(apiVersion, kind) ? CLUSTER : namespace || 'default';
  return { group, version, kind, name, namespace, scope, key: `${group}/${version}\n${kind}\n${scope}\n${name}` };
}

export const newResource = (root: MapValue, source: string, history = NO_HISTORY): Resource => ({
  root,
  id: idOf(root),
  source,
  history,
});

export function withRoot(resource: Resource, changed: MapValue, history = resource.history): Resource {
  if (changed === resource.root && history === resource.history) return resource;
  // kustomize keeps the history in the annotations, and writes them all anew for it.
  const annotations = history !== resource.history && valueAt(changed, 'metadata', 'annotations');
  const root = annotations ? withMetadata(changed, 'annotations', unshared(annotations)) : changed;
  const id = idOf(root);
  const { group, version } = id;
  if (group === resource.id.group && version === resource.id.version) {
    return { root, id, source: resource.source, history };
  }
  // Earlier names follow a change of the API version.
  const previous = history.previous.map((old) => ({
    ...old,
    group,
    version,
    key: `${group}/${version}${old.key.slice(old.key.indexOf('\n'))}`,
  }));
  return { root, id, source: resource.source, history: { ...history, previous } };
}

/** A resource's history, with its present name added. */
export const remembering = ({ id, history }: Resource): History => ({
  ...history,
  previous: [...history.previous, { ...id, namespace: id.scope }],
});

export const originalId = ({ id, history }: Resource): Id => history.previous[0] ?? id;

export const hasId = ({ id, history }: Resource, matches: (id: Id) => boolean): boolean =>
  matches(id) || history.previous.some(matches);

/** An empty part of `wanted` matches anything. */
export const isOfKind = (gvk: Gvk, wanted: Gvk): boolean =>
  (wanted.kind === '' || wanted.kind === gvk.kind) &&
  (wanted.group === '' || wanted.group === gvk.group) &&
  (wanted.version === '' || wanted.version === gvk.version);

export const isStrimzi = ({ group }: Gvk): boolean => group.endsWith('.strimzi.io');

export const describe = ({ kind, name }: Id): string => `${kind.slice(0, 80)} ${code(name)}`;

export function withMetadata(root: MapValue, key: string, value: Value | undefined): MapValue {
  const metadata = valueAt(root, 'metadata');
  if (metadata?.kind === 'map') return withEntry(root, 'metadata', withEntry(metadata, key, value));
  return value ? withEntry(root, 'metadata', withEntry(emptyMap(root.origin), key, value)) : root;
}

/** Labels or annotations, as kustomize writes them back: all strings, and gone where there are none. */
export function withStrings(root: MapValue, key: 'labels' | 'annotations'): MapValue {
  const map = valueAt(root, 'metadata', key);
  if (map?.kind !== 'map' || map.entries.size === 0) return withMetadata(root, key, undefined);
  const strings = withValues(map, (value) =>
    value.kind === 'scalar' && value.tag === 'string'
      ? value
      : { ...scalar(value.kind === 'scalar' ? value.text : '', 'string', value.origin), typedKey: value.typedKey },
  );
  return withMetadata(root, key, strings);
}

export function checkIdentity(root: Value): asserts root is MapValue {
  const kind = textAt(root, 'kind');
  if (kind !== '' && (kind.endsWith('List') || textAt(root, 'metadata', 'name') !== '')) return;
  const lacking = kind === '' ? '`kind`' : '`metadata.name`';
  refuse(root.origin.span, `This has no ${lacking}, so kustomize stops. Give it one, or take it out.`);
}

/** The resources of a document: none if it is empty, and the items of a List. */
export function rootsIn(root: Value): MapValue[] {
  if (isNull(root) || (root.kind !== 'scalar' && root.size === 1)) return [];
  checkIdentity(root);
  const items = valueAt(root, 'items');
  if (!items || !textAt(root, 'kind').endsWith('List')) return [root];
  if (items.kind === 'list') return items.items.flatMap(rootsIn);
  return isNull(items) ? [] : refuse(items.origin.span, '`items` is not a list, so kustomize stops. Make it one.');
}

const BUILD_NOTE =
  /^internal\.config\.kubernetes\.io\/(?:previous|prefixes|suffixes|refBy|generatorBehavior|needsHash)/;

export const resourcesOfDoc = memoize((doc: Doc): readonly Resource[] => {
  checkSyntax(doc, 'refused');
  return rootsIn(readValue(rootOf(doc), AS_RESOURCE)).map((root) => {
    for (const [key, { origin }] of entriesOf(valueAt(root, 'metadata', 'annotations'))) {
      if (!BUILD_NOTE.test(key)) continue;
      decline(
        origin.span,
        `Slipway does not follow kustomize's own note ${code(key)}, so this is left out. Remove it.`,
      );
    }
    return newResource(root, doc.file);
  });
});

/** Changes each selected resource, or drops it. One that cannot be changed stays as it was. */
export function changeEach(
  build: Build,
  resources: readonly Resource[],
  where: Field,
  change: (resource: Resource) => Resource | undefined,
  selects?: (resource: Resource) => boolean,
): readonly Resource[] {
  const results: Resource[] = [];
  build.spend(resources.length / 20, where);
  for (const resource of resources) {
    if (selects && !selects(resource)) {
      results.push(resource);
      continue;
    }
    const outcome = build.attempt(() => {
      build.spend(1, where);
      const changed = change(resource);
      if (!changed || changed === resource) return changed ?? null;
      const { size, height } = changed.root;
      if (size > LIMITS.kustomizeValues) pastLimit(where, LIMITS.kustomizeValues, 'values in one build');
      if (height > LIMITS.nesting) pastLimit(where, LIMITS.nesting, 'levels of nesting');
      build.spend(5 + size / 20 + changed.history.previous.length / 20, where);
      return changed;
    });
    if (outcome !== null) results.push(outcome ?? resource);
  }
  return results;
}

/** Keeps the first of resources with one ID, which kustomize refuses. */
export function withoutTwins(
  build: Build,
  resources: readonly Resource[],
  where: (twin: Resource) => Where,
): Resource[] {
  const seen = new Map<string, Resource>();
  for (const resource of resources) {
    const first = seen.get(resource.id.key);
    if (first) build.attempt(() => refuseTwin(where(resource), first));
    else seen.set(resource.id.key, resource);
  }
  return [...seen.values()];
}

export function refuseTwin(where: Where, first: Resource): never {
  refuse(
    where,
    `This makes a second ${describe(first.id)} beside the one from ${code(first.source)}, so kustomize stops. Rename one, or list it once and patch it.`,
  );
}
