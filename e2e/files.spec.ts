import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { writeFolder } from './folders.ts';
import { choose, notices } from './keeping.ts';
import { CLUSTER, KAFKA, POOL, USER } from './samples.ts';
import { expect, test } from './studio.ts';

const writeRepository = (root) =>
  writeFolder(root, {
    'kafka/kafka.yaml': KAFKA,
    'kafka/pool.yml': Buffer.from(`\uFEFF${POOL.replaceAll('\n', '\r\n')}`, 'utf16le'),
    '.git/HEAD': 'ref: refs/heads/main',
    'node_modules/left/index.js': '',
    'logo.png': 'png',
  });

async function expectRepository(studio) {
  await expect(studio.files).toHaveText(['repo/kafka', 'kafka.yaml', 'pool.yml']);
  for (const skipped of ['.git', 'node_modules', 'logo.png']) await expect(studio.toasts).toContainText(skipped);
  await expect(studio.preview).toContainText('broker-2.example.com');
}

test('the first visit fills every preview, and opened files take its place until Undo', async ({ studio, page }) => {
  await expect(page.getByRole('tab')).toHaveText([
    /^Listeners \d/,
    /^KRaft \d/,
    /^Secret labels \d/,
    /^Sidecars \d/,
    /^Access \d/,
  ]);
  const starter = await studio.files.allTextContents();
  await studio.openFiles({ 'mine.yaml': `${KAFKA}---\n${POOL}` });
  await expect(studio.files).toHaveText(['mine.yaml']);
  await expect(studio.preview).toContainText('9002');
  await studio.button('Undo').click();
  await expect(studio.files).toHaveText(starter);
});

test('an example that was edited is kept', async ({ studio }) => {
  const count = await studio.files.count();
  await studio.type('#');
  await studio.openFiles({ 'mine.yaml': USER });
  await expect(studio.files).toHaveCount(count + 1);
});

test('a paste on the page makes a file, and opens the preview that shows it', async ({ studio, page }) => {
  await studio.setClipboard(USER);
  await page.keyboard.press('ControlOrMeta+v');
  await expect(studio.files).toHaveText([/^pasted\.yaml/]);
  await expect(page.getByRole('tab', { selected: true })).toHaveText(/^Secret labels/);
  await expect(studio.preview).toContainText('strimzi-alice');
});

test('a resource pasted into the untouched example replaces it, and the undo key brings it back', async ({
  studio,
}) => {
  const starter = await studio.files.allTextContents();
  await studio.paste(KAFKA);
  expect(await studio.text()).toBe(KAFKA);
  await expect(studio.files).toHaveCount(1);
  await studio.undo();
  await expect(studio.files).toHaveText(starter);
});

test('an opened folder keeps its paths, and says what was skipped', async ({ studio }, info) => {
  await studio.openFolder(await writeRepository(info.outputPath('repo')));
  await expectRepository(studio);
});

test('so does a dropped folder', async ({ studio, page }, info) => {
  const data = { items: [], files: [await writeRepository(info.outputPath('repo'))], dragOperationsMask: 1 };
  const browser = await page.context().newCDPSession(page);
  const drag = (type, x = 400) => browser.send('Input.dispatchDragEvent', { type, x, y: 300, data });
  await drag('dragEnter');
  await drag('dragOver');
  await expect(page.getByText('Drop files or folders')).toBeVisible();
  await drag('drop', 1000);
  await expectRepository(studio);
});

test('a binary file adds nothing, and says why', async ({ studio }) => {
  const count = await studio.files.count();
  await studio.openFiles({ tool: Buffer.from([1, 2, 0, 0]) });
  await expect(studio.toasts).toContainText('Nothing was added. Skipped the binary file tool.');
  await expect(studio.files).toHaveCount(count);
});

test('a Latin-1 file keeps its accents', async ({ studio }) => {
  const text = '# Zürich, café\nkind: ConfigMap\n';
  await studio.openFiles({ 'old.yaml': Buffer.from(text, 'latin1') });
  expect(await studio.text()).toBe(text);
});

test('files are added, renamed, deleted and brought back', async ({ studio, page }) => {
  await studio.openFiles(CLUSTER);
  await studio.button('New file').click();
  await studio.dialog.getByLabel('Path').fill('pool.yaml');
  await expect(studio.dialog).toContainText('exists already');
  await studio.expectAccessible();
  await studio.dialog.getByLabel('Path').fill('users/alice.yaml');
  await page.keyboard.press('Enter');
  await expect(studio.editor.getByRole('textbox', { name: 'users/alice.yaml' })).toBeFocused();
  await studio.paste(USER);

  await studio.chooseFile('users/');
  await page.keyboard.press('F2');
  await studio.dialog.getByLabel('Path').fill('people');
  await page.keyboard.press('Enter');
  await expect(studio.editor.getByRole('heading')).toHaveText('people/alice.yaml');

  await studio.button('Delete this file').click();
  await expect(studio.files).toHaveText(['kafka.yaml', 'pool.yaml']);
  await studio.button('Undo').last().click();
  expect(await studio.text()).toBe(USER);
});

test('downloads hold the exact bytes, with an edit in a CRLF file', async ({ studio }) => {
  const windows = `\uFEFF${KAFKA.replaceAll('\n', '\r\n')}`;
  await studio.openFiles({ 'kafka.yaml': windows, 'pools/pool.yaml': POOL });
  await studio.replace('9000', '9100');
  const zip = unzipSync((await studio.download(studio.button('Download all files'))).bytes);
  expect(Buffer.from(zip['kafka.yaml']).toString()).toBe(windows.replace('9000', '9100'));
  expect(strFromU8(zip['pools/pool.yaml'])).toBe(POOL);
});

test('a long file list draws only what is in view, and can be searched', async ({ studio, page }) => {
  await studio.openFiles(Object.fromEntries(Array.from({ length: 400 }, (_, at) => [`file-${at}.yaml`, `a: ${at}`])));
  expect(await studio.files.count()).toBeLessThan(100);
  await page.getByLabel('Search files').fill('399');
  await studio.chooseFile('file-399.yaml');
  expect(await studio.text()).toBe('a: 399');
});

test('a folder that is opened again follows the disk, and edits are kept', async ({ studio }, info) => {
  const root = await writeRepository(info.outputPath('repo'));
  await studio.openFolder(root);
  await studio.type('#');
  await rm(join(root, 'kafka/pool.yml'));
  await studio.openFolder(root);
  await expect(studio.files).toHaveText([/^repo\/kafka/, /^kafka\.yaml/]);
  expect(await studio.text()).toBe(KAFKA);
  await expect(notices(studio)).toContainText('replaced or removed repo/kafka/kafka.yaml.');
  await studio.button('Keep both').click();
  await expect(studio.files).toHaveText([/^repo\/kafka/, /^kafka-2\.yaml/, /^kafka\.yaml/]);
  await choose(studio, 'Deleted workspaces…');
  await studio.button('Restore').click();
  await expect(studio.files).toHaveCount(2);
  expect(await studio.text()).toBe(`#${KAFKA}`);
});
