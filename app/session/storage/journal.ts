/**
 * A closing page cannot wait for IndexedDB, so it leaves what it has not saved in `localStorage`, which is written at
 * once. The next page to open takes that over.
 */
import { readJournal, writeDocument } from '@slipway/core/view';
import { newId } from '../review.ts';
import type { WorkspaceManager } from './manager.ts';

const PREFIX = 'slipway.journal.';
const OWN = PREFIX + newId();

/** False if there is unsaved work, and it could not be written down. */
export function writeJournal(manager: WorkspaceManager): boolean {
  const { journal } = manager;
  try {
    if (journal.patches.length > 0) localStorage.setItem(OWN, writeDocument(journal));
    else localStorage.removeItem(OWN);
    return true;
  } catch {
    return journal.patches.length === 0;
  }
}

function leftJournals(): [string, string][] {
  try {
    return Object.entries(localStorage).filter(([name]) => name.startsWith(PREFIX));
  } catch {
    return [];
  }
}

/** Gives the key that each recovered workspace now has. A journal that cannot be used yet stays where it is. */
export async function recoverJournals(manager: WorkspaceManager): Promise<Map<string, string>> {
  const keys = new Map<string, string>();
  for (const [name, json] of leftJournals()) {
    const journal = readJournal(json);
    if (!journal.ok) continue;
    try {
      for (const [key, patch] of journal.value.patches) keys.set(key, (await manager.recover(key, patch)).key);
      // Room may be short, so the old journal goes before the new one is written.
      localStorage.removeItem(name);
      if (!writeJournal(manager)) localStorage.setItem(name, json);
    } catch {
      // The store is blocked, or holds a newer format. A later visit tries again.
    }
  }
  return keys;
}
