import type { CSSProperties, ReactNode } from 'react';
import { FilePane } from '../features/files/FilePane.tsx';
import { Dock } from '../features/problems/Dock.tsx';
import { ProblemCounts } from '../features/problems/ProblemCounts.tsx';
import { ReviewSlot } from '../features/review/ReviewButton.tsx';
import { useAnalysis } from '../session/analysis.ts';
import { useLayout } from '../session/layout.ts';
import { useIntake } from '../session/reading.ts';
import { useSession } from '../session/session.ts';
import { showPane, useView } from '../session/view.ts';
import { useWorkspace } from '../session/workspace.ts';
import { classes } from '../ui/classes.ts';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { EditorPane } from './EditorPane.tsx';
import { PreviewPane } from './PreviewPane.tsx';
import { Splitter } from './Splitter.tsx';

function PaneTabs(): ReactNode {
  const pane = useView((state) => state.pane);
  return (
    <nav className="pane-tabs" aria-label="Panes">
      <button type="button" className="tab" aria-pressed={pane === 'edit'} onClick={() => showPane('edit')}>
        Edit <ProblemCounts />
      </button>
      <button type="button" className="tab" aria-pressed={pane === 'preview'} onClick={() => showPane('preview')}>
        Preview
      </button>
    </nav>
  );
}

/** Says whether the previews describe the text as it is now. Its children do not render again when that changes. */
function Main({ className, children }: { className: string; children: ReactNode }): ReactNode {
  const revision = useWorkspace((state) => state.revision);
  const analysed = useAnalysis((state) => state.revision);
  const reading = useIntake((state) => state.reading);
  const { files, editor, dock } = useLayout();
  const sizes = { '--files': `${files}px`, '--editor': `${editor}%`, '--dock': `${dock}px` } as CSSProperties;
  return (
    <main className={className} style={sizes} data-settled={revision > 0 && revision === analysed && reading === 0}>
      {children}
    </main>
  );
}

/** Every layout is the same elements, shown or hidden, so that the editor and previews keep their state. */
export function Frame(): ReactNode {
  const pane = useView((state) => state.pane);
  const presenting = useView((state) => state.presenting);
  // A pane with a key forgets its search and its folded rows when another workspace opens.
  const { id } = useSession();
  const filesOpen = useLayout((state) => state.filesOpen);
  const dockOpen = useLayout((state) => state.dockOpen);
  return (
    <>
      {!presenting && <PaneTabs />}
      <Main className={classes('frame', !presenting && `frame-${pane}`)}>
        {filesOpen && (
          <>
            <FilePane key={id} />
            <Splitter name="files" label="Width of the file list" />
          </>
        )}
        <div className="halves">
          <div className="source">
            <EditorPane />
            {dockOpen && <Splitter name="dock" label="Height of the problem list" />}
            <ErrorBoundary name="The problem list">
              <Dock key={id} />
            </ErrorBoundary>
          </div>
          <Splitter name="editor" label="Width of the editor" />
          <PreviewPane />
        </div>
        <ReviewSlot key={id} />
      </Main>
    </>
  );
}
