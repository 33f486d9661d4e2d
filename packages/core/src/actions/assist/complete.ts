import type { Analysis } from '../../report/analysis.ts';
import { completeKey } from './complete-keys.ts';
import { completeValue } from './complete-values.ts';
import { contextAt } from './context.ts';
import { pointerOffers } from './patches.ts';
import { isAt } from './place.ts';
import type { Completion, Cursor } from './types.ts';

/** What can be typed at the cursor under its resource's release, the likeliest first. */
export function complete(analysis: Analysis, cursor: Cursor): Completion[] {
  const context = contextAt(analysis, cursor);
  if (!context) return [];
  const { site } = context;
  const { subject, target } = site.place;
  if (subject.patches && site.role === 'value' && isAt(site.place, 'path')) {
    const typed = context.text.slice(site.start, context.offset);
    const start = site.start + typed.lastIndexOf('/') + 1;
    const end = context.offset + context.text.slice(context.offset, site.end).search(/\/|$/);
    const offers = typed.startsWith('/') ? pointerOffers(subject.patches, typed, target) : [];
    return offers.map((offer) => ({ ...offer, start, end }));
  }
  if (site.role === 'value') return completeValue({ ...context, site });
  return completeKey({ ...context, site }).map((offer) => ({ ...offer, start: site.start, end: site.end }));
}
