import { access } from './access/index.ts';
import { kraft } from './kraft/index.ts';
import { labels } from './labels/index.ts';
import { listeners } from './listeners/index.ts';
import { sidecars } from './sidecars/index.ts';
import type { Preview } from './types.ts';

/** The tabs, in order. */
export const PREVIEWS: readonly Preview[] = [listeners, kraft, labels, sidecars, access];
