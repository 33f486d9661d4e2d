/** Which of several items of one name is which, after their files may have moved. */

import { groupBy } from '../../base/collections.ts';
import { canonical } from '../../base/json.ts';
import { baseName } from '../../base/paths.ts';
import { formatScope, plainSubject, type Scope } from '../../model/subject.ts';
import { homeOf, type Scoped } from '../subjects.ts';
import { type Paired, pairBy } from './pair.ts';

type Step<Item> = (before: Item[], after: Item[]) => Paired<Item>;

/** Each step gets what the one before left over. */
function inSteps<Item>(before: readonly Item[], after: readonly Item[], ...steps: Step<Item>[]): Paired<Item> {
  let paired: Paired<Item> = { both: [], removed: [...before], added: [...after] };
  for (const step of steps) {
    if (paired.removed.length === 0 || paired.added.length === 0) break;
    const next = step(paired.removed, paired.added);
    paired = { ...next, both: paired.both.concat(next.both) };
  }
  return paired;
}

/** Runs `pair` on the items of each key that both sides have. A null key matches nothing. */
const inGroups =
  <Item>(keyOf: (item: Item) => string | null, pair: (before: Item[], after: Item[]) => [Item, Item][]): Step<Item> =>
  (before, after) => {
    const old = groupBy(before, keyOf);
    const both = [...groupBy(after, keyOf)].flatMap(([key, group]) => {
      const earlier = key === null ? undefined : old.get(key);
      return earlier ? pair(earlier, group) : [];
    });
    const [went, came] = [new Set(both.map(([was]) => was)), new Set(both.map(([, now]) => now))];
    return { both, removed: before.filter((item) => !went.has(item)), added: after.filter((item) => !came.has(item)) };
  };

/** Pairs only where a key leaves no doubt: one item has it on each side. */
const uniquely = <Item>(keyOf: (item: Item) => string | null, fits = (_was: Item, _now: Item) => true): Step<Item> =>
  inGroups(keyOf, ([was, ...old], [now, ...fresh]) =>
    was !== undefined && now !== undefined && old.length + fresh.length === 0 && fits(was, now) ? [[was, now]] : [],
  );

/** Paths are matched by up to this many of their last parts. */
const MAX_TAIL = 6;

/**
 * Pairs namesakes by where they are. Items of two environments are different items, unless the environment's folder
 * only moved, or `mayRename` says that it may have been renamed.
 */
export function pairHomes<Item>(
  before: readonly Item[],
  after: readonly Item[],
  home: (item: Item) => Scope,
  mayRename = false,
): Paired<Item> {
  const fits = (was: Item, now: Item): boolean => {
    const [old, fresh] = [home(was).environment, home(now).environment];
    return mayRename || old === null || fresh === null || baseName(old) === baseName(fresh);
  };
  const tail = (item: Item, parts: number): string =>
    `${home(item).ordinal} ${(home(item).file ?? '').split('/').slice(-parts).join('/')}`;
  return inSteps(
    before,
    after,
    (old, fresh) => pairBy(old, fresh, (item) => formatScope(home(item))),
    uniquely((item) => home(item).environment),
    uniquely((item) => formatScope({ ...home(item), environment: null }), fits),
    uniquely((item) => baseName(home(item).environment ?? '') || null),
    ...Array.from({ length: MAX_TAIL }, (_, at) => uniquely((item: Item) => tail(item, MAX_TAIL - at), fits)),
    uniquely(() => '', fits),
  );
}

function pairOneName<Item extends Scoped>(
  before: Item[],
  after: Item[],
  contentOf: (item: Item) => unknown,
): [Item, Item][] {
  const [was, now] = [before[0] as Item, after[0] as Item];
  if (before.length + after.length === 2 && homeOf(was).environment === homeOf(now).environment) return [[was, now]];

  const contents = new Map([...before, ...after].map((item) => [item, canonical(contentOf(item))]));
  const homes = new Map([...before, ...after].map((item) => [item, homeOf(item)]));
  const content = (item: Item): string => contents.get(item) ?? '';
  const home = (item: Item): Scope => homes.get(item) ?? homeOf(item);
  const environment = (item: Item): string => formatScope({ ...home(item), file: null });
  const ifAllEqual = (old: Item[], fresh: Item[]): [Item, Item][] => {
    const { both, removed, added } = pairBy(old, fresh, content);
    return removed.length + added.length === 0 ? both : [];
  };
  return inSteps(
    before,
    after,
    (old, fresh) => pairBy(old, fresh, (item) => formatScope({ ...home(item), ordinal: 0 }) + content(item)),
    inGroups(environment, ifAllEqual),
    (old, fresh) => pairBy(old, fresh, (item) => formatScope(home(item))),
    uniquely((item) => environment(item) + content(item)),
    (old, fresh) => pairHomes(old, fresh, home),
    (old, fresh) => pairBy(old, fresh, content),
  ).both;
}

/**
 * Pairs the items of two reports by name, and namesakes by their content and where they are. So an item that only
 * moves is paired with itself, and one that is edited is not mistaken for its namesake.
 */
export const pairReportItems = <Item extends Scoped>(
  before: readonly Item[],
  after: readonly Item[],
  subjectOf: (item: Item) => string,
  contentOf: (item: Item) => unknown,
): Paired<Item> =>
  inSteps(
    before,
    after,
    inGroups(
      (item) => plainSubject(subjectOf(item)),
      (old, fresh) => pairOneName(old, fresh, contentOf),
    ),
  );
