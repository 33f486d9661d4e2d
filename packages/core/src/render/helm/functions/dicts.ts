import type { Origin } from '../../types.ts';
import { describe } from '../template/arguments.ts';
import { isTrue } from '../template/builtins.ts';
import { type Budget, needKnown, paid, refuse } from '../template/failure.ts';
import { type Func, type Funcs, fn, variadic, withUnknown } from '../template/func.ts';
import { originOf } from '../template/text.ts';
import {
  ANY_MAP,
  type Dict,
  dict,
  type Entry,
  list,
  lookUp,
  type Str,
  sortedEntries,
  str,
  type Value,
} from '../template/value.ts';
import { toText } from './strings.ts';

const LONGEST_CHAIN = 20;

/** Puts `loser` at the end of a chain of overrides, unless it is there already. */
function chained(winner: Origin, loser: Origin, depth = 0): Origin {
  if (depth > LONGEST_CHAIN || (winner.span === loser.span && winner.label === loser.label)) {
    return loser.overrode && depth <= LONGEST_CHAIN ? chained(winner, loser.overrode, depth + 1) : winner;
  }
  return { ...winner, overrode: winner.overrode ? chained(winner.overrode, loser, depth + 1) : loser };
}

/** An entry that remembers the one that it replaces. */
export function overriding(winner: Entry, loser: Entry | undefined): Entry {
  const [won, lost] = [winner.value.origin, loser?.value.origin];
  if (!won || !lost || won === lost || winner.value.kind === 'map') return winner;
  return { value: { ...winner.value, origin: chained(won, lost) }, keyOrigin: winner.keyOrigin };
}

/** Without `overwrite`, only what is missing or empty is filled in, and `false` and `0` count as empty. */
function merge(target: Dict, source: Dict, overwrite: boolean, budget: Budget, depth = 0): void {
  budget.descend(depth);
  for (const [key, entry] of paid([...source.entries], budget)) {
    const old = target.entries.get(key);
    if (old?.value.kind === 'map' && entry.value.kind === 'map') {
      merge(old.value, entry.value, overwrite, budget, depth + 1);
      if (old.value.entries.size === 0) target.entries.set(key, entry);
    } else if (overwrite || (entry.value.kind !== 'nil' && !(old && isTrue(old.value)))) {
      target.entries.set(key, overriding(entry, old));
    } else if (old) target.entries.set(key, overriding(old, entry));
  }
}

const merger = (overwrite: boolean): Func =>
  variadic(['map'], 'map', ([first, ...sources], { budget }) => {
    const target = first.isNil ? dict() : first;
    for (const source of sources) merge(target, source, overwrite, budget);
    return plain(target);
  });

/** `.Values` loses its methods on its way through a function. */
const plain = (map: Dict): Dict => (map.type === ANY_MAP ? map : dict(map.entries, ANY_MAP, map.origin));

function entryFor(key: Str, value: Value): [string, Entry] {
  needKnown(key);
  return [key.value, { value, keyOrigin: originOf(key) }];
}

function subset(map: Dict, keys: readonly Str[], isKept: boolean, budget: Budget): Dict {
  const named = new Set(keys.map(({ value }) => value));
  return dict(new Map(paid([...map.entries], budget).filter(([key]) => named.has(key) === isKept)));
}

export const DICTS: Funcs = {
  ...withUnknown('passes', {
    dict: variadic([], 'any', (args, { budget }) => {
      const pairs = args.flatMap((key, at) => (at % 2 ? [] : [entryFor(toText(key, budget), args[at + 1] ?? str(''))]));
      return dict(new Map(pairs));
    }),
    set: fn(['map', 'string', 'any'], ([map, key, value]) => {
      if (map.isNil) refuse('`set` gets nothing in place of a map');
      const [name, entry] = entryFor(key, value);
      map.entries.set(name, entry);
      return plain(map);
    }),
  }),
  unset: fn(['map', 'string'], ([map, key]) => {
    map.entries.delete(key.value);
    return plain(map);
  }),
  get: fn(['map', 'string'], ([map, key]) => (map.entries.has(key.value) ? lookUp(map, key.value) : '')),
  hasKey: fn(['map', 'string'], ([map, key]) => map.entries.has(key.value)),
  pluck: variadic(['string'], 'map', ([key, ...maps]) =>
    list(maps.flatMap((map) => map.entries.get(key.value)?.value ?? [])),
  ),
  // Go gives these two in a new order each time, so any order is right.
  keys: variadic([], 'map', (maps) =>
    list(
      maps.flatMap(sortedEntries).map(([key, { keyOrigin }]) => str(key, keyOrigin)),
      '[]string',
    ),
  ),
  values: fn(['map'], ([map]) => list(sortedEntries(map).map(([, { value }]) => value))),
  pick: variadic(['map'], 'string', ([map, ...keys], { budget }) => subset(map, keys, true, budget)),
  omit: variadic(['map'], 'string', ([map, ...keys], { budget }) => subset(map, keys, false, budget)),
  merge: merger(false),
  mergeOverwrite: merger(true),
  dig: variadic(['any', 'any', 'any'], 'any', (args) => {
    let value = args.at(-1) ?? args[0];
    for (const key of args.slice(0, -2)) {
      if (key.kind !== 'string') return refuse(`\`dig\` needs strings as keys, and gets ${describe(key)}`);
      if (value.kind !== 'map' || value.type !== ANY_MAP)
        return refuse(`\`dig\` cannot look into ${describe(value)}`, value);
      if (!value.entries.has(key.value)) return args.at(-2) ?? value;
      value = lookUp(value, key.value);
    }
    return value;
  }),
};
