import type { DocumentRef } from '@slipway/core/view';
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useId, useRef, useState } from 'react';
import { useRevealedIndex } from '../session/revealedSubject.ts';
import { stopFollowing, useView } from '../session/view.ts';
import { classes } from '../ui/classes.ts';
import { indexAfterKey } from '../ui/listKeys.ts';
import { NoMatches, useRowWindow } from '../ui/Rows.tsx';
import { useSearch } from '../ui/Search.tsx';

export interface PickerProps<Item> {
  label: string;
  items: readonly Item[];
  /** The same through edits, such as `detail.subject`. Items may share one. */
  itemKey: (item: Item) => string;
  searchText: (item: Item) => string;
  /** One line in the list, with nothing focusable in it. */
  row: (item: Item) => ReactNode;
  /** The chosen item in full. */
  children: (item: Item) => ReactNode;
  /** With this, opening an item's file or moving the cursor into its document chooses it. */
  documentOf?: (item: Item) => DocumentRef;
  /** With this, a jump from the review chooses its item. */
  subjectOf?: (item: Item) => string;
  /** To hold the choice outside. */
  selected?: string | null;
  onSelect?: (key: string) => void;
}

/** The chosen item. It is found by key and, once a rename has taken the key away, by its place. */
function useChoice<Item>({
  items,
  itemKey,
  documentOf,
  subjectOf,
  selected,
  onSelect,
}: PickerProps<Item>): [Item | undefined, (item: Item) => void] {
  const [own, setOwn] = useState<{ key: string | null; index: number }>({ key: null, index: 0 });
  const key = selected ?? own.key;
  const inPlace = items[own.index];
  const stayed = inPlace !== undefined && itemKey(inPlace) === key;
  const chosen = stayed ? inPlace : (items.find((item) => itemKey(item) === key) ?? inPlace ?? items[0]);
  if (chosen !== undefined && chosen !== inPlace) setOwn({ key, index: items.indexOf(chosen) });
  const choose = (item: Item): void => {
    setOwn({ key: itemKey(item), index: items.indexOf(item) });
    onSelect?.(itemKey(item));
  };

  const file = useView((state) => state.cursor?.file);
  const doc = useView((state) => state.cursor?.doc);
  const follow = useEffectEvent((at: DocumentRef): void => {
    const isThere = (item: Item): boolean => documentOf?.(item).file === at.file && documentOf(item).doc === at.doc;
    const there = chosen !== undefined && isThere(chosen) ? undefined : items.find(isThere);
    if (there !== undefined) choose(there);
  });
  useEffect(() => {
    // A click on a value in the detail also moves the cursor, and must not take that detail away.
    if (file !== undefined && doc !== undefined && !useView.getState().cursor?.revealed) follow({ file, doc });
  }, [file, doc]);

  const browsed = useView((state) => state.browsed);
  const isBrowsed = (item: Item): boolean => documentOf?.(item).file === browsed;
  // A file that was just added has items only once it has been analysed.
  const offering = browsed !== null && items.some(isBrowsed) ? browsed : null;
  const turn = useEffectEvent((): void => {
    if (chosen === undefined || !isBrowsed(chosen)) choose(items.find(isBrowsed) as Item);
  });
  useEffect(() => {
    if (offering !== null) turn();
  }, [offering]);

  const revealed = items[useRevealedIndex(items, subjectOf)];
  const jump = useEffectEvent(choose);
  useEffect(() => {
    if (revealed !== undefined) jump(revealed);
  }, [revealed]);
  const chooseByHand = (item: Item): void => {
    stopFollowing();
    choose(item);
  };
  return [chosen, chooseByHand];
}

/** A searchable list of any length beside the chosen item's detail. A lone item gets no list. */
export function Picker<Item>(props: PickerProps<Item>): ReactNode {
  const { label, items, searchText, row, children } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const [chosen, choose] = useChoice(props);
  const { found, query, box } = useSearch(label, items, searchText);
  const active = chosen === undefined ? -1 : found.indexOf(chosen);
  const { indexes, before, after } = useRowWindow(scroller, found.length, 30, active);
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = indexAfterKey(event.key, active, found.length);
    if (next === null) return;
    event.preventDefault();
    choose(found[next] as Item);
  };

  return (
    <div className={classes('picker', items.length > 1 && 'picker-many')}>
      {items.length > 1 && (
        <div className="picker-master">
          {box}
          <div
            ref={scroller}
            role="listbox"
            tabIndex={0}
            className="picker-list"
            aria-label={label}
            aria-activedescendant={indexes.includes(active) ? `${id}-${active}` : undefined}
            hidden={found.length === 0}
            onKeyDown={onKeyDown}
          >
            <div style={{ paddingTop: before, paddingBottom: after }}>
              {indexes.map((index) => (
                // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list box holds the focus and takes the keys.
                <div
                  key={index}
                  id={`${id}-${index}`}
                  role="option"
                  className="picker-row"
                  data-index={index}
                  aria-selected={index === active}
                  aria-posinset={index + 1}
                  aria-setsize={found.length}
                  onClick={() => choose(found[index] as Item)}
                >
                  {row(found[index] as Item)}
                </div>
              ))}
            </div>
          </div>
          {found.length === 0 && <NoMatches query={query} />}
        </div>
      )}
      <div className="picker-detail stack">{chosen !== undefined && children(chosen)}</div>
    </div>
  );
}
