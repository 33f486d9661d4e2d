import { byCodeUnit, groupBy } from '../../base/collections.ts';
import { canonical } from '../../base/json.ts';

export interface Paired<Item> {
  both: [before: Item, after: Item][];
  removed: Item[];
  added: Item[];
}

/** Pairs items by each key in turn: those that one key leaves over are tried with the next. */
export function pairBy<Item>(
  before: readonly Item[],
  after: readonly Item[],
  ...keys: ((item: Item) => string | number)[]
): Paired<Item> {
  const both: Paired<Item>['both'] = [];
  let removed = [...before];
  let added = [...after];
  for (const keyOf of keys) {
    if (removed.length === 0 || added.length === 0) break;
    const waiting = groupBy(removed.toReversed(), keyOf);
    added = added.filter((item) => {
      const match = waiting.get(keyOf(item))?.pop();
      if (match !== undefined) both.push([match, item]);
      return match === undefined;
    });
    removed = [...waiting.values()].flat().reverse();
  }
  return { both, removed, added };
}

/**
 * Pairs items by identity. Several may share one, as two variables of one name do: those of equal content are then
 * paired first, so that their order does not matter.
 */
export function pairItems<Item>(
  before: readonly Item[],
  after: readonly Item[],
  identify: (item: Item) => string,
  contentOf: (item: Item) => unknown,
): Paired<Item> {
  const known = new Map(before.map((item) => [identify(item), item]));
  const present = new Map(after.map((item) => [identify(item), item]));
  if (known.size === before.length && present.size === after.length) {
    const paired: Paired<Item> = { both: [], removed: [], added: [] };
    for (const [id, item] of present) {
      const match = known.get(id);
      if (match === undefined) paired.added.push(item);
      else paired.both.push([match, item]);
      known.delete(id);
    }
    return { ...paired, removed: [...known.values()] };
  }
  const contents = new Map([...before, ...after].map((item) => [item, identify(item) + canonical(contentOf(item))]));
  const content = (item: Item): string => contents.get(item) ?? '';
  const sorted = (items: readonly Item[]): Item[] => items.toSorted((a, b) => byCodeUnit(content(a), content(b)));
  return pairBy(sorted(before), sorted(after), content, identify);
}
