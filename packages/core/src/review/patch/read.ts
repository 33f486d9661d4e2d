/** Reads a patch as `git diff`, `git format-patch` or `diff -u` write it. */
import { parsePatch, type StructuredPatch } from 'diff';
import { joinPath } from '../../base/paths.ts';

/** One file's part. A series of commits may hold several for one file. Null stands for no file. */
export interface FilePatch {
  readonly from: string | null;
  readonly to: string | null;
  readonly isCopy: boolean;
  readonly isBinary: boolean;
  readonly patch: StructuredPatch;
}

/** The subject and message of each mail, and its signature, may hold lines that look like part of a diff. */
const withoutMail = (text: string): string =>
  text.replace(/^From [0-9a-f]{40,64} .*\n(?:(?!diff --git ).*\n)*/gm, '').replace(/^-- \n\d+\.\d.*\n*/gm, '');

/** `a/` and `b/`, or the two folders that `diff -r` was given. */
function hasPrefixes(patches: readonly StructuredPatch[]): boolean {
  const top = (name = ''): string | undefined => /^[^/]+\//.exec(name)?.[0];
  return patches.every(({ oldFileName: from, newFileName: to }) =>
    from === '/dev/null' || to === '/dev/null'
      ? patches.length > 1 || /^[abciw]\//.test((from === '/dev/null' ? to : from) ?? '')
      : top(from) !== undefined && top(to) !== undefined && top(from) !== top(to),
  );
}

/** The parts, or why there are none. */
export function readPatch(given: string): FilePatch[] | string {
  const bare = given.replace(/^\uFEFF/, '');
  // A hunk's header ends in a carriage return only where every line was given one on the way.
  const text = /^@@.*\r\n/m.test(bare) ? bare.replaceAll('\r\n', '\n') : bare;
  if (text.includes('\x1b[')) return 'The patch holds colour codes. Make it again with `--no-color`.';
  if (/^diff --(?:cc|combined) /m.test(text))
    return 'This is the combined diff of a merge. Make it with `git diff` between two commits.';
  let parsed: StructuredPatch[];
  try {
    parsed = parsePatch(withoutMail(text)).filter((one) => one.oldFileName ?? one.newFileName);
  } catch (error) {
    const reason = error instanceof Error ? error.message.replaceAll('`', "'").slice(0, 200) : '';
    return `The patch is damaged or cut off (${reason}). Copy it again, or drop it as a file.`;
  }
  if (parsed.length === 0) return 'This names no changed file. Give the output of `git diff` or `git format-patch`.';
  const prefix = hasPrefixes(parsed) ? /^[^/]+\// : /^/;
  const pathOf = (name: string | undefined, isMissing = false): string | null =>
    isMissing || name === undefined || name === '/dev/null' ? null : joinPath('', name.replace(prefix, ''));
  return parsed.map((patch) => {
    const [from, to] = [pathOf(patch.oldFileName, patch.isCreate), pathOf(patch.newFileName, patch.isDelete)];
    // Outside git, two names are one file and its backup.
    const isOneFile = !patch.isGit && from !== null && to !== null;
    return { from: isOneFile ? to : from, to, isCopy: patch.isCopy === true, isBinary: patch.isBinary === true, patch };
  });
}
