import { type ReactNode, useRef } from 'react';
import { useRevealedIndex } from '../session/revealedSubject.ts';
import { classes } from '../ui/classes.ts';
import { FEW_ROWS, NoMatches, useRowWindow } from '../ui/Rows.tsx';
import { useSearch } from '../ui/Search.tsx';

export interface VirtualListProps<Item> {
  label: string;
  items: readonly Item[];
  itemKey: (item: Item) => string | number;
  children: (item: Item) => ReactNode;
  searchText?: (item: Item) => string;
  /** With this, a jump from the review brings its row into view. */
  subjectOf?: (item: Item) => string;
  /** An estimate. Rows are measured as they are drawn. */
  rowHeight?: number;
  /** Takes the height of its flex parent. Otherwise a long list is capped at part of the window. */
  fill?: boolean;
}

/** A list of any length, which draws only the items in view. */
export function VirtualList<Item>(props: VirtualListProps<Item>): ReactNode {
  const { label, items, itemKey, children, searchText, rowHeight = 32, fill } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const { found, query, box } = useSearch(label, items, searchText);
  const revealed = useRevealedIndex(found, props.subjectOf);
  const { indexes, before, after, measure } = useRowWindow(scroller, found.length, rowHeight, revealed);
  const long = items.length > FEW_ROWS;
  return (
    <div className={classes('list', fill && 'list-fill')}>
      {box}
      <div ref={scroller} tabIndex={long ? 0 : undefined} className={classes('list-scroll', long && 'list-long')}>
        <ul aria-label={label} style={{ paddingTop: before, paddingBottom: after }}>
          {indexes.map((index) => (
            <li
              key={itemKey(found[index] as Item)}
              ref={measure}
              data-index={index}
              aria-posinset={index + 1}
              aria-setsize={found.length}
            >
              {children(found[index] as Item)}
            </li>
          ))}
        </ul>
        {query && found.length === 0 && <NoMatches query={query} />}
      </div>
    </div>
  );
}
