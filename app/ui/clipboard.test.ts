import { afterEach, expect, test, vi } from 'vitest';
import { writeClipboard } from './clipboard.ts';

type Item = { parts: Record<string, Promise<Blob>> };

const APPLE = 'Apple Computer, Inc.';

/** A browser that refuses the methods named. It returns what was copied, and by which method. */
function browser(vendor: string, ...refused: string[]): string[] {
  const copied: string[] = [];
  const copy = async (method: string, read: () => unknown): Promise<void> => {
    if (refused.includes(method)) throw new Error('Refused');
    copied.push(`${method}: ${await read()}`);
  };
  const clipboard = {
    write: ([item]: Item[]) => copy('write', async () => (await item?.parts['text/plain'])?.text()),
    writeText: (text: string) => copy('writeText', () => text),
  };
  vi.stubGlobal('navigator', { vendor, clipboard });
  vi.stubGlobal('ClipboardItem', function (this: Item, parts: Item['parts']) {
    this.parts = parts;
  });
  return copied;
}

afterEach(() => vi.unstubAllGlobals());

test.each([
  ['Safari', APPLE, [], 'write'],
  ['WebKitGTK, which refuses `write`,', APPLE, ['write'], 'writeText'],
  ['Chromium', 'Google Inc.', [], 'writeText'],
])('%s copies a link that is still being made', async (_, vendor, refused, method) => {
  const copied = browser(vendor, ...refused);
  await writeClipboard(Promise.resolve('link'));
  expect(copied).toEqual([`${method}: link`]);
});

test('Safari is asked during the click, before the link is ready', () => {
  browser(APPLE);
  const write = vi.spyOn(navigator.clipboard, 'write');
  void writeClipboard(new Promise(() => {}));
  expect(write).toHaveBeenCalledOnce();
});

test('a WebKit without ClipboardItem copies too', async () => {
  const copied = browser(APPLE);
  vi.stubGlobal('ClipboardItem', undefined);
  await writeClipboard(Promise.resolve('link'));
  expect(copied).toEqual(['writeText: link']);
});

test('a refusal of both methods, or a link that cannot be made, is an error', async () => {
  browser(APPLE, 'write', 'writeText');
  await expect(writeClipboard(Promise.resolve('link'))).rejects.toThrow('Refused');
  const copied = browser(APPLE);
  await expect(writeClipboard(Promise.reject(new Error('Too long')))).rejects.toThrow('Too long');
  expect(copied).toEqual([]);
});
