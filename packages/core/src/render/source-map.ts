import { memoize } from '../base/memo.ts';
import type { SourceFile } from '../source/file.ts';
import { indexAt, type Span } from '../source/span.ts';
import type { Origin, RenderedFile, Segment } from './types.ts';

/** A range of a file's text as a span. One that starts in a document may run past its end. */
export function spanIn({ path, layout }: SourceFile, start: number, end: number): Span {
  const doc = indexAt(layout.offsets, start);
  const base = layout.offsets[doc] ?? 0;
  return { file: path, doc, start: Math.max(0, start - base), end: Math.max(0, end - base) };
}

const startsOf = memoize((file: RenderedFile): readonly number[] => file.segments.map(({ start }) => start));

/** The part of a segment that lies in a range. */
function narrowed({ start, end, origin }: Segment, from: number, to: number): Origin {
  const { span } = origin;
  if (!origin.verbatim || !span) return origin;
  const offset = (at: number): number => span.start + Math.min(Math.max(at, start), end) - start;
  return { ...origin, span: { ...span, start: offset(from), end: offset(to) } };
}

/** Of the inputs of a computed value, the one that a user most likely wants to change: an override, then a value. */
export function leadingInput(inputs: readonly Origin[]): Origin | undefined {
  const leaves = inputs
    .flatMap((input) => (input.inputs && leadingInput(input.inputs)) ?? input)
    .filter(({ span }) => span);
  const written = leaves.filter(({ how }) => how === 'values' || how === 'patch');
  return written.find(({ overrode }) => overrode) ?? written[0] ?? leaves[0];
}

/** Where a range of rendered text came from. Text that is put together from several places is computed from them. */
export function originAt(file: RenderedFile, start: number, end: number): Origin | undefined {
  const { segments, text } = file;
  const first = indexAt(startsOf(file), start);
  const touched: Segment[] = [];
  for (let at = first, one = segments[at]; one && one.start < end; one = segments[++at]) {
    if (one.end > start) touched.push(one);
  }
  const isQuoting = (one: Segment): boolean =>
    one.origin.verbatim === true && /^["'\s]*$/.test(text.slice(Math.max(start, one.start), Math.min(end, one.end)));
  const content = touched.filter((one) => !isQuoting(one));
  if (content.length <= 1) {
    const only = content[0] ?? touched[0] ?? segments[first];
    return only && narrowed(only, start, end);
  }
  const inputs = content.map((one) => narrowed(one, start, end));
  return { how: 'computed', span: leadingInput(inputs)?.span ?? null, inputs };
}
