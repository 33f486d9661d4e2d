/** Resources while they are built: immutable trees whose every value knows where it came from. */
import type { Field } from '../../source/field.ts';
import type { Origin } from '../types.ts';
import type { Tag } from './scalars.ts';

export type Value = ScalarValue | MapValue | ListValue;

interface Traced {
  readonly origin: Origin;
  /** Where its key came from, if that does not follow from `origin`. */
  readonly keyOrigin?: Origin | undefined;
  /** Its key is a number or a boolean without quotes, which kustomize cannot print. */
  readonly typedKey?: boolean | undefined;
  /** How many values it holds and how deep they go, with shared parts counted each time. */
  readonly size: number;
  readonly height: number;
}

/** kustomize changes a scalar's text, tag and quotes separately, and settles its type only when it prints. */
export interface ScalarValue extends Traced {
  readonly kind: 'scalar';
  readonly text: string;
  readonly tag: Tag;
  readonly quoted: boolean;
  /** Equal for the places that share one value: see `shared-labels.ts`. */
  readonly cell?: object | undefined;
}

export interface MapValue extends Traced {
  readonly kind: 'map';
  readonly entries: ReadonlyMap<string, Value>;
}

export interface ListValue extends Traced {
  readonly kind: 'list';
  readonly items: readonly Value[];
}

const CHARACTERS_PER_VALUE = 50;
const MAX_INPUTS = 20;

export function scalar(text: string, tag: Tag, origin: Origin, quoted = false): ScalarValue {
  const size = 1 + Math.floor(text.length / CHARACTERS_PER_VALUE);
  return { kind: 'scalar', text, tag, quoted, origin, size, height: 0 };
}

type Origins = Pick<Traced, 'origin' | 'keyOrigin' | 'typedKey'>;

export function mapOf(entries: ReadonlyMap<string, Value>, { origin, keyOrigin, typedKey }: Origins): MapValue {
  let [size, height] = [1, 1];
  for (const value of entries.values()) {
    size += value.size;
    height = Math.max(height, value.height + 1);
  }
  return { kind: 'map', entries, origin, keyOrigin, typedKey, size, height };
}

export function listOfValues(items: readonly Value[], { origin, keyOrigin, typedKey }: Origins): ListValue {
  let [size, height] = [1, 1];
  for (const value of items) {
    size += value.size;
    height = Math.max(height, value.height + 1);
  }
  return { kind: 'list', items, origin, keyOrigin, typedKey, size, height };
}

export const emptyMap = (origin: Origin): MapValue => mapOf(new Map(), { origin });

export const isNull = (value: Value | undefined): boolean => value?.kind === 'scalar' && value.tag === 'null';

export const unlessNull = (value: Value | undefined): Value | undefined => (isNull(value) ? undefined : value);

export function valueAt(start: Value | undefined, ...path: string[]): Value | undefined {
  let value = start;
  for (const key of path) value = value?.kind === 'map' ? value.entries.get(key) : undefined;
  return value;
}

/** The text of a scalar; empty for null, for a collection and for what is missing. */
export function textAt(start: Value | undefined, ...path: string[]): string {
  const value = valueAt(start, ...path);
  return value?.kind === 'scalar' && value.tag !== 'null' ? value.text : '';
}

export const entriesOf = (value: Value | undefined): Iterable<[string, Value]> =>
  value?.kind === 'map' ? value.entries : [];

export const itemsOf = (value: Value | undefined): readonly Value[] => (value?.kind === 'list' ? value.items : []);

/** Sets an entry, or removes it. A map that does not change keeps its identity. */
export function withEntry(map: MapValue, key: string, value: Value | undefined): MapValue {
  if (map.entries.get(key) === value) return map;
  const entries = new Map(map.entries);
  if (value) entries.set(key, value);
  else entries.delete(key);
  return mapOf(entries, map);
}

export function withItems(list: ListValue, change: (item: Value) => Value): ListValue {
  const items = list.items.map(change);
  return items.every((item, at) => item === list.items[at]) ? list : listOfValues(items, list);
}

export function withValues(map: MapValue, change: (value: Value, key: string) => Value): MapValue {
  let entries: Map<string, Value> | undefined;
  for (const [key, value] of map.entries) {
    const changed = change(value, key);
    if (changed === value) continue;
    entries ??= new Map(map.entries);
    entries.set(key, changed);
  }
  return entries ? mapOf(entries, map) : map;
}

export function keyOriginOf({ keyOrigin, origin }: Value): Origin {
  return keyOrigin ?? (origin.field?.entry ? { ...origin, span: origin.field.keySpan } : origin);
}

/** An unchanged copy of what a patch or a kustomization holds. */
export const copyOf = (field: Field): Origin => ({ how: 'patch', span: field.span, field });

/** Made on account of a field, but no copy of it. */
export const causedBy = (field: Field): Origin => ({ how: 'patch', span: field.keySpan });

/** Inputs are kept flat, so that a value which is computed from itself again and again stays small. */
export function computed(label: string, lead: Origin, ...others: Origin[]): Origin {
  const inputs = [...new Set([lead, ...others].flatMap((input) => input.inputs ?? input))].slice(0, MAX_INPUTS);
  return { how: 'computed', span: lead.span, label, inputs };
}

/** `value` in the place of `old`. It and its parts remember what they replaced: list items by name, else by place. */
export function overriding<Kind extends Value>(value: Kind, old: Value | undefined): Kind {
  if (!old || old === value) return value;
  let inner: Value = value;
  if (inner.kind === 'map') inner = withValues(inner, (child, key) => overriding(child, valueAt(old, key)));
  else if (inner.kind === 'list' && old.kind === 'list') {
    const names = new Map(old.items.map((item, at) => [textAt(item, 'name') || at, item]));
    const items = inner.items.map((item, at) => overriding(item, names.get(textAt(item, 'name') || at)));
    inner = listOfValues(items, inner);
  }
  return { ...(inner as Kind), origin: { ...value.origin, overrode: old.origin }, typedKey: old.typedKey };
}

/** Like `overriding`, where kustomize writes into the old value and so into every place that shares it. */
export const overwriting = (value: ScalarValue, old: Value | undefined): ScalarValue =>
  overriding(old?.kind === 'scalar' && old.cell ? { ...value, cell: old.cell } : value, old);
