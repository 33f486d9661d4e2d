import { emptyDocument, readJournal, type Saved, toSaved, writeDocument } from '@slipway/core/view';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { WorkspaceManager } from './manager.ts';
import type { Row, WorkspaceStore } from './store.ts';
import { WorkingCopy } from './workingCopy.ts';

const KEY = 'key';
const START = toSaved({ ...emptyDocument('id', 'Design'), files: { a: '', b: '' } });

class MemoryStore implements WorkspaceStore {
  rows = new Map<string, Row>();
  full = false;
  /** Runs in the middle of the next write. */
  during = () => {};
  summaries = async () => [...this.rows.values()].map(({ summary }) => summary);
  live(key: string) {
    const row = this.rows.get(key);
    return row && !row.summary.deletedAt ? row : null;
  }
  read = async (key: string) => this.live(key);
  purge = async (key: string, always: boolean) => void ((always || !this.live(key)) && this.rows.delete(key));
  setDeleted = async (key: string, deletedAt?: number) =>
    void Object.assign(this.rows.get(key)?.summary ?? {}, { deletedAt });
  async write(row: Row, expected: string | null) {
    this.during();
    if ((this.live(row.summary.key)?.summary.etag ?? null) !== expected) return false;
    if (this.full) throw new Error('Full');
    this.rows.set(row.summary.key, row);
    return true;
  }
  get saved(): Saved[] {
    return [...this.rows.values()].map(({ json }) => JSON.parse(json));
  }
}

async function openTab(store: WorkspaceStore) {
  const manager = new WorkspaceManager(store, { pulled() {}, wrote() {} });
  await manager.sync();
  const found = await manager.get(KEY);
  manager.active = manager.hold(found?.ok ? found.value : new WorkingCopy(KEY, START));
  await manager.sync();
  return manager;
}

const change = ({ active }: WorkspaceManager, part: Partial<Saved>) =>
  Object.assign(active, { now: { ...active.now, ...part } });
const type = (tab: WorkspaceManager, path: string, text: string) =>
  change(tab, { files: { ...tab.active.now.files, [path]: tab.active.now.files[path] + text } });

/** Opens a tab as if the one that wrote this journal had closed. */
async function reopen(store: WorkspaceStore, json: string) {
  const manager = new WorkspaceManager(store, { pulled() {}, wrote() {} });
  await manager.sync();
  for (const [key, patch] of readJournal(json).value.patches) await manager.recover(key, patch);
  await manager.sync();
}

test('changes that two tabs make to different parts are merged', async () => {
  const store = new MemoryStore();
  const [one, two] = [await openTab(store), await openTab(store)];
  const note = (id: string) => ({
    ...{ id, text: id, createdAt: 0, replies: [], anchorVersion: 0, resolved: false, resolvedVersion: 0 },
    anchor: { kind: 'subject', subject: 'cluster:a/b' } as const,
  });
  change(one, { files: { a: 'one', b: '' }, notes: [note('x')], settings: { namespace: 'kafka' } });
  change(two, { files: { a: '', c: 'two' }, notes: [note('y')], name: 'Renamed' });
  await one.sync();
  await two.sync();
  await one.sync(true);
  const merged = { name: 'Renamed', settings: { namespace: 'kafka' }, notes: [note('x'), note('y')] };
  expect(store.saved).toMatchObject([merged]);
  expect(one.active.now).toEqual({ ...START, ...merged, files: { a: 'one', c: 'two' } });
});

test('a row that a newer release wrote is never written over', async () => {
  const store = new MemoryStore();
  const tab = await openTab(store);
  const newer = { summary: { ...tab.active.summary, etag: 'other' }, json: writeDocument({ version: 2 }) };
  store.rows.set(KEY, newer);
  type(tab, 'a', 'mine');
  await tab.sync();
  expect(store.rows.get(KEY)).toBe(newer);
  expect(store.saved[1]).toMatchObject({ name: 'Design (conflict copy)', files: { a: 'mine' } });
});

test.each([true, false])(
  'a journal from the middle of a write makes no copy (the write landed: %s)',
  async (landed) => {
    const store = new MemoryStore();
    const tab = await openTab(store);
    let journal = '';
    type(tab, 'a', 'typo');
    store.full = !landed;
    store.during = () => {
      change(tab, { files: { a: '', b: 'last' } });
      journal = writeDocument(tab.journal);
    };
    await tab.sync();
    Object.assign(store, { full: false, during() {} });
    await reopen(store, journal);
    expect(store.saved.map(({ files }) => files)).toEqual([{ a: '', b: 'last' }]);
  },
);

test('whatever three tabs do, with a store that fills up, every typed word ends up saved', async () => {
  const step = fc.tuple(fc.nat(2), fc.constantFrom('a', 'b', 'save', 'pull', 'reload', 'toggle'));
  const property = fc.asyncProperty(fc.array(step, { maxLength: 40, size: 'max' }), async (steps) => {
    const store = new MemoryStore();
    const tabs = [await openTab(store), await openTab(store), await openTab(store)];
    const words: string[] = [];
    const journals: string[] = [];
    for (const [at, action] of steps) {
      if (action === 'toggle') store.full = !store.full;
      else if (action === 'save' || action === 'pull') await tabs[at].sync(action === 'pull');
      else if (action === 'reload') {
        journals.push(writeDocument(tabs[at].journal));
        tabs[at] = await openTab(store);
      } else type(tabs[at], action, words[words.push(`<${words.length}>`) - 1]);
    }
    store.full = false;
    for (const journal of journals) await reopen(store, journal);
    for (const tab of tabs) await tab.sync();
    const kept = JSON.stringify(store.saved);
    expect(words.filter((word) => !kept.includes(word))).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

async function deleteOpen(tab: WorkspaceManager) {
  const closed = tab.active;
  tab.active = tab.add(START);
  await tab.remove(KEY, closed);
}

test('a deleted workspace comes back in a later tab, with its last keystroke, under a free name', async () => {
  const store = new MemoryStore();
  const tab = await openTab(store);
  type(tab, 'a', 'last');
  await deleteOpen(tab);
  tab.add(START);
  await tab.sync();
  const later = new WorkspaceManager(store, { pulled() {}, wrote() {} });
  await later.sync();
  expect(await later.get(KEY)).toBeNull();
  expect(later.deleted).toMatchObject([{ key: KEY, name: 'Design' }]);
  expect((await later.restore(KEY)).value.now).toMatchObject({ name: 'Design 3', files: { a: 'last' } });
  await later.sync();
  expect([later.deleted.length, later.summaries.length]).toEqual([0, 3]);
});

test('what a full store could not save is restored too', async () => {
  const store = new MemoryStore();
  const tab = await openTab(store);
  store.full = true;
  type(tab, 'a', 'unsaved');
  await deleteOpen(tab);
  await tab.sync();
  expect((await tab.restore(KEY)).value.now.files.a).toBe('unsaved');
});

test('deleting for good spares a workspace that another tab has restored', async () => {
  const store = new MemoryStore();
  const [one, two] = [await openTab(store), await openTab(store)];
  await deleteOpen(one);
  await two.sync(true);
  type(two, 'a', 'kept');
  await two.sync();
  await one.purge(KEY);
  expect(JSON.parse(store.live(KEY).json).files.a).toBe('kept');
});
