import { indexAt, type Span, startOf, type TraceStep } from '../source/span.ts';
import type { Files } from './environments/types.ts';
import type { RenderedOutput } from './output.ts';
import type { Origin } from './types.ts';

const MAX_STEPS = 12;
const MAX_TEXT = 80;

function textOf(files: Files, { field, span }: Origin): string {
  const file = span && files.get(span.file);
  const base = (span && file?.layout.offsets[span.doc]) ?? 0;
  const text =
    field?.text ??
    (span && file?.text.slice(base + span.start, base + Math.min(span.end, span.start + MAX_TEXT + 1))) ??
    '';
  return text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}…` : text;
}

function lineOf(files: Files, span: Span | null): number | null {
  const file = span && files.get(span.file);
  const doc = span && file?.docs[span.doc];
  return doc ? (file?.layout.lines[span.doc] ?? 1) + indexAt(doc.lineStarts, span.start) : null;
}

/** What a value overrode, the base first, then the value itself or its inputs. */
export function traceOf(files: Files, origin: Origin): TraceStep[] {
  const steps: TraceStep[] = [];
  function visit(one: Origin, role: TraceStep['role'], depth: number): void {
    if (depth > MAX_STEPS || steps.length >= MAX_STEPS) return;
    if (one.overrode) visit(one.overrode, 'overridden', depth + 1);
    for (const input of one.inputs ?? []) visit(input, role === 'overridden' ? role : 'input', depth + 1);
    const isListed = steps.some(({ span, label }) => span === one.span && label === one.label);
    if (one.inputs?.length || isListed) return;
    steps.push({
      role,
      how: one.how,
      span: one.span,
      line: lineOf(files, one.span),
      text: textOf(files, one),
      ...(one.label && { label: one.label }),
    });
  }
  visit(origin, 'decides', 0);
  return steps;
}

/** Where a span of rendered text comes from. For what the environment itself decided, that is the text before it. */
export function sourceOf(files: Files, output: RenderedOutput, span: Span): Span {
  const place = output.locate(span);
  const origin = output.originOf(span);
  if (!place) return span;
  const before = (): Span | null | undefined =>
    output.originOf({ ...span, start: Math.max(0, span.start - 2), end: span.start })?.span ??
    place.part.segments.findLast((one) => one.start <= place.start && one.origin.span)?.origin.span;
  const { file, doc, start, end } = origin?.span ?? before() ?? startOf(span.file);
  const isTraced = origin && (origin.overrode || origin.label || origin.inputs);
  return { file, doc, start, end, ...(isTraced && { trace: traceOf(files, origin) }) };
}
