import { Check, Link } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useRef, useState } from 'react';
import { useCommands } from '../../session/commands.ts';
import { useLibrary } from '../../session/storage/library.ts';
import { Button } from '../../ui/Button.tsx';
import { writeClipboard } from '../../ui/clipboard.ts';
import { ErrorBoundary } from '../../ui/ErrorBoundary.tsx';
import { Popover } from '../../ui/Popover.tsx';
import type { Extras, Outgoing } from './outgoing.ts';

const SharePanel = lazy(() => import('./SharePanel.tsx'));

export type Shared = { extras: Extras } & ({ outgoing: Outgoing; copied: boolean } | { error: string });

async function copyLink(extras: Extras): Promise<Shared> {
  const prepared = import('./outgoing.ts').then(({ prepareOutgoing }) => prepareOutgoing(extras));
  const link = prepared.then((outgoing) => outgoing.link ?? Promise.reject(new Error('There is no link.')));
  const [made, copy] = await Promise.allSettled([prepared, writeClipboard(link), link]);
  if (made.status === 'rejected') return { extras, error: String(made.reason?.message ?? made.reason) };
  return { extras, outgoing: made.value, copied: copy.status === 'fulfilled' };
}

/** Copies the link on one click, and then says what is in it. Extras are included only until the panel closes. */
export function ShareButton(): ReactNode {
  const ready = useLibrary((state) => state.open !== null);
  const [open, setOpen] = useState(false);
  const [shared, setShared] = useState<Shared | null>(null);
  const latest = useRef(0);
  const share = async (extras: Extras): Promise<void> => {
    const turn = ++latest.current;
    const result = await copyLink(extras);
    if (turn === latest.current) setShared(result);
  };
  const start = (): void => {
    setShared(null);
    setOpen(true);
    void share({});
  };
  useCommands([{ title: 'Share a link to this design', group: 'Workspace', keywords: 'copy url send', run: start }]);

  const trigger = (
    <Button
      variant="primary"
      icon={open && shared && 'copied' in shared && shared.copied ? Check : Link}
      disabled={!ready}
      onClick={(event) => {
        // A second click copies again, where it would otherwise close the panel.
        event.preventDefault();
        start();
      }}
    >
      <span className="wide-only">Share</span>
    </Button>
  );
  const waiting = <p className="muted">Making the link…</p>;
  return (
    <Popover trigger={trigger} label="Link to this design" align="end" open={open} onOpenChange={setOpen}>
      <div className="stack" aria-live="polite">
        <ErrorBoundary name="Sharing">
          <Suspense fallback={waiting}>{shared ? <SharePanel shared={shared} onShare={share} /> : waiting}</Suspense>
        </ErrorBoundary>
      </div>
    </Popover>
  );
}
