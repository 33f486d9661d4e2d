export const EXIT = { fine: 0, found: 1, failed: 2 } as const;
export type ExitStatus = (typeof EXIT)[keyof typeof EXIT];

/** A wrong call or unreadable input. Its message is all that the user sees. */
export class Failure extends Error {}

const REASONS = new Map([
  ['ENOENT', 'there is no such file or folder'],
  ['ENOTDIR', 'part of the path is not a folder'],
  ['EACCES', 'permission is denied'],
  ['EPERM', 'permission is denied'],
  ['EROFS', 'the disk is read-only'],
  ['ENOSPC', 'the disk is full'],
  ['ELOOP', 'its links form a loop'],
]);

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | null)?.code;

/** Why a system call failed, in words. */
export const reasonOf = (error: unknown): string =>
  REASONS.get(errorCode(error) ?? '') ?? (error instanceof Error ? error.message : String(error));

export const unreadable = (path: string, error: unknown): Failure =>
  new Failure(`cannot read ${path}: ${reasonOf(error)}.`);

export function reading<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw unreadable(path, error);
  }
}

/** For what may be missing or closed without stopping the run. */
export function orNothing<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
