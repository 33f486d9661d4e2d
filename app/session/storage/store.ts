/** Where workspaces are kept: an IndexedDB database. Its names and keys are part of the stored formats. */

/** What a list of workspaces needs, kept apart so that listing reads no files. */
export interface Head {
  key: string;
  /** Random, and new with every write. Empty before the first. */
  stamp: string;
  name: string;
  designId: string;
  files: number;
  savedAt: number;
}

export interface Row {
  head: Head;
  json: string;
}

export interface WorkspaceStore {
  heads(): Promise<Head[]>;
  read(key: string): Promise<Row | null>;
  /** Writes only over the stamp that is expected, or null for no row. False if another tab came first. */
  write(row: Row, expected: string | null): Promise<boolean>;
  remove(key: string): Promise<void>;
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

type Work<Result> = (heads: IDBObjectStore, designs: IDBObjectStore, fail: (error: unknown) => void) => () => Result;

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

/** A damaged head still lists its workspace, so that the user can reach what is in it. */
function toHead(key: IDBValidKey, stored: Partial<Head> | undefined): Head {
  return {
    key: String(key),
    stamp: String(stored?.stamp),
    name: String(stored?.name ?? 'Unnamed'),
    designId: String(stored?.designId),
    files: Number(stored?.files) || 0,
    savedAt: Number(stored?.savedAt) || 0,
  };
}

export const browserShelf: WorkspaceStore = {
  heads: () =>
    transact('readonly', (heads) => {
      const [keys, values] = [heads.getAllKeys(), heads.getAll()];
      return () => keys.result.map((key, at) => toHead(key, values.result[at]));
    }),
  read: (key) =>
    transact('readonly', (heads, designs) => {
      const [head, json] = [heads.get(key), designs.get(key)];
      return () => (head.result === undefined ? null : { head: toHead(key, head.result), json: String(json.result) });
    }),
  write: ({ head, json }, expected) =>
    transact('readwrite', (heads, designs, fail) => {
      const present = heads.get(head.key);
      const matches = (): boolean =>
        (present.result === undefined ? null : toHead(head.key, present.result).stamp) === expected;
      present.onsuccess = () => {
        try {
          if (!matches()) return;
          designs.put(json, head.key);
          heads.put(head, head.key);
        } catch (error) {
          fail(error);
        }
      };
      return matches;
    }),
  remove: (key) =>
    transact('readwrite', (heads, designs) => {
      heads.delete(key);
      designs.delete(key);
      return () => {};
    }),
};
