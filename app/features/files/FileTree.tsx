import { ChevronDown, ChevronRight, FileText, Pencil, Trash2 } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { useAnalysis } from '../../session/analysis.ts';
import { openDialog } from '../../session/dialogs.ts';
import { removePath } from '../../session/files.ts';
import { focusPane } from '../../session/focus.ts';
import { setFilesOpen, useLayout } from '../../session/layout.ts';
import { foldersOf } from '../../session/paths.ts';
import { browseFile, useView } from '../../session/view.ts';
import { IconButton } from '../../ui/Button.tsx';
import { classes } from '../../ui/classes.ts';
import { indexAfterKey } from '../../ui/listKeys.ts';
import { useRowWindow } from '../../ui/Rows.tsx';
import { SeverityIcon } from '../../ui/SeverityIcon.tsx';
import { countsByPath } from '../problems/counts.ts';
import { closedFolders, type TreeRow, treeRows } from './tree.ts';

const rename = (row: TreeRow): void => openDialog({ name: 'path', from: row.path });

function RowActions({ row }: { row: TreeRow }): ReactNode {
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: it only keeps a click from the row.
    <span className="file-actions" onClick={(event) => event.stopPropagation()}>
      <IconButton icon={Pencil} size="small" tabIndex={-1} label="Rename (F2)" onClick={() => rename(row)} />
      <IconButton icon={Trash2} size="small" tabIndex={-1} label="Delete (Del)" onClick={() => removePath(row.path)} />
    </span>
  );
}

const NONE_CLOSED = new Set<string>();

export function FileTree({ paths, isSearch }: { paths: readonly string[]; isSearch: boolean }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const activeFile = useView((state) => state.activeFile);
  const problems = useAnalysis((state) => state.report?.problems);
  const counts = useMemo(() => countsByPath(problems ?? []), [problems]);
  const [chosen, setChosen] = useState<ReadonlyMap<string, boolean>>(new Map());
  const closed = useMemo(
    () => (isSearch ? NONE_CLOSED : closedFolders(paths.length, chosen)),
    [isSearch, paths, chosen],
  );
  const [onFolder, setOnFolder] = useState<string | null>(null);
  const rows = useMemo(() => treeRows(paths, closed), [paths, closed]);
  const at = rows.findIndex(({ path }) => path === (onFolder ?? activeFile));
  const { indexes, before, after } = useRowWindow(scroller, rows.length, 26, at);

  useEffect(() => {
    setOnFolder(null);
    const above = foldersOf(activeFile ?? '').map((folder) => [folder, true] as const);
    setChosen((earlier) => new Map([...earlier, ...above]));
  }, [activeFile]);

  const moveTo = (row: TreeRow | undefined): void => {
    if (!row) return;
    setOnFolder(row.isFolder ? row.path : null);
    if (!row.isFolder) browseFile(row.path);
  };
  const toggle = ({ path }: TreeRow): void => setChosen(new Map(chosen).set(path, closed.has(path)));
  const onClick = (row: TreeRow): void => {
    moveTo(row);
    if (row.isFolder) toggle(row);
    else if (useLayout.getState().narrow) setFilesOpen(false);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = indexAfterKey(event.key, at, rows.length);
    const row = rows[at];
    if (next !== null) moveTo(rows[next]);
    else if (!row) return;
    else if (event.key === 'F2') rename(row);
    else if (event.key === 'Delete' || event.key === 'Backspace') removePath(row.path);
    else if (event.key === 'Enter' || event.key === ' ') row.isFolder ? toggle(row) : focusPane('editor');
    else if (event.key === 'ArrowRight')
      row.isFolder && closed.has(row.path) ? toggle(row) : moveTo(rows[at + Number(row.isFolder)]);
    else if (event.key !== 'ArrowLeft') return;
    else if (row.isFolder && !closed.has(row.path)) toggle(row);
    else moveTo(rows.findLast(({ depth }, index) => index < at && depth < row.depth));
    event.preventDefault();
  };

  return (
    <div
      ref={scroller}
      role="tree"
      tabIndex={0}
      className="file-tree"
      aria-label="Files"
      aria-activedescendant={indexes.includes(at) ? `file-row-${at}` : undefined}
      onKeyDown={onKeyDown}
    >
      <div style={{ paddingTop: before, paddingBottom: after }}>
        {indexes.map((index) => {
          const row = rows[index] as TreeRow;
          const isOpen = row.isFolder ? !closed.has(row.path) : undefined;
          const Icon = row.isFolder ? (isOpen ? ChevronDown : ChevronRight) : FileText;
          const { error = 0, warning = 0 } = (!isOpen && counts.get(row.path)) || {};
          const tone = error > 0 ? 'error' : 'warning';
          return (
            // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the tree holds the focus and takes the keys.
            <div
              key={row.path}
              id={`file-row-${index}`}
              role="treeitem"
              className={classes('file-row', index === at && 'file-row-current')}
              style={{ paddingLeft: 6 + 12 * row.depth }}
              data-index={index}
              data-path={row.path}
              aria-level={row.depth + 1}
              aria-expanded={isOpen}
              aria-selected={row.path === activeFile}
              onClick={() => onClick(row)}
            >
              <Icon size={14} aria-hidden />
              <span className="truncate grow" data-tip={row.name.length > 20 ? row.path : undefined}>
                {row.name}
              </span>
              {error + warning > 0 && (
                <span className={`file-count tone-${tone}`}>
                  <SeverityIcon tone={tone} size={12} />
                  {error || warning}
                </span>
              )}
              <RowActions row={row} />
            </div>
          );
        })}
      </div>
    </div>
  );
}
