/** Strategic merge as kustomize does it, which differs from kubectl in the corners noted here. */

import { LIMITS } from '../../base/limits.ts';
import { memoize } from '../../base/memo.ts';
import { code } from '../../base/words.ts';
import type { Doc } from '../../source/file.ts';
import { decline, pastLimit, refuse } from './build.ts';
import { type MergeSchema, mergeSchemaOf } from './kinds.ts';
import {
  isNull,
  type ListValue,
  listOfValues,
  type MapValue,
  mapOf,
  overriding,
  overwriting,
  textAt,
  unlessNull,
  type Value,
  valueAt,
  withEntry,
} from './values.ts';

export interface MergeWatcher {
  /** A list with no merge key gives way to the patch's. */
  readonly replaced: (old: ListValue, list: ListValue) => void;
  readonly spend: (steps: number) => void;
}

const DIRECTIVE = '$patch';
const NOUNS = { scalar: 'a single value', map: 'a map', list: 'a list' };

function directiveOf(map: Value | undefined): string | undefined {
  const directive = valueAt(map, DIRECTIVE);
  if (!directive) return undefined;
  const name = textAt(directive);
  if (name === 'merge' || name === 'replace' || name === 'delete') return name;
  const message = `\`$patch\` is ${code(name)}, so kustomize stops. Use \`merge\`, \`replace\` or \`delete\`.`;
  refuse(directive.origin.span, message);
}

const ownSchema = (map: MapValue | undefined): MergeSchema | undefined =>
  map?.entries.has('kind') ? mergeSchemaOf(textAt(map, 'apiVersion'), textAt(map, 'kind')) : undefined;

function mergeMaps(
  old: MapValue | undefined,
  patch: MapValue | undefined,
  given: MergeSchema | undefined,
  watcher: MergeWatcher,
): MapValue | undefined {
  const directive = directiveOf(patch);
  if (directive === 'delete') return undefined;
  const changes = patch && withEntry(patch, DIRECTIVE, undefined);
  // What a patch adds is merged with itself, which drops its nulls and obeys its directives.
  const base = old && old !== patch && directive !== 'replace' ? old : changes;
  if (!base) return undefined;
  const schema = given ?? ownSchema(old) ?? ownSchema(patch);
  let entries: Map<string, Value> | undefined;
  for (const key of changes ? new Set([...base.entries.keys(), ...changes.entries.keys()]) : base.entries.keys()) {
    const before = base.entries.get(key);
    const after = merge(before, changes?.entries.get(key), schema?.fields.get(key), watcher);
    if (after === before) continue;
    entries ??= new Map(base.entries);
    if (after) entries.set(key, after);
    else entries.delete(key);
  }
  const result = entries ? mapOf(entries, base) : base;
  return directive === 'replace' && old !== patch ? overriding(result, old) : result;
}

type Identity = readonly string[];

const isSame = (a: Identity, b: Identity): boolean => a.every((part, at) => part === b[at]);
const covers = (wanted: Identity, own: Identity): boolean => wanted.every((part, at) => !part || part === own[at]);

/** The patch's items come first. With two keys, as ports have, the old items then go last, in their old order. */
function mergeItems(
  old: readonly Value[],
  patch: readonly Value[],
  schema: MergeSchema,
  keys: readonly string[],
  watcher: MergeWatcher,
): Value[] {
  const identified = (item: Value): { item: Value; identity: Identity } => {
    const identity = keys.length > 0 ? keys.map((key) => textAt(item, key)) : [textAt(item)];
    if (keys.length > 0 && item.kind !== 'map' && !isNull(item)) {
      refuse(item.origin.span, 'The items of this list are merged as maps, so kustomize stops at this one.');
    }
    const isOdd = keys.length === 0 || identity[1] || valueAt(item, keys[0] ?? '');
    if (identity[0] || !isOdd) return { item, identity };
    const message = `This item has no ${code(keys[0] ?? 'value')} to be merged by, so the patch is left out. Give it one.`;
    decline(item.origin.span, message);
  };
  let kept = old.map(identified);
  let changes = patch.map(identified);
  const all = [...changes, ...kept].map(({ identity }) => identity);
  const hasSecondKey = all.some(([, second]) => second);
  let result: typeof kept = [];
  const done: Identity[] = [];
  for (const written of all) {
    // An item that leaves out its second key takes it from a namesake, and then no longer matches itself.
    const namesake = hasSecondKey && !written[1] && all.find(([first, second]) => second && first === written[0]);
    const identity = namesake || written;
    if (done.some((other) => isSame(other, identity))) continue;
    done.push(identity);
    if (!identity[0]) {
      // An item without its key wipes out the old items that were not merged before it.
      kept = kept.filter((entry) => !entry.identity[0] && entry.item.size > 1);
      if (old === patch) changes = [];
      continue;
    }
    const before = kept.find((entry) => covers(identity, entry.identity));
    const change = changes.find((entry) => covers(identity, entry.identity))?.item;
    // `$patch: replace` on an item that exists only moves it.
    const isInert = before && before.item !== change && directiveOf(change) === 'replace';
    const item = isInert ? before.item : merge(before?.item, change, { fields: schema.fields }, watcher);
    if (item) {
      if (before) before.item = item;
      result.push({ item, identity });
    } else if (!hasSecondKey || identity[1]) kept = kept.filter((entry) => !covers(identity, entry.identity));
  }
  for (const entry of kept) {
    const isCovered = ({ identity }: { identity: Identity }): boolean => covers(entry.identity, identity);
    if (!entry.identity[0]) result = [entry];
    else if (hasSecondKey) result = [...result.filter((other) => !isCovered(other)), entry];
    else result = result.map((other) => (isCovered(other) ? entry : other));
  }
  return result.map(({ item }) => item);
}

