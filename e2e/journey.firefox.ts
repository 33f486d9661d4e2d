import { test as base, expect } from '@playwright/test';
import { CHART } from '../packages/core/src/testing/repositories.ts';
import { Firefox } from './firefox.ts';
import { startHost } from './host.ts';

const SETTLED = '//main[@data-settled="true"]';
const PREVIEW = '//*[@aria-label="Previews"]//*[@role="tabpanel"][not(@hidden)]';
const EDITOR = '//*[@aria-label="Editor"]';
const DIALOG = '//*[@role="dialog"]';

const test = base.extend<{ site: string; visit: (url: string) => Promise<Firefox> }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const host = await startHost();
    await use(host.url);
    await host.stop();
  },
  // Each visit is in a profile of its own.
  // biome-ignore lint/correctness/noEmptyPattern: As above.
  visit: async ({}, use, info) => {
    const started: Firefox[] = [];
    await use(async (url) => {
      const firefox = await Firefox.launch(info.outputPath(`profile-${started.length}`));
      started.push(firefox);
      await firefox.goto(url);
      await firefox.expectText(SETTLED);
      return firefox;
    });
    for (const firefox of started) await firefox.close();
  },
});

/** WebDriver can give a file input only files on disk, and those lose their folders. */
function chooseFiles(files: Record<string, string>): void {
  const input = document.querySelector('input[type=file]:not([webkitdirectory])') as HTMLInputElement;
  const chosen = new DataTransfer();
  for (const [path, text] of Object.entries(files)) chosen.items.add(new File([text], path));
  input.files = chosen.files;
  input.dispatchEvent(new Event('change', { bubbles: true }));
}

async function pickEnvironment(firefox: Firefox, label: string): Promise<void> {
  await firefox.click('//button[starts-with(@aria-label, "Environment: ")]');
  await firefox.click(`${DIALOG}//button[starts-with(normalize-space(), "${label}")]`);
  await firefox.expectText(`//button[@aria-label="Environment: ${label}"]`);
}

test('a chart is opened, edited and shared, and its link opens in another profile', async ({ site, visit }) => {
  test.slow();
  const author = await visit(site);
  await author.evaluate(chooseFiles, CHART);
  await pickEnvironment(author, 'prod');
  await author.click(`${PREVIEW}//button[normalize-space()="b1.prod.example.com"]`);
  await author.expectText(`${EDITOR}//h2`, 'values-prod.yaml');
  await author.expectText(`${EDITOR}//*[contains(@class, "monaco-editor") and contains(@class, "focused")]`, 'prod');
  await author.type('live.example.org');
  await author.expectText(PREVIEW, 'b2.live.example.org');

  await author.click('//button[normalize-space()="Share"]');
  await author.expectText(DIALOG, 'Link copied');
  const link = await author.evaluate(() => navigator.clipboard.readText());
  expect(link).toContain(`${site}#`);

  const colleague = await visit(link);
  await pickEnvironment(colleague, 'dev');
  await colleague.expectText(PREVIEW, 'b2.dev.example.com');
  await pickEnvironment(colleague, 'prod');
  await colleague.expectText(PREVIEW, 'b2.live.example.org');
});
