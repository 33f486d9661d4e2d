import type { Span } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { reveal } from '../session/view.ts';
import { Button } from '../ui/Button.tsx';
import { classes } from '../ui/classes.ts';
import { SeverityIcon } from '../ui/SeverityIcon.tsx';
import { StaleContext, useStale } from '../ui/stale.ts';

/** Wrap every item in this, with its `detail.stale`. The children keep their state when that comes and goes. */
export function Stale({ span, children }: { span: Span | null | undefined; children: ReactNode }): ReactNode {
  const inherited = useStale();
  return (
    <div className={classes('stale-frame', span && 'stale')}>
      {span && !inherited && (
        <p className="stale-note">
          <SeverityIcon tone="warning" size={12} />
          <span>Out of date: the YAML does not parse.</span>
          <Button variant="link" onClick={() => reveal(span)}>
            Go to the error
          </Button>
        </p>
      )}
      <div className="stale-content stack">
        <StaleContext value={inherited || Boolean(span)}>{children}</StaleContext>
      </div>
    </div>
  );
}
