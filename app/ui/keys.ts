export const isMac = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** Ctrl, or Command on a Mac, with a key. */
export const withModifier = (key: string): string => (isMac ? `⌘${key}` : `Ctrl ${key}`);

/** The letter pressed together with Ctrl or Command. */
export function letterOf({ key, altKey, ctrlKey, metaKey }: KeyboardEvent): string | null {
  return (isMac ? metaKey : ctrlKey) && !altKey ? key.toLowerCase() : null;
}

export function historyKey(event: KeyboardEvent): 'undo' | 'redo' | null {
  if (letterOf(event) === 'z') return event.shiftKey ? 'redo' : 'undo';
  return letterOf(event) === 'y' && !isMac ? 'redo' : null;
}
