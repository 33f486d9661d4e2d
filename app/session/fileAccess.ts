/** The parts of the File System Access API that only some browsers have. */
declare global {
  interface Window {
    showDirectoryPicker?(): Promise<FileSystemDirectoryHandle>;
  }
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
  }
  interface FileSystemHandle {
    requestPermission?(options: { mode: 'read' | 'readwrite' }): Promise<PermissionState>;
  }
}

export const isFolder = (handle: FileSystemHandle): handle is FileSystemDirectoryHandle => handle.kind === 'directory';

/** It may ask the user, so call it soon after a click. */
export async function isAllowed(handle: FileSystemHandle, mode: 'read' | 'readwrite'): Promise<boolean> {
  return ((await handle.requestPermission?.({ mode }).catch(() => 'denied')) ?? 'granted') === 'granted';
}
