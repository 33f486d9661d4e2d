import './files.css';
import { Download, FilePlus, FolderOpen, RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { openDialog } from '../../session/dialogs.ts';
import { foldersWithHandles } from '../../session/disk/record.ts';
import { downloadAll } from '../../session/downloads.ts';
import { setFilesOpen } from '../../session/layout.ts';
import { useWorkspace } from '../../session/workspace.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { ErrorBoundary } from '../../ui/ErrorBoundary.tsx';
import { NoMatches } from '../../ui/Rows.tsx';
import { useSearch } from '../../ui/Search.tsx';
import { reloadFolders } from './diskCommands.ts';
import { pickFiles } from './FileInputs.tsx';
import { FileTree } from './FileTree.tsx';

const itself = (path: string): string => path;

export function FilePane(): ReactNode {
  const paths = useWorkspace(useShallow((state) => Object.keys(state.files)));
  const canReload = useWorkspace((state) => foldersWithHandles(state).length > 0);
  const { found, query, box } = useSearch('files', paths, itself);
  return (
    <>
      <section className="pane file-pane" aria-label="File list" data-pane="files">
        <div className="pane-header">
          <h2 className="pane-title grow">Files</h2>
          <IconButton icon={FilePlus} size="small" label="New file" onClick={() => openDialog({ name: 'path' })} />
          <IconButton icon={FolderOpen} size="small" label="Open a folder" onClick={() => pickFiles('folder')} />
          <IconButton
            icon={Download}
            size="small"
            label="Download all files"
            disabled={paths.length === 0}
            onClick={() => void downloadAll()}
          />
        </div>
        {box}
        <ErrorBoundary name="The file list">
          {found.length > 0 && <FileTree paths={found} isSearch={query !== ''} />}
        </ErrorBoundary>
        {query && found.length === 0 && <NoMatches query={query} />}
        <div className="file-hint stack">
          {canReload && (
            <Button size="small" icon={RefreshCw} onClick={reloadFolders}>
              Reload from disk
            </Button>
          )}
          <p className="caption">Paste YAML or drop files anywhere. Nothing leaves this browser.</p>
        </div>
      </section>
      <button
        type="button"
        className="file-scrim"
        aria-label="Back to the editor"
        onClick={() => setFilesOpen(false)}
      />
    </>
  );
}
