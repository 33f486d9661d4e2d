/** The real `git apply`, on files in a folder of their own. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';

type Contents = Iterable<readonly [string, string | Uint8Array]>;

/** Each file's bytes in hexadecimal, so that a failed comparison shows them. */
export const inHex = (files: Contents): Record<string, string> =>
  Object.fromEntries([...files].map(([path, content]) => [path, Buffer.from(content).toString('hex')]));

/** The files as git leaves them. It throws if git refuses the patch. */
export function gitApply(files: Contents, patch: string, flags: readonly string[] = []): Record<string, string> {
  const cwd = mkdtempSync(join(tmpdir(), 'slipway-git-'));
  try {
    for (const [path, content] of files) {
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), content);
    }
    const env = {
      PATH: process.env.PATH,
      GIT_CEILING_DIRECTORIES: dirname(cwd),
      GIT_CONFIG_GLOBAL: devNull,
      GIT_CONFIG_NOSYSTEM: '1',
    };
    if (patch !== '') execFileSync('git', ['apply', ...flags], { cwd, env, input: patch, stdio: 'pipe' });
    const paths = readdirSync(cwd, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name));
    return inHex(paths.map((path) => [relative(cwd, path).replaceAll(sep, '/'), readFileSync(path)]));
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
