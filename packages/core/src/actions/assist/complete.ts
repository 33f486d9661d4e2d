import type { Analysis } from '../../report/analysis.ts';
import { completeKey } from './complete-keys.ts';
import { completeValue } from './complete-values.ts';
import { contextAt } from './context.ts';
import type { Completion, Cursor } from './types.ts';

/** What can be typed at the cursor under its resource's release, the likeliest first. */
export function complete(analysis: Analysis, cursor: Cursor): Completion[] {
  const context = contextAt(analysis, cursor);
  if (!context) return [];
  const { site } = context;
  if (site.role === 'value') return completeValue({ ...context, site });
  return completeKey({ ...context, site }).map((offer) => ({ ...offer, start: site.start, end: site.end }));
}
