/** The handles of opened folders. JSON cannot hold one, so they have a database of their own. */
const STORE = 'handles';

/** They still serve this tab where storage is blocked. */
const held = new Map<string, FileSystemDirectoryHandle>();

function ask<Result>(mode: IDBTransactionMode, work: (store: IDBObjectStore) => IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open('slipway-folders', 1);
    opening.onerror = () => reject(opening.error);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => {
      try {
        const request = work(opening.result.transaction(STORE, mode).objectStore(STORE));
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
      } catch (error) {
        reject(error);
      }
      opening.result.close();
    };
  });
}

export function keepHandle(key: string, handle: FileSystemDirectoryHandle): void {
  held.set(key, handle);
  ask('readwrite', (store) => store.put(handle, key)).catch(() => {});
}

export async function handleOf(key: string): Promise<FileSystemDirectoryHandle | undefined> {
  return held.get(key) ?? ask('readonly', (store) => store.get(key)).catch(() => undefined);
}
