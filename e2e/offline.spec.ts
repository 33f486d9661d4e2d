import { existsSync } from 'node:fs';
import { test as base, type Page } from '@playwright/test';
import { type Host, startHost } from './host.ts';
import { anotherTab, choose, expectOpen, menuItem, reload, share } from './keeping.ts';
import { CLUSTER } from './samples.ts';
import { expect, Studio } from './studio.ts';

const test = base.extend<{ host: Host; studio: Studio }>({
  serviceWorkers: 'allow',
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  host: async ({}, use) => {
    const host = await startHost();
    await use(host);
    await host.stop();
  },
  studio: ({ page }, use) => use(new Studio(page)),
});

const stored = (page: Page): Promise<void> =>
  expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe('activated');

const versions = (page: Page): Promise<string[]> => page.evaluate(() => caches.keys());

test('after one visit the studio works with its host gone, parts that load late included', async ({ studio, host }) => {
  await studio.open(host.url);
  await stored(studio.page);
  await host.stop();
  await reload(studio);
  await studio.openFiles(CLUSTER);
  await studio.replace('name: orders', 'name: offline');
  const link = await share(studio);
  await studio.page.keyboard.press('Escape');
  await choose(studio, 'New workspace…', 'Other');
  await expectOpen(studio, 'Other');
  expect(await (await anotherTab(studio, link)).text()).toContain('name: offline');

  await studio.button('Settings').click();
  const opened = studio.page.context().waitForEvent('page');
  await studio.dialog.getByRole('link', { name: 'Third-party licences' }).click();
  const notices = (await opened).locator('body');
  // Of the page, the editor and a copy inside it, the worker, and the fonts.
  const names = ['react-dom', 'monaco-editor', 'dompurify', 'mathjs', '@fontsource-variable/inter'];
  for (const name of names) await expect(notices).toContainText(`== ${name} `);
  await expect(notices).toContainText(/SIL Open Font License.*Codicons/s);
});

test('an update leaves an open page working, and keeps its work', async ({ studio, host, page }) => {
  await studio.open(host.url);
  await stored(page);
  await studio.openFiles({ 'a.yaml': '' });
  await studio.type('before');
  host.update();
  const updated = await anotherTab(studio, host.url);
  await expect(updated.page.locator('script[src*="later/"]').first()).toBeAttached();
  await expect.poll(() => versions(page)).toHaveLength(2);
  await expect
    .poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).installing === null))
    .toBe(true);
  await updated.page.close();

  // The old page has yet to load the code for sharing, which its host no longer has.
  await share(studio);
  await page.keyboard.press('Escape');
  await studio.type(' and after');
  await host.stop();
  await reload(studio);
  await expect(page.locator('script[src*="later/"]').first()).toBeAttached();
  expect(await studio.text()).toBe('before and after');
  await expect.poll(() => versions(page)).toEqual([expect.stringContaining('later/')]);
});

test('no request leaves the origin or carries the user’s text, and the policy is never broken', async ({
  studio,
  host,
  context,
}) => {
  const addresses: string[] = [];
  const violations: string[] = [];
  context.on('request', (request) => addresses.push(request.url()));
  await context.exposeFunction('reportViolation', (what: string) => violations.push(what));
  await context.addInitScript(() =>
    addEventListener('securitypolicyviolation', ({ blockedURI, violatedDirective }) =>
      Reflect.get(window, 'reportViolation')(`${violatedDirective} ${blockedURI}`),
    ),
  );
  await studio.open(host.url);
  await studio.openFiles({ ...CLUSTER, 'canary.yaml': `canary: <img src="${host.url}canary">\n` });
  await choose(studio, 'Rename workspace…', `<img src="${host.url}canary">`);
  for (const tab of await studio.page.getByRole('tab', { name: /^(?:Listeners|KRaft|Secret|Sidecars)/ }).all())
    await tab.click();
  await studio.download(await menuItem(studio, 'Export workspace as ZIP'));
  const link = await share(studio);
  await stored(studio.page);
  await anotherTab(studio, link);

  expect(violations).toEqual([]);
  expect(addresses.filter((address) => !address.startsWith(host.url))).toEqual([]);
  expect(host.requests.length).toBeGreaterThan(10);
  for (const request of host.requests) {
    const [, path] = /^GET \/any\/sub\/path\/([\w./-]*) /.exec(request) ?? [];
    expect(existsSync(new URL(`../dist/app/${path}`, import.meta.url)), request).toBe(true);
    expect(request).not.toMatch(/canary|v1\.\d+\./);
  }
});

test('the page’s own policy stops inline script, eval and connections', async ({ studio, host, page }) => {
  await studio.open(host.url);
  const outcomes = await page.evaluate(async () => {
    document.head.append(Object.assign(document.createElement('script'), { text: 'document.title = "ran"' }));
    // Text that is given to a timer is held to the same rule as `eval`.
    Reflect.apply(setTimeout, window, ['document.title = "ran"']);
    const connected = await fetch('./favicon.svg').then(Boolean, () => false);
    await new Promise((resolve) => setTimeout(resolve));
    return { ran: document.title === 'ran', connected };
  });
  expect(outcomes).toEqual({ ran: false, connected: false });
});
