import { spawnSync } from 'node:child_process';
import { errorCode, Failure, reasonOf } from '../failure.ts';

/** Git then writes nothing to the index, and a partial clone fetches nothing. */
const ENV = { GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', GIT_TERMINAL_PROMPT: '0', LC_ALL: 'C' };

interface Options {
  readonly cwd?: string;
  readonly input?: string;
  /** The output is cut off after about so many bytes. */
  readonly limit?: number;
}

export interface Answer {
  readonly ok: boolean;
  readonly output: Buffer;
  /** What git said against it. */
  readonly complaint: string;
}

export function askGit(args: readonly string[], { cwd, input, limit = Infinity }: Options = {}): Answer {
  const env = { ...process.env, ...ENV };
  const { status, stdout, stderr, error } = spawnSync('git', args, { cwd, input, env, maxBuffer: limit });
  const isCut = errorCode(error) === 'ENOBUFS';
  if (errorCode(error) === 'ENOENT')
    throw new Failure('--git needs git, which is not on the PATH. Install it, or compare two folders without --git.');
  if (error && !isCut && errorCode(error) !== 'EPIPE') throw new Failure(`cannot run git: ${reasonOf(error)}.`);
  const complaint = String(stderr)
    .replace(/^(?:fatal|error): /gm, '')
    .replace(/\s+/g, ' ');
  return { ok: status === 0 || isCut, output: stdout, complaint: complaint.trim() };
}

export function git(args: readonly string[], options?: Options): Buffer {
  const { ok, output, complaint } = askGit(args, options);
  if (!ok) throw new Failure(`git ${args[0]} failed: ${complaint}`);
  return output;
}

/** The one line that git answers, or undefined where it has no answer. */
export function gitLine(args: readonly string[], options?: Options): string | undefined {
  const { ok, output } = askGit(args, options);
  return ok ? String(output).replace(/\r?\n$/, '') : undefined;
}

/** The records of a command that was given `-z`. */
export const recordsOf = (output: Buffer): string[] => String(output).split('\0').filter(Boolean);
