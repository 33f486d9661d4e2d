import { applyPatch, type Patch, patchBetween, readSaved, type Saved, writeSaved } from '@slipway/core/view';
import { newId } from '../review.ts';
import type { WorkspaceStore, WorkspaceSummary } from './store.ts';

/** What `pull` found in the store. */
export type SyncResult = 'nothing' | 'changes' | 'conflict' | 'deletion';

/** One workspace as this tab has it, and the version of it that the tab last saw in the store. */
export class WorkingCopy {
  readonly key: string;
  now: Saved;
  /** The last version known to be stored. Null if there is none. */
  private base: Saved | null;
  /** Null while the store has no row for it. */
  private etag: string | null;
  private sending: Saved | null = null;

  constructor(key: string, now: Saved, base: Saved | null = null, etag: string | null = null) {
    this.key = key;
    this.now = now;
    this.base = base;
    this.etag = etag;
  }

  get isDirty(): boolean {
    return this.now !== this.base;
  }

  get summary(): WorkspaceSummary {
    const { name, id, files } = this.now;
    const etag = this.etag ?? '';
    return { key: this.key, etag, name, designId: id, files: Object.keys(files).length, savedAt: Date.now() };
  }

  /** The changes that are not saved yet, for the journal. */
  get unsaved(): Patch | null {
    if (!this.isDirty) return null;
    const bases = [this.base, this.sending].filter((base) => base !== null);
    return patchBetween(bases, this.now, this.etag === null);
  }

  /** False if the store holds a version that this tab has not seen. */
  async push(store: WorkspaceStore): Promise<boolean> {
    const saved = this.now;
    const summary = { ...this.summary, etag: newId() };
    this.sending = saved;
    try {
      if (!(await store.write({ summary, json: writeSaved(saved) }, this.etag))) return false;
      this.base = saved;
      this.etag = summary.etag;
      return true;
    } finally {
      this.sending = null;
    }
  }

  /** Merges what other tabs have saved. A conflict changes nothing, and `now` must then be saved under another key. */
  async pull(store: WorkspaceStore): Promise<SyncResult> {
    const row = await store.read(this.key);
    if ((row?.summary.etag ?? null) === this.etag) return 'nothing';
    if (!row) {
      this.etag = null;
      return 'deletion';
    }
    const theirs = readSaved(row.json);
    if (!theirs.ok) return 'conflict';
    const patch = this.isDirty ? patchBetween(this.base ? [this.base] : [], this.now) : null;
    const merged = patch ? applyPatch(theirs.value, patch) : { saved: theirs.value, conflict: false };
    if (merged.conflict) return 'conflict';
    this.now = merged.saved;
    this.base = theirs.value;
    this.etag = row.summary.etag;
    return 'changes';
  }
}
