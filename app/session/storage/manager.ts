import {
  applyPatch,
  emptyDocument,
  freeName,
  type Journal,
  type Patch,
  type ReadResult,
  readSaved,
  type Saved,
  toSaved,
} from '@slipway/core/view';
import { newId } from '../review.ts';
import type { WorkspaceStore, WorkspaceSummary } from './store.ts';
import { type SyncResult, WorkingCopy } from './workingCopy.ts';

export interface ManagerEvents {
  /** Another tab's work has reached a workspace. After a conflict, this tab's version is in a new copy. */
  pulled(what: Exclude<SyncResult, 'nothing'>, workingCopy: WorkingCopy): void;
  /** The store has changed. */
  wrote(): void;
}

/** `name`, or the first of `name 2`, `name 3`… that no workspace has. */
export function freeWorkspaceName(name: string, summaries: readonly WorkspaceSummary[]): string {
  return freeName(name, (candidate) => summaries.some((summary) => summary.name === candidate), ' ');
}

/**
 * Holds the open workspace, and any other that is not saved yet. With a full or blocked store, all work
 * therefore stays usable until the tab closes.
 */
export class WorkspaceManager {
  active: WorkingCopy | null = null;
  /** Why the store last refused, or null if it did not. */
  fault: { error: unknown } | null = null;
  private readonly workingCopies = new Map<string, WorkingCopy>();
  /** Deleted workspaces whose newest state the store does not hold. They last as long as the tab. */
  private readonly deletedUnsaved = new Map<string, { workingCopy: WorkingCopy; deletedAt: number }>();
  private stored: WorkspaceSummary[] = [];
  private queue: Promise<unknown> = Promise.resolve();
  private readonly store: WorkspaceStore;
  private readonly events: ManagerEvents;

  constructor(store: WorkspaceStore, events: ManagerEvents) {
    this.store = store;
    this.events = events;
  }

  /** Every workspace, by name. */
  get summaries(): WorkspaceSummary[] {
    const held = [...this.workingCopies.values()].map((workingCopy) => workingCopy.summary);
    const others = this.stored.filter(({ key, deletedAt }) => !deletedAt && !this.workingCopies.has(key));
    return [...held, ...others].sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  }

  /** The workspaces that can be restored, the last deleted first. */
  get deleted(): WorkspaceSummary[] {
    const held = [...this.deletedUnsaved.values()].map(({ workingCopy, deletedAt }) => ({
      ...workingCopy.summary,
      deletedAt,
    }));
    const others = this.stored.filter(({ key, deletedAt }) => deletedAt && !this.deletedUnsaved.has(key));
    return [...held, ...others].sort((a, b) => (b.deletedAt ?? 0) - (a.deletedAt ?? 0));
  }

  get unsaved(): WorkingCopy[] {
    return [...this.workingCopies.values()].filter((workingCopy) => workingCopy.isDirty);
  }

  get journal(): Journal {
    const patches = [...this.workingCopies.values()].flatMap(({ key, unsaved }): Journal['patches'] =>
      unsaved ? [[key, unsaved]] : [],
    );
    return { patches };
  }

