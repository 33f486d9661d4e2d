import { groupBy } from '../../base/collections.ts';
import { baseName } from '../../base/paths.ts';
import type { Blanked, Omission } from '../../model/blanked.ts';
import type { Note } from '../../model/notes.ts';
import type { Baseline, Workspace } from '../../model/workspace.ts';
import type { Analysis } from '../../report/analysis.ts';
import { lineStarts } from '../../source/lines.ts';
import { type FileRange, indexAt } from '../../source/span.ts';
import { blankNotes } from './notes.ts';
import { traceSecrets } from './origins.ts';
import { type BlankedFile, blankWorkspace } from './workspace.ts';

export interface RedactOptions {
  /** The default is the analysed workspace. */
  workspace?: Workspace;
  baseline?: Baseline | null;
  notes?: readonly Note[];
  /** Further values to blank, each a whole scalar. */
  spans?: readonly FileRange[];
  baselineSpans?: readonly FileRange[];
}

/** Every line keeps its number, so problems and notes point where they did. */
export interface Redacted extends Blanked {
  workspace: Workspace;
  baseline: Baseline | null;
  /** With no credential in the lines that they quote. */
  notes: readonly Note[];
  /** All that went stood in Kubernetes Secrets. */
  onlySecrets: boolean;
}

/** The cuts that leave a blank behind. The others take comments, and the further lines of a value. */
const countValues = (cuts: BlankedFile['cuts']): number => Math.max(1, cuts.filter(({ text }) => text !== '').length);

const omissionsIn = (files: readonly BlankedFile[], inBaseline: boolean): Omission[] =>
  files
    .filter(({ cuts }) => cuts.length > 0)
    .map(({ file, cuts }) => ({
      file,
      inBaseline,
      secrets: [...new Set(cuts.flatMap((cut) => cut.secret ?? []))],
      values: countValues(cuts),
      byGuess: cuts.some((cut) => cut.byGuess),
    }));

/** The blanked values of a file, grouped by what is left of their lines, by which they are paired with the baseline's. */
function valuesByLine({ before, after, cuts }: BlankedFile): Map<string, { line: number; value: string }[]> {
  const [starts, lines] = [lineStarts(before), after.split('\n')];
  const isComment = ({ start, end, text }: BlankedFile['cuts'][number]): boolean =>
    text === '' && /^\s*#/.test(before.slice(start, end));
  const values = cuts
    .filter((cut) => !isComment(cut))
    .map(({ start, end }) => ({
      line: indexAt(starts, start) + 1,
      value: before
        .slice(start, end)
        .replace(/^(["'])(.*)\1$/, '$2')
        .replace(/\s+/g, ' '),
    }));
  return groupBy(values, ({ line }) => lines[line - 1]?.replace(/["'\s]/g, '') ?? '');
}

function changedValues(now: BlankedFile, baseline: readonly BlankedFile[]): Blanked['changed'] {
  if (now.cuts.length === 0) return [];
  const below = (path: string): string => path.slice(path.indexOf('/') + 1);
  const earlier =
    [(path: string) => path, below, baseName]
      .map((key) => baseline.find(({ file }) => key(file) === key(now.file)))
      .find((found) => found !== undefined) ??
    baseline.find(({ after }) => after === now.after || baseline.length === 1);
  const known = earlier && valuesByLine(earlier);
  const lines = [...valuesByLine(now)].flatMap(([key, values]) => {
    const old = known?.get(key)?.map(({ value }) => value);
    if (!old) return [];
    const isKept = (value: string, at: number): boolean =>
      old.length === values.length ? old[at] === value : old.includes(value);
    return values.flatMap(({ line, value }, at) => (isKept(value, at) ? [] : line));
  });
  return [...new Set(lines)].sort((a, b) => a - b).map((line) => ({ name: now.file, line }));
}

/** Blanks the credentials in all that is about to leave the browser, and says what went. */
export function redactSecrets(analysis: Analysis, options: RedactOptions): Redacted {
  const { workspace = analysis.workspace, baseline } = options;
  // A value that only one side puts into a Secret may be written on both.
  const sides = [workspace, ...(baseline ? [baseline] : [])].map((side) => traceSecrets(analysis, side));
  const traced = { values: sides.flatMap((side) => side.values), files: sides.flatMap((side) => side.files) };
  const own = blankWorkspace(workspace, options.spans ?? [], traced);
  const base = baseline ? blankWorkspace(baseline, options.baselineSpans ?? [], traced) : undefined;
  const files = own.files.concat(base?.files ?? []);
  const variables = [...new Set([...own.settings.keys(), ...(base?.settings.keys() ?? [])])];
  return {
    workspace: own.kept,
    baseline: base?.kept ?? null,
    notes: blankNotes(options.notes ?? [], files, () =>
      [own.kept, ...(base ? [base.kept] : [])].map((kept) => analysis.other(kept).report),
    ),
    leftOut: omissionsIn(own.files, false).concat(omissionsIn(base?.files ?? [], true)),
    variables,
    changed: [
      ...own.files.flatMap((file) => changedValues(file, base?.files ?? [])),
      ...[...own.settings].flatMap(([name, value]) => ((base?.settings.get(name) ?? value) === value ? [] : { name })),
    ],
    onlySecrets: variables.length === 0 && files.every(({ cuts }) => cuts.every((cut) => !cut.outsideSecret)),
  };
}
