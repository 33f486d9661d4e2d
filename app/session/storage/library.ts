/** The workspaces in this browser: the manager, tied to the open session, to other tabs and to the page's life. */

import { code, type Saved } from '@slipway/core/view';
import { create } from 'zustand';
import { preferences } from '../preferences.ts';
import { currentSession, Session } from '../session.ts';
import { refresh, show } from './binding.ts';
import { writeJournal } from './journal.ts';
import { type ManagerEvents, WorkspaceManager } from './manager.ts';
import { dismissNotice, notify } from './notices.ts';
import { browserStore, type WorkspaceSummary } from './store.ts';
import type { WorkingCopy } from './workingCopy.ts';

const SAVE_MS = 250;
const OPEN_KEY = 'slipway.open';

export interface Library {
  /** Every workspace in this browser, by name. */
  workspaces: readonly WorkspaceSummary[];
  /** Those that can be restored, the last deleted first. */
  deleted: readonly WorkspaceSummary[];
  /** The key of the open one. */
  open: string | null;
  status: 'saved' | 'saving' | 'failing';
}

export const useLibrary = create<Library>(() => ({ workspaces: [], deleted: [], open: null, status: 'saved' }));

const otherTabs = new BroadcastChannel('slipway');

function keepDeleted(): void {
  dismissNotice('tabs');
  edit({});
}

const pulled: ManagerEvents['pulled'] = (what, workingCopy) => {
  const isOpen = workingCopy === manager.active;
  if (what === 'changes' && isOpen) refresh(workingCopy.now);
  if (what === 'deletion' && isOpen && !workingCopy.isDirty) {
    const actions = [{ label: 'Keep it', run: keepDeleted }];
    const message = 'It is saved again if you change anything here.';
    notify({ topic: 'tabs', tone: 'warning', title: 'This workspace was deleted in another tab.', message, actions });
  }
  if (what !== 'conflict') return;
  if (isOpen) moveSession(workingCopy.key);
  const message = `Both versions are kept. This tab’s is now ${code(workingCopy.now.name)}; the other is in the workspace menu.`;
  notify({ topic: 'tabs', tone: 'warning', title: 'Another tab changed the same part of this workspace.', message });
};

export const manager = new WorkspaceManager(browserStore, { pulled, wrote: () => otherTabs.postMessage(null) });

/** A reload returns to its own tab's workspace, and a new tab to the one that was opened last. */
function remember(key: string): void {
  preferences.setItem('workspace', key);
  try {
    sessionStorage.setItem(OPEN_KEY, key);
  } catch {
    // The last one opened in any tab then stands in.
  }
}

export function remembered(): string | null {
  try {
    return sessionStorage.getItem(OPEN_KEY) ?? preferences.getItem('workspace');
  } catch {
    return null;
  }
}

let timer: ReturnType<typeof setTimeout> | undefined;

function publish(): void {
  const saving = manager.unsaved.length > 0 ? 'saving' : 'saved';
  const status = manager.fault ? 'failing' : saving;
  useLibrary.setState({
    workspaces: manager.summaries,
    deleted: manager.deleted,
    open: manager.active?.key ?? null,
    status,
  });
}

/** Saves now. With `pull`, it also takes in what other tabs have saved. */
export async function save(pull = false): Promise<void> {
  clearTimeout(timer);
  timer = undefined;
  await manager.sync(pull);
  // Otherwise more was typed during this save, and the next save updates the journal.
  if (manager.fault || manager.unsaved.length === 0) writeJournal(manager);
  publish();
}

/** Changes the saved form of the open workspace. */
export function edit(change: Partial<Saved>): void {
  if (!manager.active) return;
  if (!manager.active.isDirty && useLibrary.getState().status === 'saved') useLibrary.setState({ status: 'saving' });
  manager.active.now = { ...manager.active.now, ...change };
  timer ??= setTimeout(() => void save(), SAVE_MS);
}

/** What the sessions of each workspace hand on to each other, by the workspace's key. */
const visits = new Map<string, Session['inherited']>();

function keyOf(inherited: Session['inherited']): string | undefined {
  return [...visits].find(([, values]) => values === inherited)?.[0];
}

function newSession({ key }: WorkingCopy): Session {
  const inherited = visits.get(key) ?? new Map();
  visits.set(key, inherited);
  const reopen = async (): Promise<boolean> => {
    const found = await manager.get(keyOf(inherited) ?? key).catch(() => null);
    if (found?.ok && found.value !== manager.active) activate(found.value);
    return found?.ok === true;
  };
  return new Session(reopen, inherited);
}

/** After a conflict the open session goes on in a copy, which takes its undo history along. */
function moveSession(key: string): void {
  const { inherited } = currentSession();
  visits.delete(keyOf(inherited) ?? key);
  visits.set(key, inherited);
  remember(key);
}

/** Opens a workspace in a new session. The one that leaves is held until it is saved. */
export function activate(workingCopy: WorkingCopy): void {
  if (manager.active) dismissNotice('tabs', 'received', 'release', 'replaced');
  manager.active = manager.hold(workingCopy);
  remember(workingCopy.key);
  show(workingCopy.now, newSession(workingCopy), edit);
  publish();
  void save(true);
}

export function keepSaving(): void {
  otherTabs.onmessage = () => void save(true);
  // A tab in the background may be frozen or discarded, and then misses messages and `pagehide`.
  document.addEventListener('visibilitychange', () => {
    if (document.hidden) writeJournal(manager);
    void save(!document.hidden);
  });
  addEventListener('pagehide', () => writeJournal(manager));
  addEventListener('beforeunload', (event) => {
    if (writeJournal(manager)) return;
    event.preventDefault();
    void save();
  });
}