  private enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => {});
    return result;
  }

  hold(workingCopy: WorkingCopy): WorkingCopy {
    this.workingCopies.set(workingCopy.key, workingCopy);
    return workingCopy;
  }

  /** Adds a workspace, under a name that is free. */
  add(saved: Saved): WorkingCopy {
    return this.hold(new WorkingCopy(newId(), { ...saved, name: freeWorkspaceName(saved.name, this.summaries) }));
  }

  /** Null if there is no such workspace. To change the copy or to keep it open, `hold` it. */
  async get(key: string): Promise<ReadResult<WorkingCopy> | null> {
    const row = this.workingCopies.has(key) ? null : await this.store.read(key);
    const held = this.workingCopies.get(key);
    if (held) return { ok: true, value: held };
    if (!row) return null;
    const read = readSaved(row.json);
    return read.ok ? { ok: true, value: new WorkingCopy(key, read.value, read.value, row.summary.etag) } : read;
  }

  /** Saves what has changed. With `pull`, it also looks for other tabs' changes to the open workspace. */
  sync(pull = false): Promise<void> {
    return this.enqueue(async () => {
      let fault: WorkspaceManager['fault'] = null;
      const note = (error: unknown): void => {
        fault ??= { error };
      };
      for (const workingCopy of this.workingCopies.values()) {
        if (workingCopy.isDirty || (pull && workingCopy === this.active)) await this.reconcile(workingCopy).catch(note);
        if (!workingCopy.isDirty && workingCopy !== this.active) this.workingCopies.delete(workingCopy.key);
      }
      this.stored = await this.store.summaries().catch((error: unknown) => {
        note(error);
        return this.stored;
      });
      this.fault = fault;
    });
  }

  private async reconcile(workingCopy: WorkingCopy): Promise<void> {
    do {
      if (workingCopy.isDirty && (await workingCopy.push(this.store))) {
        this.stored = [...this.stored.filter(({ key }) => key !== workingCopy.key), workingCopy.summary];
        return this.events.wrote();
      }
      const result = await workingCopy.pull(this.store);
      if (result === 'conflict') return this.fork(workingCopy);
      if (result !== 'nothing') this.events.pulled(result, workingCopy);
    } while (workingCopy.isDirty);
  }

  private addConflictCopy(saved: Saved): WorkingCopy {
    return this.add({ ...saved, name: `${saved.name} (conflict copy)` });
  }

  private fork(workingCopy: WorkingCopy): void {
    const copy = this.addConflictCopy(workingCopy.now);
    this.workingCopies.delete(workingCopy.key);
    if (workingCopy === this.active) this.active = copy;
    this.events.pulled('conflict', copy);
  }

  /** Takes over what a closed tab had not saved, and gives the copy that holds it. It throws if that must wait. */
  async recover(key: string, patch: Patch): Promise<WorkingCopy> {
    const isWhole = patch.set.id !== undefined;
    const found = await this.get(key).catch((error: unknown) => (isWhole ? null : Promise.reject(error)));
    if (found?.ok === false && found.kind === 'newer') throw new Error(found.message);
    const start = found?.ok ? found.value.now : toSaved(emptyDocument(newId(), 'Recovered'));
    const { saved, conflict } = applyPatch(start, patch);
    if (!found) return this.hold(new WorkingCopy(key, saved));
    if (!found.ok) return this.add(saved);
    if (!conflict) {
      found.value.now = saved;
      return this.hold(found.value);
    }
    const copy = this.addConflictCopy(saved);
    this.events.pulled('conflict', copy);
    return copy;
  }

  private isStored(key: string): boolean {
    return this.stored.some((summary) => summary.key === key);
  }

  /** Moves a workspace that is not open, readable or not, to the deleted ones. It throws if the store refuses. */
  remove(key: string, justClosed: WorkingCopy | null = null): Promise<void> {
    return this.enqueue(async () => {
      const held = this.workingCopies.get(key);
      if (held?.isDirty) await this.reconcile(held).catch(() => {});
      const deletedAt = Date.now();
      if (this.isStored(key)) await this.store.setDeleted(key, deletedAt);
      // An untouched example is in no store, and is not held once it is closed.
      const unsaved = this.isStored(key) ? this.unsaved.find((one) => one.key === key) : (held ?? justClosed);
      if (unsaved) this.deletedUnsaved.set(key, { workingCopy: unsaved, deletedAt });
      this.workingCopies.delete(key);
      this.stored = this.stored.map((summary) => (summary.key === key ? { ...summary, deletedAt } : summary));
      this.events.wrote();
    });
  }

  /** Brings a deleted workspace back, under a name that is free. Null if it is gone for good. */
  restore(key: string): Promise<ReadResult<WorkingCopy> | null> {
    return this.enqueue(async () => {
      if (this.isStored(key)) await this.store.setDeleted(key, undefined);
      const others = this.summaries.filter((summary) => summary.key !== key);
      const unsaved = this.deletedUnsaved.get(key)?.workingCopy;
      this.deletedUnsaved.delete(key);
      this.stored = this.stored.map((summary) =>
        summary.key === key ? { ...summary, deletedAt: undefined } : summary,
      );
      this.events.wrote();
      const found = unsaved ? ({ ok: true, value: unsaved } as const) : await this.get(key);
      if (found?.ok) {
        const { now } = this.hold(found.value);
        if (freeWorkspaceName(now.name, others) !== now.name)
          found.value.now = { ...now, name: freeWorkspaceName(now.name, others) };
      }
      return found;
    });
  }

  /** Removes a deleted workspace for good. With `always`, any that is not open: a full store cannot even mark it. */
  purge(key: string, always = false): Promise<void> {
    return this.enqueue(async () => {
      if (this.isStored(key)) await this.store.purge(key, always);
      if (always) this.workingCopies.delete(key);
      this.deletedUnsaved.delete(key);
      this.events.wrote();
    });
  }
}
