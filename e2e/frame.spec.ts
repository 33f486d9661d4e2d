import { CLUSTER, POOL } from './samples.ts';
import { expect, test } from './studio.ts';

const TABS = ['Listeners', 'KRaft', 'Secret labels', 'Sidecars'] as const;

test('axe finds nothing in any preview, full or empty, or in the frame’s layers', async ({ studio, page }) => {
  test.slow();
  await studio.focusEditor();
  for (const name of TABS) {
    await expect(await studio.tab(name)).not.toContainText('Working it out');
    await studio.expectAccessible();
  }
  for (const name of ['Examples', /^Commands/, 'Theme']) {
    await studio.button(name).click();
    await expect(studio.dialog.or(page.getByRole('menu'))).toBeVisible();
    await studio.expectAccessible();
    await page.keyboard.press('Escape');
    await expect(studio.button(name)).toBeFocused();
  }
  await studio.command('Delete all files');
  for (const name of TABS) {
    await expect(await studio.tab(name)).toContainText('Add an example');
    await studio.expectAccessible();
  }
});

test('splitters, the file list and the theme are remembered', async ({ studio, page }) => {
  const splitter = page.getByRole('separator', { name: 'Width of the editor' });
  await studio.button('Hide the file list').click();
  await splitter.hover();
  await page.mouse.down();
  await page.mouse.move(432, 400);
  await page.mouse.up();
  await splitter.press('ArrowRight');
  await studio.button('Theme').click();
  await page.getByRole('menuitemradio', { name: 'Dark theme' }).click();
  await studio.open();
  expect((await studio.editor.boundingBox()).width).toBeCloseTo(0.32 * 1440, 0);
  await expect(studio.files).toHaveCount(0);
  await expect(studio.editor.locator('.monaco-editor').first()).toHaveCSS('background-color', 'rgb(19, 20, 24)');
});

test('a narrow window shows one half at a time, and nothing is cut off', async ({ studio, page }) => {
  await studio.openFiles(CLUSTER);
  await page.setViewportSize({ width: 375, height: 740 });
  await expect(studio.editor).toBeHidden();
  await expect(page.getByRole('banner').getByRole('button').last()).toBeInViewport({ ratio: 0.99 });
  await expect(page.getByRole('tab').last()).toBeInViewport({ ratio: 0.9 });
  await studio.expectAccessible();
  await studio.preview.getByRole('button', { name: 'broker-1.example.com' }).first().click();
  await expect(studio.preview).toBeHidden();
  expect(await studio.selection()).toContain('broker-{nodeId}');
  await studio.button('Show the file list').click();
  await studio.expectAccessible();
  await studio.chooseFile('pool.yaml');
  expect(await studio.text()).toBe(POOL);
});

test('presenting shows large previews and no editor, until Escape', async ({ studio, page }) => {
  const answer = studio.preview.locator('.answer-text').first();
  const lineHeight = () =>
    answer.evaluate((text) => text.currentCSSZoom * Number.parseFloat(getComputedStyle(text).fontSize));
  const usual = await lineHeight();
  await studio.button('Present').click();
  await expect(studio.editor).toBeHidden();
  expect(await lineHeight()).toBeGreaterThan(usual * 1.2);
  await studio.expectAccessible();
  await page.keyboard.press('Escape');
  await expect(studio.editor).toBeVisible();
  await expect(studio.button('Present')).toBeFocused();
});

test('the keyboard alone goes through the palette and every pane', async ({ studio, page }) => {
  await studio.openFiles(CLUSTER);
  await studio.select('orders');
  await studio.command('pool.yaml');
  await expect(studio.editor.getByRole('textbox', { name: 'pool.yaml' })).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(studio.button(/^Problems/)).toBeFocused();
  await page.keyboard.press('F6');
  await page.keyboard.press('ArrowRight');
  await expect(page.getByRole('tab', { name: /^KRaft/, selected: true })).toBeFocused();
  await page.keyboard.press('F6');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Delete');
  await expect(studio.files).toHaveText([/^pool\.yaml/]);
  await page.keyboard.press('ControlOrMeta+z');
  await expect(studio.files).toHaveText(['kafka.yaml', 'pool.yaml']);
  await studio.command('strimzi 0.45');
  await expect(studio.button('Strimzi 0.45')).toBeVisible();
});

test('a preview tab shows the focus ring for the keyboard, and not for a click', async ({ studio, page }) => {
  const ringed = page.locator('[role=tab]:focus-visible');
  await studio.tab('KRaft');
  await expect(page.getByRole('tab', { name: /^KRaft/ })).toBeFocused();
  await expect(ringed).toHaveCount(0);
  await page.keyboard.press('ArrowRight');
  await expect(ringed).toHaveText(/^Secret labels/);
});

test('on a phone, the text diff wraps and a toast leaves a dialog’s buttons free', async ({ studio, page }) => {
  await page.setViewportSize({ width: 390, height: 560 });
  await studio.openFiles({ 'a.yaml': `a: ${'word '.repeat(20)}end\n` });
  await studio.command('Change the settings');
  await studio.dialog.getByLabel('DNS domain').fill('k8s.test');
  await studio.button('Restore defaults').click();
  const toast = studio.toasts.locator('.toast', { hasText: 'Restored' });
  await expect(async () => {
    const [dialog, below] = [await studio.dialog.boundingBox(), await toast.boundingBox()];
    expect(dialog.y + dialog.height).toBeLessThanOrEqual(below.y);
  }).toPass({ timeout: 3000 });
  await studio.button('Done').click();

  await studio.command('Set the present state as the baseline');
  await studio.openFiles({ 'a.yaml': `a: ${'word '.repeat(20)}changed\n` });
  await studio.command('Show the text diff');
  await expect(studio.dialog.locator('.view-line', { hasText: 'changed' }).getByText('changed')).toBeInViewport();
});
