/** Puts text on the clipboard, and rejects if the browser refuses. Call it during the click, even if the text is not ready. */
export async function writeClipboard(text: string | Promise<string>): Promise<void> {
  // Safari lets a page copy only during the click, so it is handed a promise. WebKitGTK has the same vendor and refuses that.
  if (typeof text !== 'string' && navigator.vendor.startsWith('Apple')) {
    const blob = text.then((ready) => new Blob([ready], { type: 'text/plain' }));
    const write = async (): Promise<void> => navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
    const [written] = await Promise.allSettled([write(), blob]);
    if (written.status === 'fulfilled') return;
  }
  const ready = await text;
  await navigator.clipboard.writeText(ready);
}
