import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';

const SITE = new URL('../dist/app/', import.meta.url);
const BASE = '/any/sub/path/';
const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.txt': 'text/plain',
  '.svg': 'image/svg+xml',
};

export interface Host {
  url: string;
  /** The method, address and headers of every request. */
  requests: string[];
  /** Serves a later release, whose files all have other addresses. The earlier ones are gone. */
  update(): void;
  stop(): Promise<void>;
}

/** A plain static host on loopback. It forbids caching, so that only the service worker can keep the site. */
export async function startHost(): Promise<Host> {
  const requests: string[] = [];
  let assets = 'assets/';
  async function contentOf(path: string): Promise<Buffer | string> {
    if (path.includes('/') && !path.startsWith(assets)) throw new Error('Gone');
    const content = await readFile(new URL(path.replace(assets, 'assets/'), SITE));
    if (path.includes('/')) return content;
    return String(content).replaceAll('assets/', assets).replace('"version":"', `$&${assets}`);
  }
  const server = createServer(({ method, url = '', headers }, response) => {
    requests.push(`${method} ${url} ${JSON.stringify(headers)}`);
    const path = url.slice(BASE.length) || 'index.html';
    const type = TYPES[extname(path)] ?? 'application/octet-stream';
    contentOf(path).then(
      (content) => response.writeHead(200, { 'content-type': type, 'cache-control': 'no-store' }).end(content),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${BASE}`,
    requests,
    update() {
      assets = 'later/';
    },
    stop: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
