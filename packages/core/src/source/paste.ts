/** Undoes what copying did to YAML, so that it can be previewed before it is cleaned up. */
import * as characters from './paste-characters.ts';
import * as wrappers from './paste-wrappers.ts';

/** In order: each step sees the result of those before it, as a coloured diff in a quoted mail needs. */
const STEPS = [
  ['colour-codes', characters.colourCodes],
  ['control-characters', characters.controlCharacters],
  ['code-fence', wrappers.gluedFences],
  ['code-fence', wrappers.strayFence],
  ['shell', wrappers.hereDocuments],
  ['shell', wrappers.shellLines],
  ['mail-quotes', wrappers.mailQuotes],
  ['line-numbers', wrappers.lineNumbers],
  ['diff-marks', wrappers.diffMarks],
  ['zero-width', characters.zeroWidthCharacters],
  ['no-break-spaces', characters.noBreakSpaces],
  ['long-dashes', characters.longDashes],
] as const;

export type ArtifactKind = (typeof STEPS)[number][0];

/** Markdown is prose, where these are at home. */
const IN_PROSE: readonly ArtifactKind[] = ['code-fence', 'shell', 'mail-quotes', 'long-dashes'];

/** Text in printable ASCII has none of these, and one look for all is quicker than one for each. */
const IN_CHARACTERS: readonly ArtifactKind[] = [
  'colour-codes',
  'control-characters',
  'zero-width',
  'no-break-spaces',
  'long-dashes',
];
const PRINTABLE_RUN = /[\t\n\r -~]*/y;

function isPrintable(text: string): boolean {
  PRINTABLE_RUN.lastIndex = 0;
  return PRINTABLE_RUN.test(text) && PRINTABLE_RUN.lastIndex === text.length && !text.includes('&nbsp;');
}

export interface Cleanup {
  /** The file without its artifacts. */
  readonly text: string;
  /** Each kind that was found, with the offset in the file where it first shows. */
  readonly artifacts: ReadonlyMap<ArtifactKind, number>;
  /** For each offset of `text`, and for its end, the offset in the file. */
  readonly origins: Uint32Array;
  /** What turns the file into `text`. */
  readonly changes: readonly characters.Change[];
}

function applyChanges({ text, origins }: Pick<Cleanup, 'text' | 'origins'>, changes: readonly characters.Change[]) {
  const length = changes.reduce((sum, change) => sum + change.text.length - (change.end - change.start), text.length);
  const next = { text: '', origins: new Uint32Array(length + 1) };
  let done = 0;
  for (const change of changes) {
    next.origins.set(origins.subarray(done, change.start), next.text.length);
    next.text += text.slice(done, change.start);
    next.origins.fill(origins[change.start] ?? 0, next.text.length, next.text.length + change.text.length);
    next.text += change.text;
    done = change.end;
  }
  next.origins.set(origins.subarray(done), next.text.length);
  return { text: next.text + text.slice(done), origins: next.origins };
}

/** The changes of all steps, against the file as it is. */
function changesBetween(file: string, text: string, origins: Uint32Array): characters.Change[] {
  const changes: characters.Change[] = [];
  let [done, added] = [0, ''];
  origins.forEach((origin, at) => {
    if (origin < done || file[origin] !== text[at]) added += text.charAt(at);
    else {
      if (origin > done || added !== '') changes.push({ start: done, end: origin, text: added });
      [done, added] = [origin + 1, ''];
    }
  });
  return changes;
}

/** Null where there is nothing to undo. A byte order mark is not part of `file`'s first line, and stays. */
export function cleanPaste(file: string, isMarkdown: boolean): Cleanup | null {
  const mark = file.startsWith('\uFEFF') ? 1 : 0;
  const artifacts = new Map<ArtifactKind, number>();
  let text = file;
  let origins: Uint32Array | undefined;
  const isPlain = isPrintable(file);
  for (const [kind, find] of STEPS) {
    if ((isMarkdown && IN_PROSE.includes(kind)) || (isPlain && IN_CHARACTERS.includes(kind))) continue;
    const changes = find(text.slice(mark)).map((one) => ({ ...one, start: one.start + mark, end: one.end + mark }));
    if (!changes[0]) continue;
    origins ??= new Uint32Array(file.length + 1).map((_, at) => at);
    if (!artifacts.has(kind)) artifacts.set(kind, origins[changes[0].start] ?? 0);
    ({ text, origins } = applyChanges({ text, origins }, changes));
  }
  return origins ? { text, artifacts, origins, changes: changesBetween(file, text, origins) } : null;
}
