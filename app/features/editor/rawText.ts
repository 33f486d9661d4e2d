/** A replacement in the editor's text, as Monaco reports it. */
export interface ModelChange {
  rangeOffset: number;
  rangeLength: number;
  text: string;
}

/** How many of the first `length` indexes pass a test that all earlier ones pass too. */
function countWhile(length: number, passes: (index: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * A file's exact text, and the way between its offsets and the editor's. Monaco allows one kind of line end and no
 * byte order mark, so it is given plain LF text, and its edits are replayed here. Lines that an edit does not touch
 * keep their bytes.
 */
export class RawText {
  readonly raw: string;
  /** The length of the byte order mark that the editor does not see. */
  private readonly mark: number;
  /** The editor's offset of each line feed that has a carriage return before it. */
  private readonly pairs: number[] = [];

  constructor(raw: string, mark = /^\uFEFF*/.exec(raw)?.[0].length ?? 0) {
    this.raw = raw;
    this.mark = mark;
    for (let at = raw.indexOf('\r\n'); at !== -1; at = raw.indexOf('\r\n', at + 2)) {
      this.pairs.push(at - mark - this.pairs.length);
    }
  }

  get modelText(): string {
    return this.raw.slice(this.mark).replace(/\r\n?/g, '\n');
  }

  get modelLength(): number {
    return this.raw.length - this.mark - this.pairs.length;
  }

  /** Undoing the deletion of a line end cannot then tell which kind it was. */
  get hasMixedEnds(): boolean {
    return this.raw.includes('\r') && /\r(?!\n)|(?<!\r)\n/.test(this.raw);
  }

  /** New lines end as the first one does. */
  private get lineEnd(): string {
    return this.raw[this.raw.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
  }

  toRaw(offset: number): number {
    return this.mark + offset + countWhile(this.pairs.length, (index) => (this.pairs[index] ?? 0) < offset);
  }

  toModel(rawOffset: number): number {
    const offset = Math.max(0, rawOffset - this.mark);
    return offset - countWhile(this.pairs.length, (index) => (this.pairs[index] ?? 0) + index < offset);
  }

  /** The text after changes that do not overlap, and whose offsets are all from before any of them. */
  edited(changes: readonly ModelChange[]): RawText {
    const { lineEnd } = this;
    let raw = '';
    let copied = 0;
    // A lone carriage return must not fuse with a line feed that comes to follow it: they are two line ends.
    const append = (text: string): void => {
      raw += text.startsWith('\n') && raw.endsWith('\r') ? `\n${text}` : text;
    };
    for (const { rangeOffset, rangeLength, text } of changes
      .toReversed()
      .sort((a, b) => a.rangeOffset - b.rangeOffset)) {
      append(this.raw.slice(copied, this.toRaw(rangeOffset)));
      append(text.replaceAll('\n', lineEnd));
      copied = this.toRaw(rangeOffset + rangeLength);
    }
    append(this.raw.slice(copied));
    return new RawText(raw, this.mark);
  }
}

const isLowSurrogate = (text: string, offset: number): boolean => (text.charCodeAt(offset) & 0xfc00) === 0xdc00;

/** The one smallest replacement that turns `before` into `after`, never inside a surrogate pair. */
export function changeBetween(before: string, after: string): ModelChange {
  const most = Math.min(before.length, after.length);
  let head = 0;
  while (head < most && before[head] === after[head]) head++;
  if (head > 0 && isLowSurrogate(before, head)) head--;
  let tail = 0;
  while (tail < most - head && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;
  if (tail > 0 && isLowSurrogate(before, before.length - tail)) tail--;
  return { rangeOffset: head, rangeLength: before.length - tail - head, text: after.slice(head, after.length - tail) };
}
