import { applyPatch, type Patch, patchBetween, readSaved, type Saved, writeDocument } from '@slipway/core/view';
import { newId } from '../review.ts';
import type { Head, WorkspaceStore } from './store.ts';

/** What another tab had done, as far as this one must act on it. */
export type Met = 'nothing' | 'changes' | 'conflict' | 'deletion';

/** One workspace in this tab's hands, and the version of it that the tab last saw in the store. */
export class WorkingCopy {
  readonly key: string;
  now: Saved;
  /** What needs no saving. Null if everything does. */
  private base: Saved | null;
  /** Null while the store has no row for it. */
  private stamp: string | null;
  private sending: Saved | null = null;

  constructor(key: string, now: Saved, base: Saved | null = null, stamp: string | null = null) {
    this.key = key;
    this.now = now;
    this.base = base;
    this.stamp = stamp;
  }

  get isDirty(): boolean {
    return this.now !== this.base;
  }

  get head(): Head {
    const { name, id, files } = this.now;
    const stamp = this.stamp ?? '';
    return { key: this.key, stamp, name, designId: id, files: Object.keys(files).length, savedAt: Date.now() };
  }

  /** All that the store may be missing. */
  get unsaved(): Patch | null {
    if (!this.isDirty) return null;
    const bases = [this.base, this.sending].filter((base) => base !== null);
    return patchBetween(bases, this.now, this.stamp === null);
  }

  /** False if the store holds a version that this tab has not seen. */
  async push(shelf: WorkspaceStore): Promise<boolean> {
    const saved = this.now;
    const head = { ...this.head, stamp: newId() };
    this.sending = saved;
    try {
      if (!(await shelf.write({ head, json: writeDocument(saved) }, this.stamp))) return false;
      this.base = saved;
      this.stamp = head.stamp;
      return true;
    } finally {
      this.sending = null;
    }
  }

  /** Takes in what other tabs have saved. After a conflict nothing has changed, and `now` needs another home. */
  async pull(shelf: WorkspaceStore): Promise<Met> {
    const row = await shelf.read(this.key);
    if ((row?.head.stamp ?? null) === this.stamp) return 'nothing';
    if (!row) {
      this.stamp = null;
      return 'deletion';
    }
    const theirs = readSaved(row.json);
    if (!theirs.ok) return 'conflict';
    const patch = this.isDirty ? patchBetween(this.base ? [this.base] : [], this.now) : null;
    const merged = patch ? applyPatch(theirs.value, patch) : { saved: theirs.value, conflict: false };
    if (merged.conflict) return 'conflict';
    this.now = merged.saved;
    this.base = theirs.value;
    this.stamp = row.head.stamp;
    return 'changes';
  }
}
