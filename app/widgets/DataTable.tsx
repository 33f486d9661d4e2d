import { memo, type ReactNode, useRef } from 'react';
import { useRevealedIndex } from '../session/revealedSubject.ts';
import { classes } from '../ui/classes.ts';
import { FEW_ROWS, NoMatches, type RowWindow, useRowWindow } from '../ui/Rows.tsx';
import { useSearch } from '../ui/Search.tsx';

export interface Column<Row> {
  /** Unique in its table. */
  header: string;
  /** Drawn in place of `header`. */
  title?: ReactNode;
  hideHeader?: boolean;
  cell: (row: Row) => ReactNode;
  /** Give widths to a table that may grow long, so that columns hold still while it scrolls. */
  width?: number | string;
  className?: string;
}

export interface DataTableProps<Row> {
  label: string;
  rows: readonly Row[];
  columns: readonly Column<Row>[];
  rowKey: (row: Row) => string | number;
  /** Such as `row-error`, `row-warning`, `row-selected` or `row-muted`. */
  rowClass?: (row: Row) => string | false | undefined;
  /** A long table gets a search box, which looks in this text. */
  searchText?: (row: Row) => string;
  /** With this, a jump from the review brings its row into view. */
  subjectOf?: (row: Row) => string;
  /** Rows set apart above the rest, which a search leaves in place. */
  pinned?: readonly Row[];
  rowHeight?: number;
}

function Spacer({ height }: { height: number }): ReactNode {
  // biome-ignore lint/a11y/noAriaHiddenOnFocusable: an empty row takes no focus.
  return height > 0 && <tr aria-hidden="true" style={{ height }} />;
}

interface TableRowProps<Row> extends Pick<DataTableProps<Row>, 'columns'> {
  row: Row;
  /** Among the rows that scroll, from 0. */
  index?: number;
  /** In the whole table, from 1. */
  place: number;
  className: string;
  measure?: RowWindow['measure'];
}

function PlainRow<Row>({ row, columns, index, place, className, measure }: TableRowProps<Row>): ReactNode {
  return (
    <tr ref={measure} data-index={index} aria-rowindex={place} className={className}>
      {columns.map((column) => (
        <td key={column.header} className={column.className}>
          {column.cell(row)}
        </td>
      ))}
    </tr>
  );
}

/** Scrolling renders only the rows that come into view. */
const TableRow = memo(PlainRow) as typeof PlainRow;

/** A table of any length. A long one scrolls by itself, and draws only the rows in view. */
export function DataTable<Row>(props: DataTableProps<Row>): ReactNode {
  const { label, rows, columns, rowKey, rowClass, searchText, pinned = [], rowHeight = 32 } = props;
  const scroller = useRef<HTMLDivElement>(null);
  const { found, query, box } = useSearch(label, rows, searchText);
  const revealed = useRevealedIndex(found, props.subjectOf);
  const { indexes, before, after, measure } = useRowWindow(scroller, found.length, rowHeight, revealed);

  return (
    <div>
      {box}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <div ref={scroller} tabIndex={0} className={classes('table-scroll', rows.length > FEW_ROWS && 'table-long')}>
        <table className="table" aria-label={label} aria-rowcount={1 + pinned.length + found.length}>
          <thead>
            <tr aria-rowindex={1}>
              {columns.map(({ header, title = header, hideHeader, width }) => (
                <th key={header} scope="col" style={{ width }}>
                  {hideHeader ? <span className="sr-only">{header}</span> : title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {pinned.map((row, index) => (
              <TableRow
                key={rowKey(row)}
                row={row}
                columns={columns}
                place={2 + index}
                className={classes('row-pinned', rowClass?.(row))}
              />
            ))}
            <Spacer height={before} />
            {indexes.map((index) => {
              const row = found[index] as Row;
              return (
                <TableRow
                  key={rowKey(row)}
                  row={row}
                  columns={columns}
                  index={index}
                  place={2 + pinned.length + index}
                  className={classes(rowClass?.(row))}
                  measure={measure}
                />
              );
            })}
            <Spacer height={after} />
          </tbody>
        </table>
      </div>
      {query && found.length === 0 && <NoMatches query={query} />}
    </div>
  );
}
