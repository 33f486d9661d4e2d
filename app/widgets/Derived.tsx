import type { Why } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { reveal, tint, useCursorHighlight } from '../session/view.ts';
import { classes } from '../ui/classes.ts';
import { useStale } from '../ui/stale.ts';

export interface DerivedProps {
  why: Why;
  /** Add `mono` for anything that can be pasted. */
  className?: string;
  /** Its name, where what is drawn is shortened. */
  label?: string;
  children: ReactNode;
}

const untint = (): void => tint(null);

/**
 * A value that can say why. Hover or focus tints its source; a click selects it. It is lit while the cursor is in
 * its span, and so is the table row, or the element of class `lights`, that holds it.
 */
export function Derived({ why, className, label, children }: DerivedProps): ReactNode {
  const span = useStale() ? null : why.span;
  const lit = useCursorHighlight(span);
  return (
    <button
      type="button"
      className={classes('derived', !span && 'derived-sourceless', lit && 'lit', className)}
      aria-label={label}
      data-tip={why.reason}
      onPointerEnter={() => tint(span)}
      onPointerLeave={untint}
      onFocus={() => tint(span)}
      onBlur={untint}
      onClick={() => span && reveal(span)}
    >
      {children}
    </button>
  );
}
