import { emptyDesign, readJournal, type Saved, toSaved, writeDocument } from '@slipway/core/view';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { WorkspaceManager } from './manager.ts';
import type { Row, WorkspaceStore } from './store.ts';
import { WorkingCopy } from './workingCopy.ts';

const KEY = 'key';
const START = toSaved({ ...emptyDesign('id', 'Design'), files: { a: '', b: '' } });

class MemoryShelf implements WorkspaceStore {
  rows = new Map<string, Row>();
  full = false;
  /** Runs in the middle of the next write. */
  during = () => {};
  heads = async () => [...this.rows.values()].map(({ head }) => head);
  read = async (key: string) => this.rows.get(key) ?? null;
  remove = async (key: string) => void this.rows.delete(key);
  async write(row: Row, expected: string | null) {
    this.during();
    if ((this.rows.get(row.head.key)?.head.stamp ?? null) !== expected) return false;
    if (this.full) throw new Error('Full');
    this.rows.set(row.head.key, row);
    return true;
  }
  get saved(): Saved[] {
    return [...this.rows.values()].map(({ json }) => JSON.parse(json));
  }
}

async function openTab(shelf: WorkspaceStore) {
  const keeper = new WorkspaceManager(shelf, { met() {}, wrote() {} });
  await keeper.sync();
  const found = await keeper.get(KEY);
  keeper.active = keeper.hold(found?.ok ? found.value : new WorkingCopy(KEY, START));
  await keeper.sync();
  return keeper;
}

const change = ({ active }: WorkspaceManager, part: Partial<Saved>) =>
  Object.assign(active, { now: { ...active.now, ...part } });
const type = (tab: WorkspaceManager, path: string, text: string) =>
  change(tab, { files: { ...tab.active.now.files, [path]: tab.active.now.files[path] + text } });

/** Opens a tab as if the one that wrote this journal had closed. */
async function reopen(shelf: WorkspaceStore, json: string) {
  const keeper = new WorkspaceManager(shelf, { met() {}, wrote() {} });
  await keeper.sync();
  for (const [key, patch] of readJournal(json).value.patches) await keeper.recover(key, patch);
  await keeper.sync();
}

test('changes that two tabs make to different parts are merged', async () => {
  const shelf = new MemoryShelf();
  const [one, two] = [await openTab(shelf), await openTab(shelf)];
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
  expect(shelf.saved).toMatchObject([merged]);
  expect(one.active.now).toEqual({ ...START, ...merged, files: { a: 'one', c: 'two' } });
});

test('a row that a newer release wrote is never written over', async () => {
  const shelf = new MemoryShelf();
  const tab = await openTab(shelf);
  const newer = { head: { ...tab.active.head, stamp: 'other' }, json: writeDocument({ version: 2 }) };
  shelf.rows.set(KEY, newer);
  type(tab, 'a', 'mine');
  await tab.sync();
  expect(shelf.rows.get(KEY)).toBe(newer);
  expect(shelf.saved[1]).toMatchObject({ name: 'Design (conflict copy)', files: { a: 'mine' } });
});

test.each([true, false])(
  'a journal from the middle of a write makes no copy (the write landed: %s)',
  async (landed) => {
    const shelf = new MemoryShelf();
    const tab = await openTab(shelf);
    let journal = '';
    type(tab, 'a', 'typo');
    shelf.full = !landed;
    shelf.during = () => {
      change(tab, { files: { a: '', b: 'last' } });
      journal = writeDocument(tab.journal);
    };
    await tab.sync();
    Object.assign(shelf, { full: false, during() {} });
    await reopen(shelf, journal);
    expect(shelf.saved.map(({ files }) => files)).toEqual([{ a: '', b: 'last' }]);
  },
);

test('whatever three tabs do, with a store that fills up, every typed word ends up saved', async () => {
  const step = fc.tuple(fc.nat(2), fc.constantFrom('a', 'b', 'save', 'pull', 'reload', 'toggle'));
  const property = fc.asyncProperty(fc.array(step, { maxLength: 40, size: 'max' }), async (steps) => {
    const shelf = new MemoryShelf();
    const tabs = [await openTab(shelf), await openTab(shelf), await openTab(shelf)];
    const words: string[] = [];
    const journals: string[] = [];
    for (const [at, action] of steps) {
      if (action === 'toggle') shelf.full = !shelf.full;
      else if (action === 'save' || action === 'pull') await tabs[at].sync(action === 'pull');
      else if (action === 'reload') {
        journals.push(writeDocument(tabs[at].journal));
        tabs[at] = await openTab(shelf);
      } else type(tabs[at], action, words[words.push(`<${words.length}>`) - 1]);
    }
    shelf.full = false;
    for (const journal of journals) await reopen(shelf, journal);
    for (const tab of tabs) await tab.sync();
    const kept = JSON.stringify(shelf.saved);
    expect(words.filter((word) => !kept.includes(word))).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
