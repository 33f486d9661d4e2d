/**
 * The transformers that change each resource by itself. Each is memoized on its setting and then on the resource, so
 * an edit costs only the resources that it reaches.
 */

import { memoize } from '../../base/memo.ts';
import { code, listOf } from '../../base/words.ts';
import type { Field } from '../../source/field.ts';
import { renderFailed } from '../rules.ts';
import type { Origin } from '../types.ts';
import { type Layer, refuse } from './build.ts';
import { type FieldSpec, updateAt } from './field-specs.ts';
import {
  CLUSTER,
  changeEach,
  hasId,
  isOfKind,
  originalId,
  type Resource,
  remembering,
  withoutTwins,
  withRoot,
} from './resource.ts';
import { isTypedKey, type Tag } from './scalars.ts';
import { get, textOf } from './settings.ts';
import { spreadWrites } from './shared-labels.ts';
import {
  causedBy,
  computed,
  copyOf,
  emptyMap,
  isNull,
  type MapValue,
  mapOf,
  overriding,
  overwriting,
  scalar,
  textAt,
  type Value,
  withEntry,
  withItems,
} from './values.ts';

export type Change = (resource: Resource) => Resource;
type Resources = readonly Resource[];
type Side = 'prefixes' | 'suffixes';
type Specs = readonly FieldSpec[];

/** A scalar in the place of another, whose quotes it keeps. */
export function setScalar(old: Value | undefined, text: string, tag: Tag, origin: Origin): Value {
  if (old && old.kind !== 'scalar') {
    refuse(old.origin.span, `kustomize would set this to ${code(text)}, and stops since it is a ${old.kind}.`);
  }
  return overriding(scalar(text, tag, origin, old?.quoted), old);
}

const specsFor = ({ id }: Resource, specs: Specs): Specs => specs.filter((spec) => isOfKind(id, spec));

const ANY = { group: '', version: '', kind: '' };
export const OWN_LABELS: FieldSpec = { ...ANY, path: 'metadata/labels', create: true };
const OWN_NAMESPACE: FieldSpec = { ...ANY, path: 'metadata/namespace', create: true };
const SUBJECTS: FieldSpec = { ...ANY, path: 'subjects', create: false };

/** `subjects` says which subjects of a role binding move too: `defaultOnly`, `allServiceAccounts` or `none`. */
const namespaceChange = memoize((field: Field, specs: Specs, subjects: string, unsetOnly: boolean): Change => {
  const [origin, creator] = [copyOf(field), causedBy(field)];
  const set = (old: Value | undefined): Value | undefined =>
    unsetOnly && textAt(old) !== '' ? old : setScalar(old, textOf(field), 'string', origin);
  const moves = (subject: Value): boolean =>
    subjects === 'allServiceAccounts'
      ? textAt(subject, 'kind') === 'ServiceAccount'
      : subjects !== 'none' && textAt(subject, 'name') === 'default';
  const move = (subject: Value): Value =>
    subject.kind === 'map' && moves(subject)
      ? withEntry(subject, 'namespace', set(subject.entries.get('namespace')))
      : subject;

  return memoize((resource: Resource): Resource => {
    // A chart is given the namespace as its release's, and places its resources itself.
    if (resource.history.fromChart) return resource;
    const { kind, group, version, scope } = resource.id;
    const isBinding = kind === 'RoleBinding' || kind === 'ClusterRoleBinding';
    let root = scope === CLUSTER ? resource.root : updateAt(resource.root, OWN_NAMESPACE, creator, set);
    if (isBinding) {
      root = updateAt(root, SUBJECTS, undefined, (list) => (list?.kind === 'list' ? withItems(list, move) : list));
    }
    for (const spec of specsFor(resource, specs)) {
      const isSkipped =
        spec.path === OWN_NAMESPACE.path ||
        (spec.path === 'metadata/name' && (group !== '' || version !== 'v1')) ||
        (spec.path === 'subjects/namespace' && isBinding && spec.kind !== '');
      if (!isSkipped) root = updateAt(root, spec, creator, set);
    }
    return withRoot(resource, root, remembering(resource));
  });
});

export function setNamespace(
  { build }: Layer,
  resources: Resources,
  field: Field,
  specs: Specs,
  subjects = '',
  unsetOnly = false,
): Resources {
  if (textOf(field) === '') return resources;
  const moved = changeEach(build, resources, field, namespaceChange(field, specs, subjects, unsetOnly));
  return withoutTwins(build, moved, () => field);
}

