import {
  applyPatch,
  emptyDesign,
  type Journal,
  type Outcome,
  type Patch,
  readSaved,
  type Saved,
  toSaved,
} from '@slipway/core/view';
import { newId } from '../review.ts';
import type { Head, WorkspaceStore } from './store.ts';
import { type Met, WorkingCopy } from './workingCopy.ts';

export interface KeeperEvents {
  /** Another tab's work has reached a workspace. After a conflict, `sheet` is the copy that holds this tab's version. */
  met(what: Exclude<Met, 'nothing'>, sheet: WorkingCopy): void;
  /** The store has changed. */
  wrote(): void;
}

/** `name`, or the first of `name 2`, `name 3`… that no workspace has. */
export function freeName(name: string, heads: readonly Head[]): string {
  const taken = new Set(heads.map((head) => head.name));
  let candidate = name;
  for (let count = 2; taken.has(candidate); count++) candidate = `${name} ${count}`;
  return candidate;
}

/**
 * Holds the open workspace, and any other that is not saved yet. So a store that is full or blocked changes nothing
 * but the promise that the work will outlast the tab.
 */
export class WorkspaceManager {
  active: WorkingCopy | null = null;
  /** Why the store last refused, or null if it did not. */
  fault: { error: unknown } | null = null;
  private readonly sheets = new Map<string, WorkingCopy>();
  private stored: Head[] = [];
  private queue: Promise<unknown> = Promise.resolve();
  private readonly shelf: WorkspaceStore;
  private readonly events: KeeperEvents;

  constructor(shelf: WorkspaceStore, events: KeeperEvents) {
    this.shelf = shelf;
    this.events = events;
  }

  /** Every workspace, by name. */
  get heads(): Head[] {
    const held = [...this.sheets.values()].map((sheet) => sheet.head);
    const others = this.stored.filter(({ key }) => !this.sheets.has(key));
    return [...held, ...others].sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  }

  get unsaved(): WorkingCopy[] {
    return [...this.sheets.values()].filter((sheet) => sheet.isDirty);
  }

  get journal(): Journal {
    const patches = [...this.sheets.values()].flatMap(({ key, unsaved }): Journal['patches'] =>
      unsaved ? [[key, unsaved]] : [],
    );
    return { patches };
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => {});
    return result;
  }

  hold(sheet: WorkingCopy): WorkingCopy {
    this.sheets.set(sheet.key, sheet);
    return sheet;
  }

  /** Adds a workspace, under a name that is free. */
  add(saved: Saved): WorkingCopy {
    return this.hold(new WorkingCopy(newId(), { ...saved, name: freeName(saved.name, this.heads) }));
  }

  /** Null if there is no such workspace. To change the sheet or to keep it open, `hold` it. */
  async get(key: string): Promise<Outcome<WorkingCopy> | null> {
    const row = this.sheets.has(key) ? null : await this.shelf.read(key);
    const held = this.sheets.get(key);
    if (held) return { ok: true, value: held };
    if (!row) return null;
    const read = readSaved(row.json);
    return read.ok ? { ok: true, value: new WorkingCopy(key, read.value, read.value, row.head.stamp) } : read;
  }

  /** Saves what has changed. With `pull`, it also looks for other tabs' changes to the open workspace. */
  sync(pull = false): Promise<void> {
    return this.inTurn(async () => {
      let fault: WorkspaceManager['fault'] = null;
      const note = (error: unknown): void => {
        fault ??= { error };
      };
      for (const sheet of this.sheets.values()) {
        if (sheet.isDirty || (pull && sheet === this.active)) await this.settle(sheet).catch(note);
        if (!sheet.isDirty && sheet !== this.active) this.sheets.delete(sheet.key);
      }
      this.stored = await this.shelf.heads().catch((error: unknown) => {
        note(error);
        return this.stored;
      });
      this.fault = fault;
    });
  }

  private async settle(sheet: WorkingCopy): Promise<void> {
    do {
      if (sheet.isDirty && (await sheet.push(this.shelf))) {
        this.stored = [...this.stored.filter(({ key }) => key !== sheet.key), sheet.head];
        return this.events.wrote();
      }
      const met = await sheet.pull(this.shelf);
      if (met === 'conflict') return this.fork(sheet);
      if (met !== 'nothing') this.events.met(met, sheet);
    } while (sheet.isDirty);
  }

  private keepApart(saved: Saved): WorkingCopy {
    return this.add({ ...saved, name: `${saved.name} (conflict copy)` });
  }

  private fork(sheet: WorkingCopy): void {
    const copy = this.keepApart(sheet.now);
    this.sheets.delete(sheet.key);
    if (sheet === this.active) this.active = copy;
    this.events.met('conflict', copy);
  }

  /** Takes over what a closed tab had not saved, and gives the sheet that holds it. It throws if that must wait. */
  async recover(key: string, patch: Patch): Promise<WorkingCopy> {
    const isWhole = patch.set.id !== undefined;
    const found = await this.get(key).catch((error: unknown) => (isWhole ? null : Promise.reject(error)));
    if (found?.ok === false && found.kind === 'newer') throw new Error(found.message);
    const start = found?.ok ? found.value.now : toSaved(emptyDesign(newId(), 'Recovered'));
    const { saved, conflict } = applyPatch(start, patch);
    if (!found) return this.hold(new WorkingCopy(key, saved));
    if (!found.ok) return this.add(saved);
    if (!conflict) {
      found.value.now = saved;
      return this.hold(found.value);
    }
    const copy = this.keepApart(saved);
    this.events.met('conflict', copy);
    return copy;
  }

  /** Deletes a workspace that is not open, readable or not, and gives the way to bring it back. */
  remove(key: string): Promise<() => Promise<void>> {
    return this.inTurn(async () => {
      const held = this.sheets.get(key);
      const row = this.stored.some((head) => head.key === key) ? await this.shelf.read(key) : null;
      if (row) await this.shelf.remove(key);
      this.sheets.delete(key);
      this.stored = this.stored.filter((head) => head.key !== key);
      this.events.wrote();
      const read = row && readSaved(row.json);
      const saved = held?.now ?? (read?.ok ? read.value : null);
      return async () => {
        if (saved) this.hold(new WorkingCopy(key, saved));
        else if (row) await this.shelf.write(row, null);
      };
    });
  }
}
