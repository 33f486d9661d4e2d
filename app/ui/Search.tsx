import { formatCount } from '@slipway/core/view';
import { Search } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';

/** The items whose text holds every word of the query, in any case. */
export function matching<Item>(items: readonly Item[], query: string, textOf: (item: Item) => string): readonly Item[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return items;
  return items.filter((item) => {
    const text = textOf(item).toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

/** Lists shorter than this need no search box. */
const SEARCH_FROM = 13;

export interface Searched<Item> {
  found: readonly Item[];
  query: string;
  /** The search box, if the list is long enough for one. */
  box: ReactNode;
}

export function useSearch<Item>(
  label: string,
  items: readonly Item[],
  textOf?: (item: Item) => string,
  placeholder = 'Search',
): Searched<Item> {
  const [query, setQuery] = useState('');
  const found = useMemo(() => (textOf ? matching(items, query, textOf) : items), [items, query, textOf]);
  const box = textOf && (items.length >= SEARCH_FROM || query !== '') && (
    <label className="search">
      <Search size={14} aria-hidden />
      <input
        type="search"
        aria-label={`Search ${label}`}
        placeholder={placeholder}
        spellCheck={false}
        value={query}
        onChange={({ target }) => setQuery(target.value)}
      />
      <span className="caption">
        {query && `${formatCount(found.length)} of `}
        {formatCount(items.length)}
      </span>
    </label>
  );
  return { found, query, box };
}
