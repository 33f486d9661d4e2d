/** `replacements`: a value from one resource, copied into fields of others. */

import { LIMITS } from '../../base/limits.ts';
import { memoize } from '../../base/memo.ts';
import { code } from '../../base/words.ts';
import type { Field } from '../../source/field.ts';
import { renderFailed } from '../rules.ts';
import { decline, type Layer, loadFile, pastLimit, refuse } from './build.ts';
import { lookUp, stepsOf, updateAll } from './field-paths.ts';
import { readGvk } from './field-specs.ts';
import { updateInString } from './nested-text.ts';
import { settingsIn } from './read.ts';
import { changeEach, describe, hasId, type Id, isOfKind, type Resource, withRoot } from './resource.ts';
import { readSelector, type Selector, type Test } from './selectors.ts';
import { checkShape, get, isOn, itemsAt, REPLACEMENT, textOf } from './settings.ts';
import { spreadWrites, unshared } from './shared-labels.ts';
import {
  causedBy,
  computed,
  copyOf,
  isNull,
  type MapValue,
  overriding,
  scalar,
  textAt,
  type Value,
  valueAt,
} from './values.ts';

type Resources = readonly Resource[];

const LABEL = '`replacements`';

function partsOf(value: Value, options: Field): string[] {
  if (value.kind !== 'scalar') refuse(options, `\`delimiter\` cannot split a ${value.kind}, so kustomize stops.`);
  return value.text.split(textOf(options, 'delimiter'));
}

const holdsAnnotations = (root: Value, value: Value): boolean =>
  value === valueAt(root, 'metadata') || value === valueAt(root, 'metadata', 'annotations');

function sourceValue({ build }: Layer, resources: Resources, source: Field): Value | undefined {
  const [gvk, name, namespace] = [readGvk(source), textOf(source, 'name'), textOf(source, 'namespace')];
  const selects = (id: Id): boolean =>
    isOfKind(id, gvk) && (name === '' || name === id.name) && (namespace === '' || namespace === id.scope);
  const [found, second] = resources.filter((resource) => hasId(resource, selects));
  if (!found) {
    const message = 'This source matches no resource, so kustomize stops. Check its kind, name and namespace.';
    build.reportUnmatched(renderFailed.at(source, message));
    return undefined;
  }
  if (second) {
    refuse(
      source,
      `This source matches ${describe(found.id)} and ${describe(second.id)}, so kustomize stops. Narrow it.`,
    );
  }
  const path = get(source, 'fieldPath');
  const value = lookUp(found.root, path);
  if (!value || isNull(value) || (value.kind !== 'scalar' && value.size === 1)) {
    refuse(path, `${describe(found.id)} has no value at ${code(textOf(path))}, so kustomize stops. Correct the path.`);
  }
  if (found.history.previous.length > 0 && holdsAnnotations(found.root, value)) {
    const message = `kustomize would copy its own notes on the earlier names of ${describe(found.id)} with this, and Slipway does not. Copy each annotation by its key.`;
    decline(path, message);
  }
  const options = get(source, 'options');
  if (textOf(options, 'delimiter') === '') return value;
  const index = get(options, 'index');
  const part = partsOf(value, options)[index.int ?? 0];
  if (part === undefined)
    refuse(index, `${code(textAt(value))} has no such part, so kustomize stops. They count from 0.`);
  return scalar(part, value.kind === 'scalar' ? value.tag : 'none', value.origin);
}

/** A scalar takes only the new text, and keeps its type. */
function replaced(old: Value, value: Value, where: Field, options: Field | undefined): Value {
  const delimiter = options ? textOf(options, 'delimiter') : '';
  const isSplit = options && delimiter !== '';
  const origin = computed(LABEL, value.origin, causedBy(where), ...(isSplit ? [old.origin] : []));
  let text = textAt(value);
  if (isSplit) {
    const index = get(options, 'index').int ?? 0;
    const parts = partsOf(old, options).toSpliced(Math.max(0, index), index < 0 ? 0 : 1, text.trim());
    text = parts.join(delimiter);
    if (text.length > LIMITS.fileCharacters) pastLimit(where, LIMITS.fileCharacters, 'characters in a value');
  }
  const next =
    old.kind === 'scalar'
      ? { ...scalar(text, old.tag, origin, old.quoted), cell: old.cell }
      : { ...unshared(value), origin };
  const isNew = old.origin.span?.start === where.keySpan.start && old.size === 1 && textAt(old) === '';
  return isNew ? { ...next, keyOrigin: old.origin } : overriding({ ...next, keyOrigin: undefined }, old);
}

