import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import {
  anotherTab,
  choose,
  expectOpen,
  menuItem,
  notices,
  putRow,
  reload,
  saved,
  switchTo,
  workspaceNames,
} from './keeping.ts';
import { expect, type Studio, test } from './studio.ts';

const FIRST = 'Untitled design';

async function write(studio: Studio, files: Record<string, string>): Promise<void> {
  await studio.openFiles(files);
  await saved(studio);
}

async function textOf(studio: Studio, path: string): Promise<string> {
  await studio.chooseFile(path);
  return studio.text();
}

/** From now on, every write to IndexedDB finds it full, for as long as the page's `isFull` is true. */
function fillStore(): void {
  const { put } = IDBObjectStore.prototype;
  Reflect.set(window, 'isFull', true);
  IDBObjectStore.prototype.put = function (...args) {
    if (Reflect.get(window, 'isFull')) throw new DOMException('Full', 'QuotaExceededError');
    return put.apply(this, args);
  };
}

function blockStores(): void {
  for (const name of ['indexedDB', 'localStorage', 'sessionStorage']) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException('Denied', 'SecurityError');
      },
    });
  }
}

test('files, the open file and the open preview survive a reload', async ({ studio }) => {
  await write(studio, { 'a.yaml': 'a: 1\r\n', 'b.yaml': 'b: 2\n' });
  await studio.chooseFile('b.yaml');
  await studio.tab('Sidecars');
  await reload(studio);
  await expect(studio.page.getByRole('tab', { name: /^Sidecars/ })).toHaveAttribute('aria-selected', 'true');
  expect(await studio.text()).toBe('b: 2\n');
  expect(await textOf(studio, 'a.yaml')).toBe('a: 1\r\n');
});

test('a reload in the same instant as a keystroke keeps it', async ({ studio, page }) => {
  await write(studio, { 'a.yaml': '' });
  // No write to the database can finish from here on, so only what is saved as the page closes counts.
  await page.evaluate(() => Reflect.set(IDBDatabase.prototype, 'transaction', () => new Promise(() => {})));
  await studio.focusEditor();
  await page.keyboard.type('last');
  await reload(studio);
  expect(await studio.text()).toBe('last');
  for (const key of 'word') {
    await studio.focusEditor();
    await page.keyboard.press('End');
    await page.keyboard.type(key);
    await reload(studio);
  }
  expect(await studio.text()).toBe('lastword');
  expect(await workspaceNames(studio)).toEqual([FIRST]);
});

test('files that are opened while the studio is still starting are kept', async ({ studio, page }) => {
  // The store's first answer waits for `release`.
  await page.addInitScript(() => {
    const { transaction } = IDBDatabase.prototype;
    Reflect.set(IDBDatabase.prototype, 'transaction', async function (this: IDBDatabase, ...args: [string[]]) {
      IDBDatabase.prototype.transaction = transaction;
      await new Promise((resolve) => Reflect.set(window, 'release', resolve));
      return transaction.apply(this, args);
    });
  });
  await page.reload();
  await studio.openFiles({ 'early.yaml': 'a: 1' });
  await page.evaluate(() => Reflect.get(window, 'release')());
  await expectOpen(studio, FIRST);
  await saved(studio);
  await expect(studio.files).toHaveText(['early.yaml']);
  expect(await studio.text()).toBe('a: 1');
});

test('two tabs on one workspace follow each other', async ({ studio }) => {
  await write(studio, { 'a.yaml': '', 'b.yaml': '' });
  const other = await anotherTab(studio);
  await other.chooseFile('b.yaml');
  await Promise.all([studio.type('one'), other.type('two')]);
  await expect.poll(() => textOf(other, 'a.yaml')).toBe('one');
  await expect.poll(() => textOf(studio, 'b.yaml')).toBe('two');
  expect(await workspaceNames(studio)).toEqual([FIRST]);
});

test('two tabs that change one file at once keep both versions', async ({ studio, page }) => {
  await write(studio, { 'a.yaml': '' });
  const other = await anotherTab(studio);
  await page.evaluate(fillStore);
  await studio.type('mine');
  await other.type('theirs');
  await expect(notices(studio)).toContainText('Both versions are kept');
  // With room any sooner, a save that was already due could succeed, and take the button away.
  await page.evaluate(() => addEventListener('click', () => Reflect.set(window, 'isFull', false), { capture: true }));
  await studio.button('Try again').click();
  await saved(studio);
  await reload(studio);
  await expectOpen(studio, `${FIRST} (conflict copy)`);
  expect(await studio.text()).toBe('mine');
  await switchTo(studio, FIRST);
  expect(await studio.text()).toBe('theirs');
});

