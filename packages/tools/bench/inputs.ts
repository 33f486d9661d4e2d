/** Files on disk, for the programs that Slipway is timed against. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import type { Files } from './workloads.ts';

export function readFolder(folder: string): Files {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(
    paths.map((path) => [relative(folder, path).replaceAll(sep, '/'), readFileSync(path, 'utf8')]),
  );
}

export function writeFolder(folder: string, files: Files): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

export async function onDisk<Result>(files: Files, use: (folder: string) => Result | Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), 'slipway-bench-'));
  try {
    writeFolder(folder, files);
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Undefined where the program is not on `PATH`. */
export function versionOf(program: string): string | undefined {
  const { error, stdout } = spawnSync(program, ['version'], { encoding: 'utf8' });
  return error ? undefined : (/v(\d+\.\d+\.\d+)/.exec(stdout)?.[1] ?? 'of an unknown version');
}

export function outputOf(program: string, args: readonly string[], cwd: string): string {
  const env = { PATH: process.env.PATH, HOME: cwd };
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (status !== 0) throw new Error(`${program} failed: ${stderr}`);
  return stdout;
}
