import { bySeverity, type Problem } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { Callout } from '../ui/Callout.tsx';

const SHOWN = 8;

/** The problems that a change would bring. Their fixes are for text that does not exist yet, so none is offered. */
export function Consequences({ problems }: { problems: readonly Problem[] }): ReactNode {
  const ranked = bySeverity(problems);
  return (
    <>
      {ranked.slice(0, SHOWN).map(({ severity, message, detail }) => (
        <Callout key={detail.fingerprint} tone={severity}>
          {message}
        </Callout>
      ))}
      {problems.length > SHOWN && <p className="caption">And {problems.length - SHOWN} more.</p>}
      {problems.some(({ fixes }) => fixes.length > 0) && (
        <p className="caption">Once you apply the change, the problem list offers fixes.</p>
      )}
    </>
  );
}
