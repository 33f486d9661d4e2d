/** After all renaming, fields that name another resource follow it to its final name. */
import { addTo } from '../../base/collections.ts';
import { memoize } from '../../base/memo.ts';
import { code, listOf } from '../../base/words.ts';
import type { Field } from '../../source/field.ts';
import { type Build, refuse } from './build.ts';
import { settled } from './emit.ts';
import { type FieldSpec, type Reference, updateAt } from './field-specs.ts';
import { CLUSTER, changeEach, type Gvk, isOfKind, originalId, type Resource, withRoot } from './resource.ts';
import { setScalar } from './transformers.ts';
import {
  computed,
  isNull,
  itemsOf,
  type MapValue,
  textAt,
  type Value,
  valueAt,
  withEntry,
  withItems,
} from './values.ts';

interface Link {
  readonly spec: FieldSpec;
  readonly target: Gvk;
}

const linksOf = memoize((references: readonly Reference[]): readonly Link[] =>
  references.flatMap((target) => target.referrers.map((spec) => ({ spec, target }))),
);

/** Whether the shorter list ends the longer one. An empty one ends only another. */
function endAlike(a: readonly string[], b: readonly string[]): boolean {
  const length = Math.min(a.length, b.length);
  return length === 0 ? a.length === b.length : a.slice(-length).every((one, at) => one === b.at(at - length));
}

/** Of several namesakes, those that came through the same overlays as the referrer. */
function closest(candidates: readonly Resource[], { history: own }: Resource): readonly Resource[] {
  const narrow = (all: readonly Resource[], lenient: boolean): readonly Resource[] =>
    all.length < 2
      ? all
      : all.filter(({ history }) =>
          (['prefixes', 'suffixes'] as const).every(
            (side) => (lenient && history[side].length * own[side].length === 0) || endAlike(history[side], own[side]),
          ),
        );
  return narrow(narrow(candidates, true), false);
}

/** A reference stays in its namespace, but a RoleBinding reaches the service accounts that it names in others. */
function isVisible({ id, root }: Resource, other: Resource): boolean {
  if (id.scope === CLUSTER || other.id.scope === CLUSTER || id.scope === other.id.scope) return true;
  const names = (subject: Value): boolean =>
    textAt(subject, 'kind') === 'ServiceAccount' &&
    valueAt(subject, 'namespace') !== undefined &&
    textAt(subject, 'namespace') === other.id.namespace;
  return id.kind === 'RoleBinding' && itemsOf(valueAt(root, 'subjects')).some(names);
}

function checkSubjects({ id, root }: Resource): void {
  if (id.kind !== 'RoleBinding') return;
  for (const subject of itemsOf(valueAt(root, 'subjects'))) {
    const namespace = valueAt(subject, 'namespace');
    if (!namespace || textAt(subject, 'kind') !== 'ServiceAccount') continue;
    if (namespace.kind === 'scalar' && settled(namespace).isString) continue;
    refuse(
      namespace.origin.span,
      "This subject's `namespace` is not a string, so kustomize stops. Name one, or remove the key.",
    );
  }
}

function following(old: Value | undefined, referent: Resource, key: 'name' | 'namespace'): Value | undefined {
  const decided = valueAt(referent.root, 'metadata', key);
  if (!decided || referent.id[key] === '' || referent.id[key] === textAt(old)) return old;
  const label = `the ${key} of the ${referent.id.kind}`;
  return old ? followed(old, decided, label) : setScalar(old, textAt(decided), 'none', computed(label, decided.origin));
}

const followed = memoize(
  (old: Value, decided: Value, label: string): Value =>
    setScalar(old, textAt(decided), 'none', computed(label, old.origin, decided.origin)),
);

/** Holds a referrer with its new references. It keeps its identity while they do, and so is not printed again. */
const referrerWith = memoize((_resource: Resource, _references: readonly unknown[]): { result?: Resource } => ({}));

