/** Reads the two sides of a review from git. */
import { join, resolve } from 'node:path';
import { code, isUnder, PROJECT_FILE, SKIPPED_FOLDERS } from '@slipway/core/view';
import { Failure } from '../failure.ts';
import { holds, type Input, readInput } from '../input/read.ts';
import { kindIn, type Tree } from '../input/tree.ts';
import { posixWay } from '../input/walk.ts';
import { changedPaths, type Entries, entriesOf } from './entries.ts';
import { fetchedCharts } from './fetched-charts.ts';
import { findRepository, statesOf } from './range.ts';
import { gitTree } from './tree.ts';

export interface Side {
  readonly label: string;
  readonly input: Input;
}

export interface Sides {
  readonly before: Side;
  readonly after: Side;
  /** Files other than Markdown that changed, and that neither side takes for a manifest or a part of one. */
  readonly passedOver: readonly string[];
}

function pathIn(top: string, given: string): string {
  if (given === '-') throw new Failure('--git does not read standard input.');
  if (holds(top, resolve(given))) return resolve(given);
  throw new Failure(`${code(given)} is outside the repository.`);
}

/**
 * What lies behind a submodule or a broken link cannot be read. Where one changes, a line of text stands for it, which
 * the review then lists as not understood.
 */
function addStandIns({ files, root, tree }: Input, entries: Entries, changed: readonly string[]): void {
  for (const name of changed) {
    const entry = entries.get(name);
    const isBroken = entry?.kind === 'link' && !kindIn(tree, join(root, name));
    if (entry && (isBroken || entry.kind === 'submodule'))
      files.set(name, { text: `${entry.kind}: ${entry.id}\n`, encoding: 'utf-8', path: null });
  }
}

/** That of the working folder, or else that of the repository. */
const projectFileOf = (top: string, tree: Tree): string =>
  kindIn(tree, resolve(PROJECT_FILE)) ? posixWay(top, resolve(PROJECT_FILE)) : PROJECT_FILE;

export async function readGitSides(
  range: string,
  operands: readonly string[],
  exclude: readonly string[] | undefined,
): Promise<Sides> {
  const repository = findRepository();
  const top = resolve(repository.top);
  const paths = operands.length > 0 ? operands.map((given) => pathIn(top, given)) : [top];
  const fetchedFor = fetchedCharts(repository);
  const states = statesOf(range, repository).map((state) => {
    const entries = entriesOf(state, repository);
    const tree = gitTree(top, new Map([...fetchedFor(entries), ...entries]));
    return { label: state.label, entries, tree };
  });
  const missing = paths.findIndex((path) => states.every(({ tree }) => !kindIn(tree, path)));
  if (missing >= 0) {
    const where = states.map(({ label }) => code(label)).join(' nor ');
    throw new Failure(`${code(operands[missing] ?? '')} is in neither ${where}. Paths count from the working folder.`);
  }
  const [before, after] = (await Promise.all(
    states.map(async ({ label, entries, tree }) => {
      const present = paths.filter((path) => (kindIn(tree, path) ?? 'other') !== 'other');
      const input = await readInput(present, { tree, root: top, exclude, quiet: true });
      return { label, entries, input: { ...input, projectFile: projectFileOf(top, tree) } };
    }),
  )) as [Side & { entries: Entries }, Side & { entries: Entries }];

  const both = [before, after];
  const isSkipped = (name: string, reasons: readonly string[]): boolean =>
    both.some(({ input }) =>
      [...input.skipped].some(([path, reason]) => reasons.includes(reason) && isUnder(name, path)),
    );
  const covered = [...paths.map((path) => posixWay(top, path)), ...both.flatMap(({ input }) => input.bases)];
  const changed = changedPaths(before.entries, after.entries).filter(
    (name) => covered.some((path) => isUnder(name, path)) && !isSkipped(name, ['excluded', ...SKIPPED_FOLDERS]),
  );
  for (const { input, entries } of both) addStandIns(input, entries, changed);
  const passedOver = changed.filter(
    (name) =>
      both.every(({ input }) => !input.files.has(name)) &&
      both.some(({ input }) => ![undefined, 'Markdown'].includes(input.skipped.get(name))),
  );
  return { before, after, passedOver };
}