const affixChange = memoize((field: Field, specs: Specs, side: Side): Change => {
  const affix = textOf(field);
  const origin = copyOf(field);
  const affixed = (old: Value | undefined): Value => {
    const text = side === 'prefixes' ? affix + textAt(old) : textAt(old) + affix;
    return setScalar(old, text, 'none', old ? computed(code(field.name), old.origin, origin) : origin);
  };
  // A name keeps its identity when the rest of its resource changes, so that what refers to it is reused.
  const remembered = memoize((old: Value) => affixed(old));
  const add = (old: Value | undefined): Value => (old ? remembered(old) : affixed(old));
  return memoize((resource: Resource): Resource => {
    const first = originalId(resource);
    const isApiService = first.kind === 'APIService' && first.group === 'apiregistration.k8s.io';
    if (isApiService || first.kind === 'CustomResourceDefinition' || first.kind === 'Namespace') return resource;
    return specs.reduce((current, spec) => {
      if (!isOfKind(first, spec)) return current;
      const root = isOfKind(current.id, spec) ? updateAt(current.root, spec, causedBy(field), add) : current.root;
      if (spec.path !== 'metadata/name') return withRoot(current, root);
      const history = remembering(current);
      return withRoot(current, root, { ...history, [side]: [...history[side], affix], renamedBy: field });
    }, resource);
  });
});

export const addAffix = ({ build }: Layer, resources: Resources, field: Field, specs: Specs, side: Side): Resources =>
  textOf(field) === '' ? resources : changeEach(build, resources, field, affixChange(field, specs, side));

/** Adds the entries of a map of strings to `map`. With `shared`, a new entry is one value wherever it is added. */
export function withPairs(map: MapValue, pairs: readonly Field[], shared?: readonly object[]): MapValue {
  if (pairs.length === 0) return map;
  const entries = new Map(map.entries);
  for (const [at, pair] of pairs.entries()) {
    const old = entries.get(pair.name);
    const value = scalar(textOf(pair), 'string', copyOf(pair), old?.kind === 'scalar' && old.quoted);
    entries.set(
      pair.name,
      old ? overwriting(value, old) : { ...value, typedKey: isTypedKey(pair.name), cell: shared?.[at] },
    );
  }
  return mapOf(entries, map);
}

/** Labels or annotations. */
const pairsChange = memoize((field: Field, specs: Specs): Change => {
  const pairs = field.fields;
  const creator = causedBy(field);
  const add = (shared: readonly object[] | undefined, old: Value = emptyMap(creator)): Value => {
    if (old.kind === 'map') return withPairs(old, pairs, shared);
    if (isNull(old)) return old;
    refuse(old.origin.span, `kustomize would add ${code(field.name)} here, and stops since this is not a map.`);
  };
  return memoize((resource: Resource): Resource => {
    const own = specsFor(resource, specs);
    const shared = own.length > 1 ? pairs.map(() => ({})) : undefined;
    const root = own.reduce((all, spec) => updateAt(all, spec, creator, (old) => add(shared, old)), resource.root);
    return withRoot(resource, spreadWrites(resource.root, root));
  });
});

export function addPairs({ build }: Layer, resources: Resources, field: Field, specs: Specs): Resources {
  const count = field.fields.length;
  build.spend((count * resources.length) / 5, field);
  return count === 0 ? resources : changeEach(build, resources, field, pairsChange(field, specs));
}

export function setReplicas({ build }: Layer, resources: Resources, entry: Field, specs: Specs): Resources {
  const name = textOf(entry, 'name');
  const count = get(entry, 'count');
  const set = (old: Value | undefined): Value => setScalar(old, String(count.int ?? 0), 'int', copyOf(count));
  const matching = (resource: Resource): Specs =>
    specs.filter((spec) => hasId(resource, (id) => id.name === name && isOfKind(id, spec)));
  if (!resources.some((resource) => matching(resource).length > 0)) {
    const kinds = listOf([...new Set(specs.map(({ kind }) => kind || 'resource'))], 'or') || 'resource';
    const message = `No ${kinds} is named ${code(name)}, so kustomize stops. To scale another kind, such as a KafkaNodePool, patch its \`spec.replicas\`.`;
    build.reportUnmatched(renderFailed.at(get(entry, 'name'), message));
  }
  return changeEach(build, resources, entry, (resource) => {
    const own = specsFor(resource, matching(resource));
    return withRoot(
      resource,
      own.reduce((root, spec) => updateAt(root, spec, causedBy(count), set), resource.root),
    );
  });
}
