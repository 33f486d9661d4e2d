/** Files with made-up credentials, each the word `CANARY`. They live outside the project, in `SLIPWAY_SHARED`. */
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { decodeLink } from '../packages/core/src/formats/link.ts';
import { share } from './keeping.ts';
import { expect, test } from './reviewing.ts';

const FOLDER = join(process.env.SLIPWAY_SHARED ?? join(import.meta.dirname, '../../shared'), 'credentials');

const paths = readdirSync(FOLDER, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile() && entry.name !== 'README.md')
  .map((entry) => join(entry.parentPath, entry.name));

/** The same files with other credentials, as if they were opened one by one. */
const earlier = Object.fromEntries(
  paths.map((path) => [basename(path), readFileSync(path, 'utf8').replaceAll('CANARY', 'CANARY0')]),
);

test('no credential is in a link, a shared file or a review export', async ({ studio, review }) => {
  test.slow();
  await studio.openFolder(FOLDER);
  await review.baselineFromFiles(earlier);
  await studio.chooseFile('credentials/connector-and-env.yaml');
  await review.noteOnLine('database.password', 'Rotate this.');

  const link = decodeLink(await share(studio));
  expect(link.ok && Object.keys(link.value.files).length).toBeGreaterThanOrEqual(paths.length);
  await studio.button(/^Show \d+ more/).click();
  for (const path of paths.filter((one) => readFileSync(one, 'utf8').includes('CANARY')))
    await expect(studio.dialog).toContainText(basename(path));
  const { bytes } = await studio.download(studio.button('Download as a file'));
  const file = Object.values(unzipSync(bytes)).map((entry) => strFromU8(entry));
  await studio.page.keyboard.press('Escape');
  const { markdown, html } = await review.export();
  expect(markdown).toContain('database.password: REDACTED');
  for (const text of [JSON.stringify(link), ...file, markdown, html]) expect(text).not.toContain('CANARY');

  await studio.dialog.getByLabel('Include the values of Secrets').check();
  await expect.poll(async () => (await review.export()).html).toContain('CANARY');
});
