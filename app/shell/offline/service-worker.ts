/**
 * Keeps a copy of the whole site. The page comes from the network when that answers, so a reload is all that an update
 * takes, and no open page is ever reloaded for one. It never sees the user's work.
 */
export {};

/** Written in by the build. */
declare const SITE: { version: string; files: string[] };

// The DOM's types and a service worker's cannot be loaded together, so this is the part that is used.
interface WorkerEvent {
  request: Request;
  data: unknown;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(options: { includeUncontrolled: true }): Promise<{ url: string }[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;
/** Several copies of Slipway may share an origin. */
const PREFIX = `slipway ${scope} `;
const CACHE = PREFIX + SITE.version;
const PAGE = new URL('index.html', scope).href;
/** These keep their names from one version to the next. The other files' names change with their content. */
const PAGES = [PAGE, new URL('third-party-notices.txt', scope).href];
const ADDRESSES = new Set(SITE.files.map((file) => new URL(file, scope).href));
const NETWORK_MS = 3000;

async function install(): Promise<void> {
  const requests = [...ADDRESSES].map(
    (address) => new Request(address, { cache: PAGES.includes(address) ? 'no-cache' : 'default' }),
  );
  await (await caches.open(CACHE)).addAll(requests);
  await self.skipWaiting();
}

async function page(request: Request, address: string): Promise<Response> {
  const network = fetch(request);
  const late = new Promise<null>((resolve) => setTimeout(resolve, NETWORK_MS, null));
  const fresh = await Promise.race([network.catch(() => null), late]);
  if (fresh && fresh.status < 500) return fresh;
  const kept = await caches.match(address, { cacheName: CACHE, ignoreVary: true });
  // Some hosts redirect `index.html`, and a browser refuses a redirected response for a page.
  return kept ? new Response(kept.body, kept) : network;
}

/** A page that was open before an update still asks for the files of its own version. */
async function file(request: Request): Promise<Response> {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  for (const cacheName of new Set([CACHE, ...names])) {
    const kept = await caches.match(request, { cacheName, ignoreVary: true });
    if (kept) return kept;
  }
  return fetch(request);
}

/** Drops other versions once the only open page, which names one of its scripts, is of this one. */
async function tidy(script: unknown): Promise<void> {
  const pages = (await self.clients.matchAll({ includeUncontrolled: true })).filter(({ url }) => url.startsWith(scope));
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  const { installing, waiting } = self.registration;
  if (pages.length > 1 || !ADDRESSES.has(String(script)) || installing || waiting) return;
  await Promise.all(names.map((name) => caches.delete(name)));
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
self.addEventListener('message', (event) => event.waitUntil(tidy(event.data)));
self.addEventListener('fetch', (event) => {
  const { url, method, mode } = event.request;
  const address = url.replace(/[?#].*/, '');
  if (method !== 'GET' || !address.startsWith(scope)) return;
  if (mode !== 'navigate') event.respondWith(file(event.request));
  else if (address === scope) event.respondWith(page(event.request, PAGE));
  else if (PAGES.includes(address)) event.respondWith(page(event.request, address));
});