test('a workspace that is deleted in another tab stays open, and can be kept', async ({ studio }) => {
  await write(studio, { 'a.yaml': 'a: 1' });
  await choose(await anotherTab(studio), 'Delete workspace');
  await expect(notices(studio)).toContainText('deleted in another tab');
  await studio.button('Keep it').click();
  await expect(notices(studio)).toBeHidden();
  await reload(studio);
  expect(await studio.text()).toBe('a: 1');
});

test('a full store is reported, offers a download, and loses nothing to a switch or a reload', async ({
  studio,
  page,
}) => {
  await write(studio, { 'a.yaml': '' });
  await page.evaluate(fillStore);
  await studio.type('kept');
  await expect(notices(studio)).toContainText('storage for this site is full');
  await studio.expectAccessible();
  const { bytes } = await studio.download(studio.button('Download my work'));
  expect(strFromU8(unzipSync(bytes)['files/a.yaml'])).toBe('kept');
  await choose(studio, 'New workspace…', 'Other');
  await switchTo(studio, FIRST);
  await reload(studio);
  expect(await studio.text()).toBe('kept');
  await expect(notices(studio)).toBeHidden();
  expect(await workspaceNames(studio)).toEqual(['Other', FIRST]);
});

test('with all storage blocked the studio works, says so, and asks before it closes', async ({ studio, page }) => {
  await page.addInitScript(blockStores);
  await reload(studio);
  await expect(notices(studio)).toContainText('blocks storage');
  await studio.openFiles({ 'a.yaml': 'a: 1' });
  const { bytes } = await studio.download(studio.button('Download my work'));
  expect(strFromU8(unzipSync(bytes)['files/a.yaml'])).toBe('a: 1');
  const [question] = await Promise.all([page.waitForEvent('dialog'), page.close({ runBeforeUnload: true })]);
  expect(question.type()).toBe('beforeunload');
  await question.dismiss();
  expect(await studio.text()).toBe('a: 1');
});

for (const [json, words] of [
  ['{"format":"slipway-design","version":1,"files":{"a.yaml":"my te', 'is damaged'],
  ['{"format":"slipway-design","version":2}', 'from a newer Slipway'],
]) {
  test(`a saved workspace that ${words.replace(/^from/, 'is from')} is left as it was`, async ({ studio, page }) => {
    await putRow(page, { head: { key: 'old', stamp: 'a', name: 'Old', designId: 'd', files: 1, savedAt: 1 }, json });
    await reload(studio);
    await expect(notices(studio)).toContainText(words);
    await write(studio, { 'a.yaml': 'a: 1' });
    await reload(studio);
    await choose(studio, 'Old');
    expect((await studio.download(studio.button('Download it'))).text).toBe(json);
    expect(await studio.text()).toBe('a: 1');
  });
}

test('a crashed worker loses nothing', async ({ studio, page }) => {
  await write(studio, { 'a.yaml': '' });
  await page.route('**/worker-*.js', (route) => route.fulfill({ contentType: 'text/javascript', body: '(' }));
  await page.reload();
  await expect(page.getByText('The analysis stopped working')).toBeVisible();
  await studio.focusEditor();
  await page.keyboard.type('still');
  await studio.button('Share').click();
  await expect(studio.dialog).toContainText('No link was made');
  await page.unrouteAll();
  await reload(studio);
  expect(await studio.text()).toBe('still');
});

