import { readFile } from 'node:fs/promises';
import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Locator, type Page } from '@playwright/test';

export type TabName = 'Listeners' | 'KRaft' | 'Secret labels' | 'Sidecars' | 'Access';

/** The studio as its user sees it. Tests reach it by role and label, and never through its stores. */
export class Studio {
  readonly page: Page;
  /** The open preview. */
  readonly preview: Locator;
  readonly editor: Locator;
  readonly files: Locator;
  /** The rows of the problem list. */
  readonly problems: Locator;
  readonly toasts: Locator;
  readonly dialog: Locator;

  constructor(page: Page) {
    this.page = page;
    this.preview = page.getByRole('region', { name: 'Previews' }).getByRole('tabpanel').first();
    this.editor = page.getByRole('region', { name: 'Editor' });
    this.files = page.getByRole('tree', { name: 'Files' }).getByRole('treeitem');
    this.problems = page.getByRole('list', { name: 'Problems' }).getByRole('listitem');
    this.toasts = page.getByRole('log', { name: 'Notifications' });
    this.dialog = page.getByRole('dialog');
  }

  /** Visits the studio, or a link to it, and waits for the first result. */
  async open(url = './'): Promise<void> {
    await this.page.goto(url);
    await this.settled();
  }

  /** Waits until the previews describe the text as it is now. */
  async settled(): Promise<void> {
    await expect(this.page.locator('main[data-settled="true"]')).toBeAttached({ timeout: 120_000 });
  }

  /** Opens files through the file input. They replace an untouched example. A name may hold folders. */
  async openFiles(files: Record<string, string | Buffer>): Promise<void> {
    const given = Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: 'text/plain',
      buffer: Buffer.from(content),
    }));
    await this.page.getByLabel('Open files', { exact: true }).setInputFiles(given);
    await this.settled();
  }

  /** Opens a folder on disk. */
  async openFolder(path: string): Promise<void> {
    await this.page.getByLabel('Open a folder', { exact: true }).and(this.page.locator('input')).setInputFiles(path);
    await this.settled();
  }

  async chooseFile(path: string): Promise<void> {
    const file = this.files.and(this.page.locator(`[data-path=${JSON.stringify(path)}]`));
    // The review pane takes the place of the file list.
    const show = this.button('Show the file list');
    await expect(file.or(show)).toBeVisible();
    if (await show.isVisible()) await show.click();
    await file.click();
  }

  /** Opens a preview, and returns it. */
  async tab(name: TabName): Promise<Locator> {
    await this.page.getByRole('tab', { name: new RegExp(`^${name}`) }).click();
    return this.preview;
  }

  async pickEnvironment(label: string): Promise<void> {
    await this.button(/^Environment: /).click();
    await this.dialog.getByRole('button', { name: new RegExp(`^${label} `) }).click();
    await expect(this.button(`Environment: ${label}`)).toBeVisible();
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** Runs the first command that these words find in the palette, by keyboard. */
  async command(words: string): Promise<void> {
    await this.page.keyboard.press('ControlOrMeta+k');
    const search = this.page.getByRole('combobox', { name: 'Search commands' });
    await search.fill(words);
    await search.press('Enter');
    await expect(search).toBeHidden();
  }

  async focusEditor(): Promise<void> {
    await this.editor.getByRole('textbox', { name: /^Text of / }).focus();
  }

  /** Selects the first match in the open file, so that typing replaces it. */
  async select(text: string): Promise<void> {
    const { keyboard } = this.page;
    await this.focusEditor();
    await keyboard.press('ControlOrMeta+Home');
    await keyboard.press('ControlOrMeta+f');
    const find = this.editor.getByRole('textbox', { name: 'Find' });
    await find.fill('');
    await find.fill(text);
    await expect(this.editor.locator('.matchesCount')).toHaveText(/^1 of/);
    await keyboard.press('Escape');
  }

  /** Types at the cursor, key by key. The editor indents and closes brackets, so paste anything long. */
  async type(text: string): Promise<void> {
    await this.focusEditor();
    await this.page.keyboard.type(text);
    await this.settled();
  }

  /** Pastes over the editor's selection. */
  async paste(text: string): Promise<void> {
    await this.setClipboard(text);
    await this.focusEditor();
    await this.page.keyboard.press('ControlOrMeta+v');
    await this.settled();
  }

  /** Replaces the first match in the open file. */
  async replace(text: string, replacement: string): Promise<void> {
    await this.select(text);
    await this.paste(replacement);
  }

  /** Pastes over the whole of the open file, or of an untouched example. */
  async setText(text: string): Promise<void> {
    await this.focusEditor();
    await this.page.keyboard.press('ControlOrMeta+a');
    await this.paste(text);
  }

  async undo(): Promise<void> {
    await this.focusEditor();
    await this.page.keyboard.press('ControlOrMeta+z');
    await this.settled();
  }

  /** The open file's exact text. */
  async text(): Promise<string> {
    return (await this.download(this.editor.getByRole('button', { name: 'Download this file' }))).text;
  }

  /** The editor's selection, or the cursor's line where nothing is selected. It uses the clipboard. */
  async selection(): Promise<string> {
    await this.focusEditor();
    await this.page.keyboard.press('ControlOrMeta+c');
    return this.clipboard();
  }

  /** Clicks a control, and returns the file that it saves. */
  async download(control: Locator): Promise<{ name: string; bytes: Buffer; text: string }> {
    const [saved] = await Promise.all([this.page.waitForEvent('download'), control.click()]);
    const bytes = await readFile(await saved.path());
    return { name: saved.suggestedFilename(), bytes, text: bytes.toString() };
  }

  clipboard(): Promise<string> {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  setClipboard(text: string): Promise<void> {
    return this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  }

  async setTheme(colorScheme: 'light' | 'dark'): Promise<void> {
    await this.page.emulateMedia({ colorScheme });
    await expect(this.page.locator('html')).toHaveAttribute('data-theme', colorScheme);
  }

  /** Fails if axe finds anything on the page as it is, in either theme. */
  async expectAccessible(): Promise<void> {
    for (const theme of ['dark', 'light'] as const) {
      await this.setTheme(theme);
      // Loading axe again, and describing each element that passes, would take as long as the checks do.
      const loaded = await this.page.evaluate(() => 'axe' in window);
      const axe = new AxeBuilder({ page: this.page, ...(loaded && { axeSource: ';' }) });
      const { violations } = await axe
        .options({ resultTypes: ['violations'] })
        .setLegacyMode()
        .analyze();
      const found = violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${theme}: ${id}: ${html.slice(0, 200)}: ${failureSummary}`),
      );
      expect(found).toEqual([]);
    }
  }

  /** Saves `test-results/screenshots/NAME.png`. */
  async screenshot(name: string): Promise<void> {
    await this.page.screenshot({ path: `${import.meta.dirname}/../test-results/screenshots/${name}.png` });
  }
}

/** Gives a test the studio on a first visit, and fails it if the page throws. */
export const test = base.extend<{ studio: Studio }>({
  studio: async ({ page }, use) => {
    const thrown: string[] = [];
    page.on('pageerror', (error) => thrown.push(error.stack ?? error.message));
    const studio = new Studio(page);
    await studio.open();
    await use(studio);
    expect(thrown).toEqual([]);
  },
});

export { expect };
