import { byCodeUnit, flatMap } from '../base/collections.ts';
import { memoize } from '../base/memo.ts';
import type { DocumentFix, Finding, Fix, Problem } from '../model/problem.ts';
import { toTextEdits } from '../source/compile/index.ts';
import type { Doc, SourceFile } from '../source/file.ts';
import { indexAt, type Layout } from '../source/span.ts';

const IGNORE = /#\s*slipway-ignore:?[ \t]+([\w ,-]+)/;

/** The suppressed codes, each after its line. A comment counts for its own line, and if alone there for the next too. */
const suppressionsIn = memoize(({ text }: Doc): ReadonlySet<string> | undefined => {
  if (!text.includes('slipway-ignore')) return undefined;
  return new Set(
    text.split('\n').flatMap((line, at) => {
      const codes = IGNORE.exec(line)?.[1]?.split(/[ ,]+/) ?? [];
      const lines = line.trimStart().startsWith('#') ? [at, at + 1] : [at];
      return codes.flatMap((code) => lines.map((one) => `${one} ${code}`));
    }),
  );
});

type Located = Pick<Finding, 'area' | 'code' | 'span'>;

/** Gives a fix of rendered text as the edits that it comes to in the workspace. */
export type LowerFix = (fix: DocumentFix) => Fix[];

const isSuppressed = ({ area, code }: Located, doc: Doc, line: number): boolean =>
  area !== 'limit' && area !== 'internal' && suppressionsIn(doc)?.has(`${line} ${code}`) === true;

const toFix = ({ title, safe, edits }: DocumentFix, layout: Layout): Fix => ({
  title,
  safe,
  edits: toTextEdits(edits, layout),
});

function byPlace({ span: a }: Finding, { span: b }: Finding): number {
  if (!a || !b) return Number(a !== null) - Number(b !== null);
  return byCodeUnit(a.file, b.file) || a.doc - b.doc || a.start - b.start;
}

type Position = Pick<Problem, 'line' | 'column' | 'endLine' | 'endColumn'>;

export const NOWHERE: Position = { line: null, column: null, endLine: null, endColumn: null };

/** Null where a comment suppresses the finding. `first` is the line that its document starts on. */
const locate = memoize((finding: Located, doc: Doc, first: number, isLast: boolean): Position | null => {
  const { span } = finding;
  if (!span) return NOWHERE;
  // The last line start of a document is the first of the next one.
  const last = isLast ? doc.text.length : Math.max(0, doc.text.length - 1);
  const [start, end] = [Math.min(span.start, last), Math.min(Math.max(span.start, span.end), last)];
  const [line, endLine] = [indexAt(doc.lineStarts, start), indexAt(doc.lineStarts, end)];
  if (isSuppressed(finding, doc, line)) return null;
  return {
    line: first + line,
    column: start - (doc.lineStarts[line] ?? 0) + 1,
    endLine: first + endLine,
    endColumn: end - (doc.lineStarts[endLine] ?? 0) + 1,
  };
});

export function positionAt(finding: Located, files: ReadonlyMap<string, SourceFile>): Position | null {
  const { span } = finding;
  const file = span && files.get(span.file);
  const doc = span && file?.docs[span.doc];
  if (!span || !file || !doc) return NOWHERE;
  return locate(finding, doc, file.layout.lines[span.doc] ?? 1, span.doc === file.docs.length - 1);
}

/** False where a comment in the file suppresses the finding. */
export const isReported = (finding: Finding, files: ReadonlyMap<string, SourceFile>): boolean =>
  positionAt(finding, files) !== null;

/** Fixes count from the start of their files, so they hold while the documents that they edit have not moved. */
const offsetsOf = ({ fixes }: Finding, layout: Layout): number[] =>
  flatMap(fixes, ({ edits }) => edits).map((edit) => {
    const { file, doc } = edit.op === 'text' ? edit : edit.field.doc;
    return layout[file]?.offsets[doc] ?? 0;
  });

const nameOf = memoize(({ code, about }: Finding): string => `${code}:${about}`);

/** The problem made of a finding is used again for as long as no part of it has moved. */
const problemSlot = memoize(
  (_: Finding, _position: Position, _repeat: number, _offsets: number[]): { problem?: Problem } => ({}),
);

function toProblem(
  finding: Finding,
  position: Position,
  repeats: Map<string, number>,
  layout: Layout,
  lowerFix?: LowerFix,
): Problem {
  const { area, code, severity, message, span, concerns } = finding;
  const name = nameOf(finding);
  const repeat = repeats.get(name) ?? 0;
  repeats.set(name, repeat + 1);
  const slot = lowerFix ? {} : problemSlot(finding, position, repeat, offsetsOf(finding, layout));
  slot.problem ??= {
    area,
    code,
    severity,
    message,
    environment: null,
    file: span?.file ?? null,
    line: position.line,
    column: position.column,
    endLine: position.endLine,
    endColumn: position.endColumn,
    fixes: finding.fixes.flatMap((fix) => lowerFix?.(fix) ?? toFix(fix, layout)),
    detail: { fingerprint: repeat === 0 ? name : `${name}#${repeat}`, span, ...(concerns && { concerns }) },
  };
  return slot.problem;
}

/** Puts findings in file order, gives them lines and file offsets, and drops repeated and suppressed ones. */
export function collectProblems(
  findings: readonly Finding[],
  files: ReadonlyMap<string, SourceFile>,
  layout: Layout,
  lowerFix?: LowerFix,
): Problem[] {
  const problems: Problem[] = [];
  const repeats = new Map<string, number>();
  let previous: Finding | undefined;
  let seenHere: Set<string> | undefined;
  for (const finding of findings.toSorted(byPlace)) {
    seenHere =
      previous && byPlace(previous, finding) === 0 ? (seenHere ?? new Set<string>()).add(previous.message) : undefined;
    previous = finding;
    const position = seenHere?.has(finding.message) ? null : positionAt(finding, files);
    if (position) problems.push(toProblem(finding, position, repeats, layout, lowerFix));
  }
  return problems;
}
