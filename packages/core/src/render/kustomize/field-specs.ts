/** Field specs say which fields of which kinds a transformer changes. `configurations` add to the default ones. */
import { LIMITS } from '../../base/limits.ts';
import { memoize } from '../../base/memo.ts';
import { code } from '../../base/words.ts';
import type { Field } from '../../source/field.ts';
import type { Origin } from '../types.ts';
import { pastLimit, refuse } from './build.ts';
import { byKind } from './order.ts';
import { type Gvk, isOfKind } from './resource.ts';
import { FIELD_SPECS, get, isOn, type Shape, strings, textOf } from './settings.ts';
import { emptyMap, isNull, listOfValues, type MapValue, type Value, withEntry, withItems } from './values.ts';

export interface FieldSpec extends Gvk {
  readonly path: string;
  readonly create: boolean;
  /** Where it is written, unless it is a default. */
  readonly field?: Field;
}

/** The fields that hold the name of a resource of this kind. */
export interface Reference extends Gvk {
  readonly referrers: readonly FieldSpec[];
}

const LISTS = [
  'namePrefix',
  'nameSuffix',
  'namespace',
  'commonLabels',
  'labels',
  'templateLabels',
  'commonAnnotations',
  'images',
  'replicas',
] as const;

type Lists = Readonly<Record<(typeof LISTS)[number], readonly FieldSpec[]>>;

export interface Config extends Lists {
  readonly nameReference: readonly Reference[];
}

export const CONFIG: Shape = {
  ...Object.fromEntries([...LISTS, 'varReference'].map((key) => [key, FIELD_SPECS])),
  nameReference: [{ ...strings('group version kind'), fieldSpecs: FIELD_SPECS }],
};

const listsBy = (list: (key: keyof Lists) => readonly FieldSpec[]): Lists =>
  Object.fromEntries(LISTS.map((key) => [key, list(key)])) as Lists;

export const readGvk = (field: Field): Gvk => ({
  group: textOf(field, 'group'),
  version: textOf(field, 'version'),
  kind: textOf(field, 'kind'),
});

export const readSpecs = memoize((list: Field): readonly FieldSpec[] =>
  list.items.map((field) => ({ ...readGvk(field), path: textOf(field, 'path'), create: isOn(field, 'create'), field })),
);

export const readConfig = memoize(
  (root: Field): Config => ({
    ...listsBy((key) => readSpecs(get(root, key)).toSorted(byKind)),
    nameReference: get(root, 'nameReference')
      .items.map((item) => ({ ...readGvk(item), referrers: readSpecs(get(item, 'fieldSpecs')) }))
      .sort(byKind),
  }),
);

/** A spec is dropped where its path is there already for a kind that it covers, even if it covers more. */
export function mergeSpecs(known: readonly FieldSpec[], added: readonly FieldSpec[]): readonly FieldSpec[] {
  if (known === added || added.length === 0) return known;
  if (known.length + added.length > LIMITS.kustomizeListItems) {
    pastLimit(added[0]?.field ?? null, LIMITS.kustomizeListItems, 'field specs in one list');
  }
  const all = [...known];
  for (const spec of added) {
    const same = all.find((other) => other.path === spec.path && isOfKind(other, spec));
    if (!same) all.push(spec);
    else if (same.create !== spec.create) {
      refuse(
        spec.field ?? same.field ?? null,
        `${code(spec.path)} is configured both with and without \`create\`, so kustomize stops. Make them agree.`,
      );
    }
  }
  return all;
}

export function mergeConfigs(known: Config | undefined, added: Config): Config {
  if (known === added) return known;
  const references = new Map<string, Reference>();
  for (const reference of [...(known?.nameReference ?? []), ...added.nameReference]) {
    const key = `${reference.group} ${reference.version} ${reference.kind}`;
    const same = references.get(key);
    references.set(key, same ? { ...same, referrers: mergeSpecs(same.referrers, reference.referrers) } : reference);
  }
  return {
    ...listsBy((key) => mergeSpecs(known?.[key] ?? [], added[key]).toSorted(byKind)),
    nameReference: [...references.values()].sort(byKind),
  };
}

/** Splits a path at each delimiter that has no backslash before it. */
export function splitPath(path: string, delimiter: '/' | '.', where: Field | null): string[] {
  const steps = path.split(delimiter === '/' ? /(?<!\\)\// : /(?<!\\)\./);
  if (steps.length > LIMITS.nesting) pastLimit(where, LIMITS.nesting, 'levels of nesting');
  if (steps.length > 1 && steps[0] === '') steps.shift();
  return steps.map((step) => step.replaceAll(`\\${delimiter}`, delimiter));
}

const stepsOf = memoize((spec: FieldSpec): readonly string[] => splitPath(spec.path, '/', spec.field ?? null));

/**
 * Changes each value at a spec's path, which passes through every item of a list. Where the spec may create its field
 * and `creator` is given, missing maps are made on the way, and `change` is called with no value.
 */
export function updateAt(
  root: MapValue,
  spec: FieldSpec,
  creator: Origin | undefined,
  change: (value: Value | undefined) => Value | undefined,
): MapValue {
  const steps = stepsOf(spec);
  const origin = spec.create ? creator : undefined;

  function inMap(map: MapValue, at: number): MapValue {
    const step = steps[at] ?? '';
    const isList = step.endsWith('[]');
    const key = isList ? step.slice(0, -2) : step;
    if (/^(?:\d*|[-*]|\[.*\])$/.test(key)) {
      refuse(spec.field ?? null, `The path ${code(spec.path)} must name only fields, so kustomize stops.`);
    }
    let child = map.entries.get(key);
    const isLast = at === steps.length - 1;
    if (isList && child && isNull(child)) child = listOfValues([], child);
    else if (!isList && origin && (!child || isNull(child))) {
      return withEntry(map, key, isLast ? change(undefined) : inMap(emptyMap(origin), at + 1));
    }
    return child ? withEntry(map, key, isLast ? change(child) : within(child, at + 1)) : map;
  }

  function within(value: Value, at: number): Value {
    if (value.kind === 'map') return inMap(value, at);
    if (value.kind === 'list') return withItems(value, (item) => within(item, at));
    if (isNull(value)) return value;
    const message = `kustomize looks for ${code(spec.path)} through this value, and stops since it is no map or list.`;
    refuse(value.origin.span, message);
  }

  return inMap(root, 0);
}
