import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { launchOptions } from '../../../../e2e/chromium.ts';
import { Studio } from '../../../../e2e/studio.ts';
import { requireChromium } from '../../scripts/chromium.js';
import { leftOut, type Part, type Result, type Rows } from '../measure.ts';
import { fleet, largeFile, manyBrokers, manySidecars, manyUsers } from '../workloads.ts';
import { firstLoad } from './first-load.ts';
import { heapGrowth } from './heap.ts';
import { scrolling } from './scrolling.ts';
import { IN_PHALANX, keystrokeInPhalanx, keystrokeToPaint } from './typing.ts';

type Measure = (studio: Studio) => Promise<Result>;

/** Each measure gets a new profile, on the built site as `slipway` serves it. */
async function inChromium(...measures: Measure[]): Promise<Part> {
  const browser = await chromium.launch({ ...launchOptions, executablePath: await requireChromium() });
  const server = spawn(process.execPath, ['packages/cli/bin/slipway.js', '--port', '0']);
  try {
    const [line] = await Promise.race([once(server.stdout, 'data'), once(server, 'close')]);
    const baseURL = /http:\S+/.exec(String(line))?.[0];
    if (!baseURL) throw new Error('The server did not start. Run `npm run build`.');
    const results: Result[] = [];
    for (const measure of measures) {
      const context = await browser.newContext({
        baseURL,
        viewport: { width: 1440, height: 900 },
        serviceWorkers: 'block',
      });
      results.push(await measure(new Studio(await context.newPage())));
      await context.close();
    }
    return { results, details: `The browser was Chromium ${browser.version()}, headless and without a GPU.` };
  } finally {
    server.kill();
    await browser.close();
  }
}

export const browserRows = (phalanx: string): Rows => ({
  phalanx: async () =>
    existsSync(phalanx)
      ? inChromium(keystrokeInPhalanx(phalanx))
      : leftOut('phalanx is not at hand; see `--phalanx`', IN_PHALANX),
  typing: () =>
    inChromium(
      keystrokeToPaint('one file, 2,000 lines', largeFile(2_000), 50),
      keystrokeToPaint('fleet, 2,000 lines', fleet(2_000), 50),
      keystrokeToPaint('one file, 20,000 lines', largeFile(20_000), 100),
      keystrokeToPaint('fleet, 20,000 lines', fleet(20_000), 100),
    ),
  scrolling: () =>
    inChromium(
      scrolling('1,000 brokers', manyBrokers(1_000), 'Listeners', 'events-0-brokers-999'),
      scrolling('5,000 users', manyUsers(5_000), 'Secret labels', 'client-4999'),
      scrolling('1,000 sidecars', manySidecars(1_000), 'Sidecars', 'logger-199'),
    ),
  size: () => inChromium(firstLoad),
  heap: () => inChromium(heapGrowth(fleet(2_000))),
});
