import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { expect, test } from './studio.ts';

const PHALANX = join(process.env.SLIPWAY_SHARED ?? '../shared', 'upstream/repositories/phalanx');
const CHART = join(PHALANX, 'applications/sasquatch');

/** The brokers' hosts of each site, straight from its values file. Some sites give their brokers none. */
const SITES = readdirSync(CHART).flatMap((file) => {
  const site = /^values-(.+)\.yaml$/.exec(file)?.[1];
  const kafka = site && parse(readFileSync(join(CHART, file), 'utf8'))?.['strimzi-kafka']?.kafka;
  const hosts = kafka?.listeners?.external?.enabled
    ? kafka.externalListener?.brokers?.flatMap(({ host }) => host ?? [])
    : [];
  return hosts?.length > 0 ? [{ site, file, hosts }] : [];
});

test('phalanx opens with no set-up, and a host of each site leads to its values file', async ({ studio, page }) => {
  test.setTimeout(600_000);
  expect(SITES.length).toBeGreaterThan(5);
  await studio.openFolder(PHALANX);
  await expect(page.getByText(/^Reading \d+ more/)).toBeHidden({ timeout: 120_000 });
  for (const { site, file, hosts } of SITES) {
    await studio.pickEnvironment(site);
    for (const host of hosts)
      await expect(studio.preview.getByRole('button', { name: host, exact: true })).toBeVisible();
    await studio.preview.getByRole('button', { name: hosts[0], exact: true }).click();
    await expect(studio.editor.getByRole('heading')).toContainText(file);
    expect(await studio.selection()).toContain(hosts[0]);
  }
});
