import { Download, FileCode, FilePlus, PanelLeft, Pencil, Shapes, TextWrap, Trash2, Upload } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import { pickFiles } from '../features/files/FileInputs.tsx';
import { UnsavedBar } from '../features/files/UnsavedBar.tsx';
import { LineNoteButton } from '../features/review/ReviewButton.tsx';
import { openDialog } from '../session/dialogs.ts';
import { downloadFile } from '../session/downloads.ts';
import { removePath } from '../session/files.ts';
import { focusPane } from '../session/focus.ts';
import { setFilesOpen, setWrapLines, useLayout } from '../session/layout.ts';
import { useView } from '../session/view.ts';
import { useWorkspace } from '../session/workspace.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { Chip } from '../ui/Chip.tsx';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { EmptyState } from '../widgets/EmptyState.tsx';

const Editor = lazy(() => import('../features/editor/Editor.tsx'));

const leaveEditor = (): void => focusPane('problems');

function NoFiles(): ReactNode {
  const actions = (
    <>
      <Button icon={Upload} onClick={() => pickFiles('files')}>
        Choose files
      </Button>
      <Button icon={FilePlus} onClick={() => openDialog({ name: 'path' })}>
        New file
      </Button>
      <Button icon={Shapes} onClick={() => openDialog({ name: 'gallery' })}>
        See examples
      </Button>
    </>
  );
  return (
    <EmptyState icon={FileCode} title="No files yet" actions={actions}>
      Paste YAML anywhere, or drop files and folders here. They never leave this browser.
    </EmptyState>
  );
}

function FileHeading({ path }: { path: string }): ReactNode {
  const isExample = useWorkspace((state) => state.example !== null);
  const wrapLines = useLayout((state) => state.wrapLines);
  const cut = path.lastIndexOf('/') + 1;
  return (
    <>
      <h2 className="editor-path" data-tip={cut > 0 ? path : undefined}>
        <span className="truncate muted">{path.slice(0, cut)}</span>
        <span className="truncate">{path.slice(cut)}</span>
      </h2>
      {isExample && (
        <Chip tone="accent" tip="Until you edit it, files that you open, drop or paste take its place.">
          Example
        </Chip>
      )}
      <span className="push" />
      <IconButton
        icon={TextWrap}
        label="Wrap long lines"
        aria-pressed={wrapLines}
        onClick={() => setWrapLines(!wrapLines)}
      />
      <LineNoteButton />
      <IconButton icon={Pencil} label="Rename this file" onClick={() => openDialog({ name: 'path', from: path })} />
      <IconButton icon={Download} label="Download this file" onClick={() => downloadFile(path)} />
      <IconButton icon={Trash2} label="Delete this file" onClick={() => removePath(path)} />
    </>
  );
}

export function EditorPane(): ReactNode {
  const path = useView((state) => state.activeFile);
  const loaded = useWorkspace((state) => state.revision > 0);
  const filesOpen = useLayout((state) => state.filesOpen);
  return (
    <section className="pane editor-pane" aria-label="Editor" data-pane="editor">
      <div className="pane-header editor-header">
        <IconButton
          icon={PanelLeft}
          label={filesOpen ? 'Hide the file list' : 'Show the file list'}
          onClick={() => setFilesOpen(!filesOpen)}
        />
        {path !== null && <FileHeading path={path} />}
      </div>
      {path === null && loaded && <NoFiles />}
      <div className="editor-body" hidden={path === null}>
        <ErrorBoundary name="The editor">
          <Suspense fallback={<p className="loading">Loading the editor…</p>}>
            <Editor onLeave={leaveEditor} />
          </Suspense>
        </ErrorBoundary>
      </div>
      <UnsavedBar />
    </section>
  );
}
