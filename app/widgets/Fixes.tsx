import type { Fix, Refusal } from '@slipway/core/view';
import { Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import { applyFix } from '../session/edits.ts';
import { Button } from '../ui/Button.tsx';
import { Callout } from '../ui/Callout.tsx';
import { Message } from '../ui/Message.tsx';
import { useStale } from '../ui/stale.ts';

/** A button for each fix. */
export function Fixes({ fixes }: { fixes: readonly Fix[] }): ReactNode {
  const stale = useStale();
  return fixes.map((fix) => (
    <Button
      key={fix.title}
      size="small"
      className="button-fix"
      icon={Wrench}
      disabled={stale}
      onClick={() => applyFix(fix)}
    >
      <span>
        <Message text={fix.title} />
      </span>
    </Button>
  ));
}

export function RefusalNote({ refusal }: { refusal: Refusal }): ReactNode {
  return (
    <Callout tone="warning" actions={refusal.fixes.length > 0 && <Fixes fixes={refusal.fixes} />}>
      {refusal.reason}
    </Callout>
  );
}

export function Notes({ notes }: { notes: readonly string[] }): ReactNode {
  if (notes.length === 0) return null;
  return (
    <ul className="bullets">
      {[...new Set(notes)].map((note) => (
        <li key={note}>
          <Message text={note} />
        </li>
      ))}
    </ul>
  );
}