function copyInto(resource: Resource, value: Value, where: Field, options: Field): Resource {
  const create = isOn(options, 'create') ? value.kind : undefined;
  let hits = 0;
  const changing =
    (own: Field | undefined) =>
    (old: Value): Value => {
      if (++hits * value.size > LIMITS.kustomizeValues) pastLimit(where, LIMITS.kustomizeValues, 'values in one build');
      return replaced(old, value, where, own);
    };
  const root = updateAll(resource.root, {
    where,
    steps: stepsOf(where),
    create,
    change: changing(options),
    enter: (text, steps) =>
      updateInString(text, where, computed(LABEL, value.origin, causedBy(where), text.origin), (inner) =>
        updateAll(inner, { where, steps, create, change: changing(undefined), enter: (deeper) => deeper }),
      ),
  });
  if (hits === 0) {
    refuse(
      where,
      `${describe(resource.id)} has no field ${code(textOf(where))}, so kustomize stops. Correct the path, or set \`options.create\`.`,
    );
  }
  return withRoot(resource, spreadWrites(resource.root, root as MapValue));
}

/** Unlike a patch's target, these match any one of the IDs that a resource has had. */
function targeting(target: Field): Test<Resource> {
  if (!get(target, 'select').exists) refuse(target, 'This target has no `select`, so kustomize stops. Add one.');
  const select = readSelector(get(target, 'select'));
  const rejects = itemsAt(get(target, 'reject')).map((field) => readSelector(field));
  const names = ({ kind, name, namespace }: Selector, resource: Resource): boolean =>
    hasId(resource, (id) => kind(id) && name(id.name) && namespace(id.namespace));
  return (resource) =>
    names(select, resource) &&
    select.labels(resource) &&
    !rejects.some((one) => (one.hasId && names(one, resource)) || (one.hasLabels && one.labels(resource)));
}

const copier = memoize((target: Field, value: Value) => {
  const paths = get(target, 'fieldPaths');
  const fields = paths.items.length > 0 ? paths.items : [paths.get(0)];
  return memoize((resource: Resource) =>
    fields.reduce((one, path) => copyInto(one, value, path, get(target, 'options')), resource),
  );
});

function applyOne(layer: Layer, resources: Resources, entry: Field): Resources {
  const [source, literal, targets] = [get(entry, 'source'), get(entry, 'sourceValue'), get(entry, 'targets')];
  if (source.exists === literal.exists || targets.items.length === 0) {
    refuse(entry, 'A replacement needs `targets`, and either `source` or `sourceValue`, so kustomize stops.');
  }
  layer.build.spend(resources.length / 20, entry);
  const value = literal.exists
    ? scalar(textOf(literal), 'none', copyOf(literal))
    : sourceValue(layer, resources, source);
  if (!value) return resources;
  return itemsAt(targets).reduce((all, target) => {
    const copy = copier(target, value);
    const paths = Math.max(1, itemsAt(get(target, 'fieldPaths')).length);
    const change = (resource: Resource): Resource => {
      layer.build.spend(paths * (5 + resource.root.size / 20), target);
      return copy(resource);
    };
    return changeEach(layer.build, all, target, change, targeting(target));
  }, resources);
}

/** An entry of `replacements`: one replacement, or the path of a file with one or a list of them. */
export function applyReplacement(layer: Layer, resources: Resources, entry: Field): Resources {
  const path = get(entry, 'path');
  if (textOf(path) === '') return applyOne(layer, resources, entry);
  if (get(entry, 'source').exists || get(entry, 'targets').items.length > 0) {
    refuse(entry, 'A replacement has either a `path` or a `source` and `targets`, so kustomize stops. Keep one.');
  }
  const root = settingsIn(loadFile(layer, path), path);
  checkShape(root, root.isList ? [REPLACEMENT] : REPLACEMENT, true);
  return (root.isList ? itemsAt(root) : [root]).reduce(
    (all, one) => layer.build.attempt(() => applyOne(layer, all, one)) ?? all,
    resources,
  );
}