const hasSchemaComment = memoize((doc: Doc): boolean => /# *\{.*"x-kubernetes-patch-strategy"/.test(doc.text));

function checkComments(...lists: ListValue[]): void {
  const list = lists.find(({ origin }) => origin.field && hasSchemaComment(origin.field.doc));
  const message = 'Slipway does not read merge keys from comments, so this patch is left out. Use a JSON patch.';
  if (list) decline(list.origin.span, message);
}

function mergeLists(
  old: ListValue | undefined,
  patch: ListValue | undefined,
  schema: MergeSchema | undefined,
  watcher: MergeWatcher,
): ListValue | undefined {
  const keys = schema?.keys;
  if (!schema || !keys) {
    if (old && patch && old !== patch) {
      checkComments(old, patch);
      watcher.replaced(old, patch);
    }
    return patch ? overriding(patch, old) : old;
  }
  const marked = old && patch?.items.find((item) => valueAt(item, DIRECTIVE));
  const marker = marked?.kind === 'map' && marked.entries.size === 1 ? marked : undefined;
  const directive = directiveOf(marker);
  if (directive === 'delete') return undefined;
  const changes = patch?.items.filter((item) => item !== marker) ?? [];
  const isNew = !old || old === patch || directive === 'replace';
  const base = isNew ? patch : old;
  if (!base) return undefined;
  const count = base.items.length + changes.length;
  if (count > LIMITS.kustomizeListItems)
    pastLimit(base.origin.span, LIMITS.kustomizeListItems, 'items in a merged list');
  watcher.spend((count * count) / 20);
  const items = mergeItems(isNew ? changes : base.items, changes, schema, keys, watcher);
  const isUnchanged = items.length === base.items.length && items.every((item, at) => item === base.items[at]);
  const result = isUnchanged ? base : listOfValues(items, base);
  return isNew && old !== patch ? overriding(result, old) : result;
}

/** Undefined where the value is removed. A patch also passes over what it does not name, and drops empty values there. */
export function merge(
  before: Value | undefined,
  patch: Value | undefined,
  schema: MergeSchema | undefined,
  watcher: MergeWatcher,
): Value | undefined {
  if (isNull(patch)) return undefined;
  const old = unlessNull(before);
  if (old && patch && old.kind !== patch.kind) {
    refuse(
      patch.origin.span,
      `This is ${NOUNS[patch.kind]} where the resource has ${NOUNS[old.kind]}, so kustomize stops. Match it, or use a JSON patch.`,
    );
  }
  const present = old ?? patch;
  if (!present) return before?.kind === 'scalar' && before.text !== '' ? before : undefined;
  if (present.kind === 'map') return mergeMaps(old as MapValue | undefined, patch as MapValue, schema, watcher);
  if (present.kind === 'list') return mergeLists(old as ListValue | undefined, patch as ListValue, schema, watcher);
  if (patch?.kind !== 'scalar' || patch === old) return old;
  // The quotes of the old value stay, so a number that patches a quoted string becomes a string.
  return overwriting(before?.kind === 'scalar' ? { ...patch, quoted: before.quoted } : patch, before);
}
