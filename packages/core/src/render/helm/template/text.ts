/** Text that remembers where each of its parts came from. */

import type { Span } from '../../../source/span.ts';
import { leadingInput, originAt } from '../../source-map.ts';
import type { Origin, Segment } from '../../types.ts';
import { checkLength } from './failure.ts';
import { type Str, str, type Value } from './value.ts';

/** Inputs are kept flat, so that a value that is fed back into itself in a loop builds no tower of origins. */
export function computedFrom(origins: Iterable<Origin | undefined>, fallback: Span | null = null): Origin {
  const leaves = new Set<Origin>();
  for (const origin of origins) {
    if (origin?.inputs) for (const input of origin.inputs) leaves.add(input);
    else if (origin) leaves.add(origin);
  }
  const inputs = [...leaves];
  return { how: 'computed', span: leadingInput(inputs)?.span ?? fallback, inputs };
}

/** For text that no longer matches its source character for character. */
function loosened(origin: Origin): Origin {
  if (!origin.verbatim) return origin;
  const { verbatim: _, ...rest } = origin;
  return rest;
}

export function originOfRange({ value, origin, segments }: Str, start: number, end: number): Origin | undefined {
  if (!segments) return origin && (start === 0 && end === value.length ? origin : computedFrom([origin]));
  const found = originAt({ source: '', text: value, segments: segmentsWithin(segments, start, end) }, start, end);
  return found && (found.inputs ? computedFrom(found.inputs, found.span) : loosened(found));
}

/** One origin for a whole value. */
export const originOf = (value: Value): Origin | undefined =>
  value.kind === 'string' && value.segments ? originOfRange(value, 0, value.value.length) : value.origin;

/** The segments that overlap a range. */
export function segmentsWithin(segments: readonly Segment[], start: number, end: number): readonly Segment[] {
  let [low, high] = [0, segments.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((segments[middle]?.end ?? 0) <= start) low = middle + 1;
    else high = middle;
  }
  while ((segments[high]?.start ?? end) < end) high++;
  return segments.slice(low, high);
}

export const segmentsOf = ({ value, origin, segments }: Str): readonly Segment[] =>
  segments ?? (origin && value ? [{ start: 0, end: value.length, origin }] : []);

/** The origin of a part of a segment. A value that loses more than white space is no longer a copy. */
function partOf({ start, end, origin }: Segment, text: string, from: number, to: number): Origin {
  if (from === start && to === end) return origin;
  const { span } = origin;
  if (origin.verbatim && span) {
    return { ...origin, span: { ...span, start: span.start + from - start, end: span.start + to - start } };
  }
  const lost = from - start + end - to;
  const isTrimmed = lost < 200 && (text.slice(start, from) + text.slice(to, end)).trim() === '';
  return isTrimmed || origin.inputs ? origin : computedFrom([origin]);
}

export class TextBuilder {
  text = '';
  private readonly segments: Segment[] = [];

  add(text: string, origin?: Origin): this {
    const start = this.text.length;
    checkLength(start + text.length);
    this.text += text;
    if (origin && text) this.segments.push({ start, end: start + text.length, origin });
    return this;
  }

  /** Gives all that was added since `start` one origin. None of it may have one yet. */
  mark(start: number, origin: Origin | undefined): void {
    if (origin && this.text.length > start) this.segments.push({ start, end: this.text.length, origin });
  }

  append(text: Str, fallback?: Origin): this {
    if (!text.segments) return this.add(text.value, text.origin ?? fallback);
    const shift = this.text.length;
    for (const { start, end, origin } of text.segments) {
      this.segments.push({ start: start + shift, end: end + shift, origin });
    }
    return this.add(text.value);
  }

  appendRange(text: Str, from: number, to: number): this {
    if (to <= from) return this;
    const shift = this.text.length - from;
    for (const segment of segmentsWithin(segmentsOf(text), from, to)) {
      const [start, end] = [Math.max(from, segment.start), Math.min(to, segment.end)];
      this.segments.push({ start: start + shift, end: end + shift, origin: partOf(segment, text.value, start, end) });
    }
    return this.add(text.value.slice(from, to));
  }

  build(): Str {
    return { kind: 'string', value: this.text, origin: undefined, segments: this.segments };
  }
}

export function sliceText(text: Str, from: number, to: number): Str {
  return from === 0 && to >= text.value.length ? text : new TextBuilder().appendRange(text, from, to).build();
}

export function replaceText(text: Str, old: string, replacement: Str): Str {
  let at = text.value.indexOf(old);
  if (at < 0) return text;
  const out = new TextBuilder();
  let from = 0;
  for (; at >= 0; at = text.value.indexOf(old, from)) {
    out.appendRange(text, from, at).append(replacement);
    from = at + old.length;
  }
  return out.appendRange(text, from, text.value.length).build();
}

/** Helm wipes what Go prints for nil, once a file or a `tpl` is done. */
export const withoutNoValue = (text: Str): Str => replaceText(text, '<no value>', str(''));

/** Indents each line. A value of several lines stays one segment, so that it is still known as a copy. */
export function indentText(out: TextBuilder, text: Str, width: number): void {
  const newline = `\n${' '.repeat(width)}`;
  const { value } = text;
  const addIndented = (part: string, origin?: Origin): void => {
    if (!part.includes('\n')) return void out.add(part, origin);
    const lines = part.split('\n');
    checkLength(lines.length * width);
    out.add(lines.join(newline), origin);
  };
  out.add(newline.slice(1));
  let done = 0;
  for (const segment of segmentsOf(text)) {
    const { start, end, origin } = segment;
    if (start > done) addIndented(value.slice(done, start));
    done = end;
    const part = value.slice(start, end);
    if (!origin.verbatim) addIndented(part, origin);
    else {
      let from = start;
      for (const line of part.split(/(?<=\n)/)) {
        out.add(line, partOf(segment, value, from, from + line.length));
        if (line.endsWith('\n')) out.add(newline.slice(1));
        from += line.length;
      }
    }
  }
  addIndented(value.slice(done));
}
