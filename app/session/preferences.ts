/** How this browser likes the studio laid out. Losing these costs nothing, so a blocked store is ignored. */

const PREFIX = 'slipway.view.';

export const preferences = {
  getItem(key: string): string | null {
    try {
      return localStorage.getItem(PREFIX + key);
    } catch {
      return null;
    }
  },
  setItem(key: string, value: string): void {
    try {
      localStorage.setItem(PREFIX + key, value);
    } catch {
      // The choice still holds until the page is closed.
    }
  },
};
