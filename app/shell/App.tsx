import './shell.css';
import './panes.css';
import { type ReactNode, useEffect } from 'react';
import { DropZone } from '../features/files/DropZone.tsx';
import { ProblemAnnouncer } from '../features/problems/ProblemCounts.tsx';
import { NoticeBar } from '../features/workspaces/NoticeBar.tsx';
import { useView } from '../session/view.ts';
import { classes } from '../ui/classes.ts';
import { ErrorBoundary } from '../ui/ErrorBoundary.tsx';
import { Toasts } from '../ui/Toasts.tsx';
import { TooltipLayer } from '../ui/Tooltip.tsx';
import { Dialogs } from './Dialogs.tsx';
import { Frame } from './Frame.tsx';
import { listenForShortcuts } from './shortcuts.ts';
import { TopBar } from './TopBar.tsx';

export function App(): ReactNode {
  const presenting = useView((state) => state.presenting);
  useEffect(listenForShortcuts, []);
  return (
    <div className={classes('app', presenting && 'presenting')}>
      <ErrorBoundary name="The top bar">
        <TopBar />
      </ErrorBoundary>
      <NoticeBar />
      <ErrorBoundary name="The studio">
        <Frame />
      </ErrorBoundary>
      <section id="layers" aria-label="Menus and notifications">
        <Dialogs />
        <DropZone />
        <Toasts />
        <TooltipLayer />
        <ProblemAnnouncer />
      </section>
    </div>
  );
}
