import { describeWhy, type Why } from '@slipway/core/view';
import type { ReactNode } from 'react';
import { reveal, setHoverHighlight, useCursorHighlight } from '../session/view.ts';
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

const clearHighlight = (): void => setHoverHighlight(null);

/**
 * A value that can say why. Hover or focus highlights its source, and a click selects it. While the cursor is in that
 * source, the value is highlighted, and so is the table row or `.highlight-row` around it.
 */
export function Derived({ why, className, label, children }: DerivedProps): ReactNode {
  const span = useStale() ? null : why.span;
  const highlighted = useCursorHighlight(span);
  return (
    <button
      type="button"
      className={classes('derived', !span && 'derived-sourceless', highlighted && 'cursor-highlight', className)}
      aria-label={label}
      data-tip={describeWhy(why)}
      onPointerEnter={() => setHoverHighlight(span)}
      onPointerLeave={clearHighlight}
      onFocus={() => setHoverHighlight(span)}
      onBlur={clearHighlight}
      onClick={() => span && reveal(span)}
    >
      {children}
    </button>
  );
}