export function followNames(
  build: Build,
  resources: readonly Resource[],
  references: readonly Reference[],
  where: Field,
): readonly Resource[] {
  const byOldName = new Map<string, Resource[]>();
  for (const resource of resources) {
    for (const name of new Set(resource.history.previous.map((id) => id.name))) addTo(byOldName, name, resource);
  }

  function candidatesOf(
    referrer: Resource,
    { spec, target }: Link,
    name: Value,
    namespace?: string,
  ): readonly Resource[] {
    const was = (other: Resource, gvk: Gvk): boolean => other.history.previous.some((id) => isOfKind(id, gvk));
    const role = spec.path.endsWith('roleRef/name') ? valueAt(referrer.root, 'roleRef') : undefined;
    const isTyped = valueAt(role, 'apiGroup') && valueAt(role, 'kind');
    const roleKind = isTyped ? { group: textAt(role, 'apiGroup'), version: '', kind: textAt(role, 'kind') } : target;
    const namesakes = byOldName.get(textAt(name)) ?? [];
    build.spend(namesakes.length / 5, where);
    let found = namesakes.filter((other) => was(other, target) && was(other, roleKind) && isVisible(referrer, other));
    if (referrer.id.scope !== CLUSTER) {
      found = found.filter(({ id }) => [CLUSTER, referrer.id.scope].includes(id.scope) || id.kind === 'ServiceAccount');
    }
    if (namespace !== undefined && found.length > 0) {
      const beganThere = (other: Resource): boolean => originalId(other).scope === namespace;
      build.spend(resources.length / 20, where);
      const isOriginal = resources.some((other) => beganThere(other) && isVisible(referrer, other));
      found = found.filter(isOriginal ? beganThere : ({ id }) => id.scope === namespace);
    }
    return closest(found, referrer);
  }

  function inMap(referrer: Resource, link: Link, map: MapValue): Value {
    const [name, namespace] = [map.entries.get('name'), map.entries.get('namespace')];
    if (!name) refuse(map.origin.span, 'This refers to a resource and has no `name`, so kustomize stops. Add one.');
    const referent = only(candidatesOf(referrer, link, name, namespace && textAt(namespace)), name, true);
    if (!referent) return map;
    const renamed = withEntry(map, 'name', following(name, referent, 'name'));
    return withEntry(renamed, 'namespace', following(namespace, referent, 'namespace'));
  }

  function follow(referrer: Resource, link: Link, value: Value): Value {
    if (value.kind === 'list') return withItems(value, (item) => follow(referrer, link, item));
    if (value.kind === 'map') return inMap(referrer, link, value);
    const referent = isNull(value) ? undefined : only(candidatesOf(referrer, link, value), value, false);
    return (referent && following(value, referent, 'name')) ?? value;
  }

  const linksByKind = new Map<string, readonly Link[]>();
  return changeEach(build, resources, where, (resource) => {
    const first = originalId(resource);
    const kind = `${first.group} ${first.version} ${first.kind}`;
    const links = linksByKind.get(kind) ?? linksOf(references).filter(({ spec }) => isOfKind(first, spec));
    linksByKind.set(kind, links);
    build.spend(links.length / 5, where);
    checkSubjects(resource);
    let { root } = resource;
    const changes: unknown[] = [];
    for (const link of links) {
      root = updateAt(root, link.spec, undefined, (value) => {
        const next = value && follow(resource, link, value);
        if (next !== value) changes.push(value, next);
        return next;
      });
    }
    if (root === resource.root) return resource;
    const held = referrerWith(resource, changes);
    held.result ??= withRoot(resource, root);
    return held.result;
  });
}

/** Several candidates are as good as one where they would all give the same result. */
function only(candidates: readonly Resource[], name: Value, withNamespace: boolean): Resource | undefined {
  const results = new Set(candidates.map(({ id }) => (withNamespace ? `${id.namespace}/${id.name}` : id.name)));
  if (results.size < 2) return candidates[0];
  refuse(
    name.origin.span,
    `${code(textAt(name))} could mean ${listOf([...results].map(code), 'or')}, so kustomize stops. Give them different names in their bases.`,
  );
}
