/** Where workspaces are kept: an IndexedDB database. Its names and keys are part of the stored formats. */

/** What a list of workspaces needs, kept apart so that listing reads no files. */
export interface WorkspaceSummary {
  key: string;
  /** Random, and new with every write. Empty before the first. */
  etag: string;
  name: string;
  designId: string;
  files: number;
  savedAt: number;
  /** Set while it is among the deleted workspaces. */
  deletedAt?: number;
}

export interface Row {
  summary: WorkspaceSummary;
  json: string;
}

/** A deleted workspace is still listed by `summaries`. To `read` and `write` it is absent. */
export interface WorkspaceStore {
  summaries(): Promise<WorkspaceSummary[]>;
  read(key: string): Promise<Row | null>;
  /** Writes only if the stored ETag is `expected`, where null means no row. False if another tab wrote first. */
  write(row: Row, expected: string | null): Promise<boolean>;
  /** Deletes a workspace so that it can be restored or, with undefined, restores it. */
  setDeleted(key: string, deletedAt: number | undefined): Promise<void>;
  /** Removes a deleted workspace for good. One that another tab has restored stays, unless `always`. */
  purge(key: string, always: boolean): Promise<void>;
}

const STORES = ['heads', 'designs'];
/** A store that never answers must not keep the studio from starting. */
const OPEN_MS = 10_000;

let database: Promise<IDBDatabase> | undefined;

function connect(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open('slipway', 1);
    setTimeout(() => reject(new Error('The store did not answer.')), OPEN_MS);
    request.onerror = () => reject(request.error);
    request.onupgradeneeded = () => {
      for (const name of STORES) request.result.createObjectStore(name);
    };
    request.onsuccess = () => {
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
  });
}

async function begin(mode: IDBTransactionMode): Promise<IDBTransaction> {
  const attempt = async (): Promise<IDBTransaction> => {
    database ??= connect();
    return (await database).transaction(STORES, mode);
  };
  const wasOpen = database !== undefined;
  return attempt().catch((error: unknown) => {
    // The browser closes the connection when site data is cleared.
    database = undefined;
    return wasOpen ? attempt() : Promise.reject(error);
  });
}

type Work<Result> = (
  summaries: IDBObjectStore,
  designs: IDBObjectStore,
  fail: (error: unknown) => void,
) => () => Result;

/** Runs `work` in one transaction, and asks it for its result once that has committed. */
async function transact<Result>(mode: IDBTransactionMode, work: Work<Result>): Promise<Result> {
  const transaction = await begin(mode);
  return new Promise((resolve, reject) => {
    const fail = (error: unknown): void => {
      reject(error);
      transaction.abort();
    };
    const result = work(transaction.objectStore('heads'), transaction.objectStore('designs'), fail);
    transaction.oncomplete = () => resolve(result());
    transaction.onabort = () => reject(transaction.error);
  });
}

/** In the database the ETag is called `stamp`. */
type StoredSummary = Omit<WorkspaceSummary, 'etag'> & { stamp: string };

const toStored = ({ etag, ...rest }: WorkspaceSummary): StoredSummary => ({ ...rest, stamp: etag });

/** A damaged summary still lists its workspace, so that the user can reach what is in it. */
function toSummary(key: IDBValidKey, stored: Partial<StoredSummary> | undefined): WorkspaceSummary {
  return {
    key: String(key),
    etag: String(stored?.stamp),
    name: String(stored?.name ?? 'Unnamed'),
    designId: String(stored?.designId),
    files: Number(stored?.files) || 0,
    savedAt: Number(stored?.savedAt) || 0,
    deletedAt: Number(stored?.deletedAt) || undefined,
  };
}

const isLive = (stored: Partial<StoredSummary> | undefined): boolean =>
  stored !== undefined && !Number(stored?.deletedAt);

export const browserStore: WorkspaceStore = {
  summaries: () =>
    transact('readonly', (summaries) => {
      const [keys, values] = [summaries.getAllKeys(), summaries.getAll()];
      return () => keys.result.map((key, at) => toSummary(key, values.result[at]));
    }),
  read: (key) =>
    transact('readonly', (summaries, designs) => {
      const [summary, json] = [summaries.get(key), designs.get(key)];
      return () =>
        !isLive(summary.result) ? null : { summary: toSummary(key, summary.result), json: String(json.result) };
    }),
  write: ({ summary, json }, expected) =>
    transact('readwrite', (summaries, designs, fail) => {
      const present = summaries.get(summary.key);
      const matches = (): boolean =>
        (isLive(present.result) ? toSummary(summary.key, present.result).etag : null) === expected;
      present.onsuccess = () => {
        try {
          if (!matches()) return;
          designs.put(json, summary.key);
          summaries.put(toStored(summary), summary.key);
        } catch (error) {
          fail(error);
        }
      };
      return matches;
    }),
  setDeleted: (key, deletedAt) =>
    transact('readwrite', (summaries, _designs, fail) => {
      const present = summaries.get(key);
      present.onsuccess = () => {
        try {
          if (present.result !== undefined)
            summaries.put(toStored({ ...toSummary(key, present.result), deletedAt }), key);
        } catch (error) {
          fail(error);
        }
      };
      return () => {};
    }),
  purge: (key, always) =>
    transact('readwrite', (summaries, designs) => {
      const present = summaries.get(key);
      present.onsuccess = () => {
        if (isLive(present.result) && !always) return;
        summaries.delete(key);
        designs.delete(key);
      };
      return () => {};
    }),
};
