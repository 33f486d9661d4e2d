/** Lays values over the defaults of a tree of charts, by Helm's rules for null, globals and subcharts. */

import { code } from '../../../base/words.ts';
import { overriding } from '../functions/dicts.ts';
import { deepCopy } from '../functions/logic.ts';
import { type Budget, refuse } from '../template/failure.ts';
import { type Dict, dict, type Value } from '../template/value.ts';

/** What coalescing needs of a chart. */
export interface Layer {
  readonly name: string;
  readonly defaults: Dict;
  readonly children: readonly Layer[];
}

export function valueAt(root: Value | undefined, path: readonly string[]): Value | undefined {
  let value = root;
  for (const key of path) value = value?.kind === 'map' ? value.entries.get(key)?.value : undefined;
  return value;
}

function dropNulls(map: Dict): void {
  for (const [key, { value }] of map.entries) {
    if (value.kind === 'nil') map.entries.delete(key);
    else if (value.kind === 'map') dropNulls(value);
  }
}

/** Fills `winner` from `loser`. Unless nulls are kept, one that stands over a default deletes the key. */
function fillIn(winner: Dict, loser: Dict, keepsNulls: boolean): Dict {
  for (const [key, entry] of loser.entries) {
    const own = winner.entries.get(key);
    if (!own) winner.entries.set(key, entry);
    else if (own.value.kind === 'nil' && !keepsNulls && entry.value.kind !== 'nil') winner.entries.delete(key);
    else if (own.value.kind !== 'map') winner.entries.set(key, overriding(own, entry));
    else if (entry.value.kind === 'map' && entry.value !== own.value) fillIn(own.value, entry.value, keepsNulls);
  }
  return winner;
}

/** A parent's globals beat its child's, except that a map and a scalar never replace each other. */
function passGlobals(parent: Dict, child: Dict): void {
  const [from = dict(), to = dict()] = [valueAt(parent, ['global']), valueAt(child, ['global'])];
  if (from.kind !== 'map' || to.kind !== 'map') return;
  for (const [key, entry] of from.entries) {
    const own = to.entries.get(key);
    if (own && (own.value.kind === 'map') !== (entry.value.kind === 'map')) continue;
    if (entry.value.kind !== 'map') to.entries.set(key, overriding(entry, own));
    else {
      const copy = { ...entry.value, entries: new Map(entry.value.entries) };
      to.entries.set(key, { ...entry, value: own?.value.kind === 'map' ? fillIn(copy, own.value, true) : copy });
    }
  }
  if (!child.entries.has('global')) child.entries.set('global', { value: to });
}

function coalesceInto(values: Dict, { defaults, children }: Layer, keepsNulls: boolean, budget: Budget): void {
  for (const [key, entry] of deepCopy(defaults, budget).entries) {
    const own = values.entries.get(key);
    const { value } = entry;
    // A null for a subchart must last until that chart's own defaults come.
    const keeps = keepsNulls || (own !== undefined && children.some(({ name }) => name === key));
    if (value.kind === 'map' && !keeps) dropNulls(value);
    if (!own) {
      if (keepsNulls || value.kind !== 'nil') values.entries.set(key, entry);
    } else if (own.value.kind === 'nil' && !keepsNulls) values.entries.delete(key);
    else if (own.value.kind !== 'map') values.entries.set(key, overriding(own, entry));
    else if (value.kind === 'map') fillIn(own.value, value, keeps);
  }
  for (const child of children) {
    if (!values.entries.has(child.name)) values.entries.set(child.name, { value: dict() });
    const own = valueAt(values, [child.name]);
    if (own?.kind !== 'map') refuse(`${code(child.name)} holds the values of a subchart, so it must be a map`, own);
    passGlobals(values, own);
    coalesceInto(own, child, keepsNulls, budget);
  }
}

/** A new tree of values, which templates may change. Throws a `Failure`. */
export function coalesce(given: Dict, layer: Layer, budget: Budget, keepsNulls = false): Dict {
  const values = deepCopy(given, budget);
  coalesceInto(values, layer, keepsNulls, budget);
  return values;
}
