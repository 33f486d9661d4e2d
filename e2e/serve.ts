import { once } from 'node:events';
import { realpathSync } from 'node:fs';
import { createServer } from 'node:http';
import type { FullConfig } from '@playwright/test';
import { staticSite } from '../packages/cli/src/site.ts';

/** Serves the built site at the tests' `baseURL`, and nowhere else, until they end. */
export default async function serve({ projects }: FullConfig): Promise<() => void> {
  const { hostname, port, pathname } = new URL(projects[0]?.use.baseURL ?? '');
  const site = staticSite(realpathSync(new URL('../dist/app', import.meta.url)));
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(pathname)) return void response.writeHead(404).end();
    request.url = request.url.replace(pathname, '/');
    site(request, response);
  });
  await once(server.listen(Number(port), hostname), 'listening');
  return () => server.close().closeAllConnections();
}
