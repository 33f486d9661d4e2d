/** Groups in order of first appearance. `Map.groupBy` needs Node 21. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}

export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/** Orders by UTF-16 code unit, the same in every locale. */
export const byCodeUnit = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** `flatMap` for hot paths. V8 takes several times as long over its own. */
export function flatMap<Item, Found>(
  items: Iterable<Item>,
  find: (item: Item) => readonly Found[] | undefined,
): Found[] {
  const all: Found[] = [];
  for (const item of items) {
    const found = find(item);
    if (found) for (const one of found) all.push(one);
  }
  return all;
}
