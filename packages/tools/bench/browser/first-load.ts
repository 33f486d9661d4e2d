import { ok } from 'node:assert';
import { gzipSync } from 'node:zlib';
import type { Studio } from '../../../../e2e/studio.ts';
import { figure, type Result } from '../measure.ts';

const MAX_KB = 350;

/** Monaco is held back for good, which proves that the preview does without it. Every other script is counted. */
export async function firstLoad(studio: Studio): Promise<Result> {
  const sizes = new Map<string, number>();
  let heldBack = 0;
  await studio.page.context().route('**/*.js', async (route) => {
    const { pathname } = new URL(route.request().url());
    const response = await route.fetch();
    const script = await response.body();
    if (script.includes('MonacoEnvironment')) {
      heldBack++;
      return;
    }
    sizes.set(pathname, gzipSync(script).length);
    await route.fulfill({ response });
  });
  await studio.page.goto('./', { waitUntil: 'commit' });
  await studio.preview.getByRole('table').first().waitFor();
  ok(heldBack > 0, 'Monaco was not recognised, so the count is void.');

  const kilobytes = (paths: string[]): number => paths.reduce((sum, path) => sum + (sizes.get(path) ?? 0), 0) / 1000;
  const total = kilobytes([...sizes.keys()]);
  const worker = kilobytes([...sizes.keys()].filter((path) => path.includes('/worker-')));
  ok(worker > 0, 'The worker was not seen, so the count is void.');
  return {
    measure: 'JavaScript before the first preview, gzipped',
    target: `${MAX_KB} kB`,
    measured: `${figure(total)} kB, of which the worker is ${figure(worker)}`,
    met: total <= MAX_KB,
  };
}
