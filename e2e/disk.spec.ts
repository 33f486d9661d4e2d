/** Edits getting back to a repository. The origin-private file system stands in for a folder that the user picks. */
import type { Page } from '@playwright/test';
import { gitApply, inHex } from '../packages/core/src/testing/git.ts';
import { OVERLAYS } from '../packages/core/src/testing/repositories.ts';
import { writeFolder } from './folders.ts';
import { notices, reload, saved } from './keeping.ts';
import { expect, type Studio, test } from './studio.ts';

const POOL = 'base/pool.yaml';
const KAFKA = 'base/kafka.yaml';

function putOnDisk(page: Page, files: Record<string, string>): Promise<void> {
  return page.evaluate(async (all) => {
    for (const [path, text] of Object.entries(all)) {
      const steps = ['repo', ...path.split('/')];
      const name = steps.pop() ?? '';
      let folder = await navigator.storage.getDirectory();
      for (const step of steps) folder = await folder.getDirectoryHandle(step, { create: true });
      const stream = await (await folder.getFileHandle(name, { create: true })).createWritable();
      await stream.write(text);
      await stream.close();
    }
  }, files);
}

function onDisk(page: Page): Promise<Record<string, string>> {
  return page.evaluate(async () => {
    const files: Record<string, string> = {};
    async function walk(folder: FileSystemDirectoryHandle, above: string): Promise<void> {
      for await (const child of folder.values()) {
        if (child.kind === 'directory') await walk(child as FileSystemDirectoryHandle, `${above}${child.name}/`);
        else files[above + child.name] = await (await (child as FileSystemFileHandle).getFile()).text();
      }
    }
    await walk(await (await navigator.storage.getDirectory()).getDirectoryHandle('repo'), '');
    return files;
  });
}

async function openRepository(studio: Studio): Promise<void> {
  await putOnDisk(studio.page, OVERLAYS);
  await studio.page.evaluate(() => {
    window.showDirectoryPicker = async () => (await navigator.storage.getDirectory()).getDirectoryHandle('repo');
  });
  await studio.button('Open a folder').click();
  await expect(studio.button(/^Environment: /)).toBeVisible();
  await studio.settled();
}

async function edit(studio: Studio, path: string, text: string): Promise<void> {
  await studio.chooseFile(`repo/${path}`);
  await studio.setText(text);
}

const FIVE = OVERLAYS[POOL].replace('replicas: 3', 'replicas: 5');

test('an edit is saved to the folder, and nothing else there changes', async ({ studio, page }) => {
  await openRepository(studio);
  await expect(studio.button('Save…')).toBeHidden();
  await edit(studio, POOL, FIVE);
  await studio.button('Save…').click();
  await expect(studio.dialog).toContainText('replicas: 5');
  await studio.expectAccessible();
  await studio.button('Save to the folder').click();
  await expect(studio.toasts).toContainText('Saved 1 change');
  await expect(studio.button('Save…')).toBeHidden();
  expect(await onDisk(page)).toEqual({ ...OVERLAYS, [POOL]: FIVE });

  await studio.undo();
  await studio.button('Save…').click();
  await studio.button('Save to the folder').click();
  await expect(studio.dialog).toBeHidden();
  expect(await onDisk(page)).toEqual(OVERLAYS);
});

test('a file that changed on disk is never written over, and a reload keeps the other edits', async ({
  studio,
  page,
}) => {
  await openRepository(studio);
  const [mine, theirs] = [`# mine\n${OVERLAYS[KAFKA]}`, `# theirs\n${OVERLAYS[POOL]}`];
  await edit(studio, POOL, FIVE);
  await edit(studio, KAFKA, mine);
  await putOnDisk(page, { [POOL]: theirs, 'base/new.yaml': 'a: 1\n' });
  const before = await onDisk(page);
  await studio.button('Save…').click();
  await studio.button('Save to the folder').click();
  await expect(studio.dialog.getByRole('alert')).toContainText('base/pool.yaml changed on disk');
  expect(await onDisk(page)).toEqual(before);

  await studio.dialog.getByRole('button', { name: 'Reload from disk' }).click();
  await expect(studio.toasts).toContainText('Reloaded 2 files');
  await expect(notices(studio)).toContainText('pool.yaml');

  // The text from before the reload must not pass for an edit of what is on disk now.
  await studio.toasts.locator('.toast', { hasText: 'Reloaded 2 files' }).getByRole('button', { name: 'Undo' }).click();
  await studio.button('Save…').click();
  await studio.button('Save to the folder').click();
  await expect(studio.dialog.getByRole('alert')).toContainText('changed on disk');
  await studio.dialog.getByRole('button', { name: 'Reload from disk' }).click();
  await studio.chooseFile('repo/base/new.yaml');
  await studio.button('Save…').click();
  await studio.button('Save to the folder').click();
  await expect(studio.dialog).toBeHidden();
  expect(await onDisk(page)).toEqual({ ...before, [KAFKA]: mine });
});

test('a folder that has gone is said to have, and the edit stays', async ({ studio, page }) => {
  await openRepository(studio);
  await edit(studio, POOL, FIVE);
  await page.evaluate(async () => (await navigator.storage.getDirectory()).removeEntry('repo', { recursive: true }));
  await studio.button('Save…').click();
  await studio.button('Save to the folder').click();
  await expect(studio.dialog.getByRole('alert')).toContainText('was moved or deleted');
  await expect(studio.button('Copy patch')).toBeEnabled();
});

test('with no handle, and after the page is loaded again, git takes the patch', async ({ studio }, info) => {
  await studio.openFolder(await writeFolder(info.outputPath('repo'), OVERLAYS));
  await edit(studio, POOL, FIVE);
  await saved(studio);
  await reload(studio);
  await studio.button('Get a patch…').click();
  await expect(studio.button('Save to the folder')).toBeHidden();
  await studio.button('Copy patch').click();
  const patch = await studio.clipboard();
  expect(gitApply(Object.entries(OVERLAYS), patch)).toEqual(inHex(Object.entries({ ...OVERLAYS, [POOL]: FIVE })));

  await studio.dialog.getByLabel('This folder’s path in the repository').fill('deploy/');
  expect((await studio.download(studio.button('Download patch'))).text).toBe(
    patch.replaceAll('/base/', '/deploy/base/'),
  );
  await studio.button('Mark as applied').click();
  await expect(studio.button('Get a patch…')).toBeHidden();
});
