/** Links that arrive in the address bar. The code that reads them is loaded only when one does. */

import { whileReading } from '../../session/reading.ts';
import { notify } from '../../session/storage/notices.ts';

/** A Slipway link, or what is left of one, and not an anchor in the page. */
const LOOKS_LIKE_LINK = /^#(?:v\d|.{40})/;

/** False if the link is worth another try after a reload. */
export async function openLink(link: string): Promise<boolean> {
  const reader = await import('./receive.ts').catch(() => null);
  if (reader) return reader.receiveLink(link);
  const message = 'Part of Slipway could not be loaded. Reload the page while online.';
  notify({ topic: 'received', tone: 'error', title: 'The link was not opened.', message });
  return false;
}

export async function openAddress(): Promise<void> {
  const { hash } = location;
  if (!LOOKS_LIKE_LINK.test(hash)) return;
  const isDone = await openLink(hash);
  // The address would otherwise go on showing a workspace that the user has since changed.
  if (isDone && location.hash === hash) history.replaceState(null, '', location.pathname + location.search);
}

/** Opens each link that reaches the address from now on, and one that has since it was `seen`. */
export function followLinks(seen: string): void {
  const follow = (): void => void whileReading(openAddress);
  addEventListener('hashchange', follow);
  if (location.hash !== '' && location.hash !== seen) follow();
}
