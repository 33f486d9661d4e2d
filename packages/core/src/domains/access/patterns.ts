/** Finding ACLs by a name, and names by an ACL, without trying each against each. */
import { addTo } from '../../base/collections.ts';
import { WILDCARD } from './operations.ts';
import type { NamePattern } from './types.ts';

export const isWildcard = ({ name, prefix }: NamePattern): boolean => !prefix && name === WILDCARD;

export class PatternIndex<Item extends NamePattern> {
  private readonly literals = new Map<string, Item[]>();
  private readonly prefixes = new Map<string, Item[]>();
  /** Of the prefixes, longest first. */
  private readonly lengths: readonly number[];

  constructor(items: Iterable<Item>) {
    for (const item of items) addTo(item.prefix ? this.prefixes : this.literals, item.name, item);
    this.lengths = [...new Set([...this.prefixes.keys()].map(({ length }) => length))].sort((a, b) => b - a);
  }

  /** The items that cover a name, in groups of one pattern, the narrowest first. */
  groupsFor(name: string): (readonly Item[])[] {
    const groups = [name === WILDCARD ? undefined : this.literals.get(name)];
    for (const length of this.lengths) if (length <= name.length) groups.push(this.prefixes.get(name.slice(0, length)));
    groups.push(this.literals.get(WILDCARD));
    return groups.filter((group) => group !== undefined);
  }

  matching(name: string): Item[] {
    return this.groupsFor(name).flat();
  }
}

function firstWhere(length: number, test: (at: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The half-open range of those items that a pattern covers. They must be sorted by name, by code unit. */
export function rangeCovered(sorted: readonly { readonly name: string }[], pattern: NamePattern): [number, number] {
  if (isWildcard(pattern)) return [0, sorted.length];
  const nameAt = (at: number): string => sorted[at]?.name ?? '';
  const isPast = (name: string): boolean => name > pattern.name && !(pattern.prefix && name.startsWith(pattern.name));
  return [
    firstWhere(sorted.length, (at) => nameAt(at) >= pattern.name),
    firstWhere(sorted.length, (at) => isPast(nameAt(at))),
  ];
}

/** A name that this pattern covers and no narrower one does. No real name holds the character that it adds. */
export const sampleOf = (pattern: NamePattern): string =>
  isWildcard(pattern) ? '\0' : pattern.prefix ? `${pattern.name}\0` : pattern.name;

export const patternKey = ({ name, prefix }: NamePattern): string => `${prefix ? 'prefix' : 'literal'}:${name}`;

export const EVERY_NAME: NamePattern = { name: WILDCARD, prefix: false };

/** How a row of the preview names a pattern: `orders`, `shop-*` or `*`. */
export const rowKeyOf = ({ name, prefix }: NamePattern): string => (prefix ? name + WILDCARD : name);