test('workspaces are created, renamed, duplicated, switched, deleted and brought back', async ({ studio }) => {
  await write(studio, { 'a.yaml': 'first' });
  await choose(studio, 'Rename workspace…', '<b>One</b>');
  await choose(studio, 'Duplicate workspace');
  await expectOpen(studio, '<b>One</b> copy');
  await studio.setText('second');
  await choose(studio, 'New workspace…', '<b>One</b>');
  await expect(studio.dialog).toContainText('Another workspace has that name');
  await studio.expectAccessible();
  await studio.page.keyboard.press('Escape');
  await choose(studio, 'New workspace…', 'Empty');
  await expect(studio.files).toHaveCount(0);

  await switchTo(studio, '<b>One</b>');
  expect(await studio.text()).toBe('first');
  await choose(studio, 'Delete workspace');
  await expect(studio.toasts).toContainText('Deleted the workspace');
  expect(await workspaceNames(studio)).toEqual(['<b>One</b> copy', 'Empty']);
  await studio.toasts.getByRole('button', { name: 'Undo' }).last().click();
  await expectOpen(studio, '<b>One</b>');
  await reload(studio);
  expect(await studio.text()).toBe('first');
  await switchTo(studio, '<b>One</b> copy');
  expect(await studio.text()).toBe('second');
});

test('an export comes back whole, and any other ZIP opens as a workspace', async ({ studio, page }) => {
  const secret = 'kind: Secret\nstringData:\n  password: hunter2\n';
  await write(studio, { 'secret.yaml': secret });
  await choose(studio, 'Rename workspace…', 'Prod EU');
  const { name, bytes } = await studio.download(await menuItem(studio, 'Export workspace as ZIP'));
  expect(name).toBe('prod-eu.slipway.zip');
  await choose(studio, 'Delete workspace');
  await expect(studio.toasts).toContainText('Deleted the workspace');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), choose(studio, 'Import a ZIP…')]);
  await chooser.setFiles({ name, mimeType: 'application/zip', buffer: bytes });
  await expectOpen(studio, 'Prod EU');
  expect(await studio.text()).toBe(secret);

  await studio.openFiles({ 'cut.zip': bytes.subarray(0, 200) });
  await expect(notices(studio)).toContainText('cut off');
  await studio.openFiles({
    'repo.zip': Buffer.from(zipSync({ 'repo/a.yaml': strToU8('a: 1'), '../up.yaml': strToU8('') })),
  });
  await expectOpen(studio, 'repo');
  await expect(studio.toasts).toContainText('Skipped 1 file (unsafe path)');
  expect(await textOf(studio, 'a.yaml')).toBe('a: 1');
});

test('a careless Enter deletes nothing, and a deleted workspace outlasts a reload', async ({ studio, page }) => {
  await write(studio, { 'a.yaml': 'mine' });
  await page.keyboard.press('ControlOrMeta+k');
  const search = page.getByRole('combobox', { name: 'Search commands' });
  await search.fill('delete');
  await search.press('Enter');
  await expect(studio.dialog).toContainText('pick it with the arrow keys');
  await search.press('ArrowDown');
  await search.press('Enter');
  await expect(studio.toasts).toContainText('Deleted the workspace');
  await reload(studio);
  await choose(studio, 'Deleted workspaces…');
  await expect(studio.dialog).toContainText('1 file, deleted');
  await studio.expectAccessible();
  await studio.button('Restore').click();
  await expectOpen(studio, FIRST);
  expect(await studio.text()).toBe('mine');

  await choose(studio, 'Delete workspace');
  await choose(studio, 'Deleted workspaces…');
  await studio.button('Delete for good…').click();
  await studio.button('Delete').click();
  await expect(studio.dialog).toContainText('There are none');
});

test('a search in one workspace hides no file of the next', async ({ studio, page }) => {
  await write(studio, Object.fromEntries(Array.from({ length: 30 }, (_, at) => [`${at}.yaml`, ''])));
  await page.getByLabel('Search files').fill('29');
  await choose(studio, 'Duplicate workspace');
  await expect(page.getByLabel('Search files')).toHaveValue('');
});

test('Undo of a deleted file goes back to its workspace', async ({ studio }) => {
  await write(studio, { 'a.yaml': 'a', 'b.yaml': 'b' });
  await studio.button('Delete this file').click();
  await choose(studio, 'New workspace…', 'Other');
  await expectOpen(studio, 'Other');
  await studio.button('Undo').last().click();
  await expectOpen(studio, FIRST);
  expect(await studio.text()).toBe('a');

  await studio.button('Delete this file').click();
  await switchTo(studio, 'Other');
  await studio.command('Undo the last action');
  await expect(studio.files).toHaveCount(0);
  await switchTo(studio, FIRST);
  await studio.command('Undo the last action');
  await expect(studio.files).toHaveCount(2);
});
