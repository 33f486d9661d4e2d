import { groupBy } from '../base/collections.ts';
import { readDocuments, type SourceFile } from '../source/file.ts';
import type { Variables } from '../source/placeholders.ts';
import { indexAt, type Span } from '../source/span.ts';
import { originAt } from './source-map.ts';
import type { Origin, RenderedFile } from './types.ts';

const SEPARATOR = '---\n';

interface Joined {
  readonly file: SourceFile;
  readonly parts: readonly RenderedFile[];
  /** Where each part starts in the file's text. */
  readonly starts: readonly number[];
}

function join(path: string, parts: readonly RenderedFile[], variables: Variables, previous?: SourceFile): Joined {
  let text = '';
  const starts = parts.map((part) => {
    if (text !== '') text += (text.endsWith('\n') ? '' : '\n') + SEPARATOR;
    const start = text.length;
    text += part.text;
    return start;
  });
  return {
    parts,
    starts,
    file: previous?.text === text ? previous : readDocuments(path, text, variables, previous?.docs ?? []),
  };
}

/**
 * Rendered text as ordinary files, which the rules read like any others. Each has the path of the workspace's file that
 * it mainly comes from, so a span in one must be mapped before anything else sees it.
 */
export class RenderedOutput {
  private readonly joined = new Map<string, Joined>();

  /**
   * Documents whose text is as in `previous` keep their identity. Without that, they are taken from `shared`, which holds
   * the latest file of each path from other environments, and gets this one's. All must have had the same variables.
   */
  constructor(
    rendered: readonly RenderedFile[],
    variables: Variables,
    previous?: RenderedOutput,
    shared?: Map<string, SourceFile>,
  ) {
    for (const [path, parts] of groupBy(rendered, ({ source }) => source)) {
      const joined = join(path, parts, variables, previous?.file(path) ?? shared?.get(path));
      this.joined.set(path, joined);
      shared?.set(path, joined.file);
    }
  }

  get files(): SourceFile[] {
    return [...this.joined.values()].map(({ file }) => file);
  }

  /** As the renderer gave them. */
  get parts(): RenderedFile[] {
    return [...this.joined.values()].flatMap(({ parts }) => parts);
  }

  file(path: string): SourceFile | undefined {
    return this.joined.get(path)?.file;
  }

  /** The renderer's own file that holds a span, and the span's range in it. */
  locate({ file, doc, start, end }: Span): { part: RenderedFile; start: number; end: number } | undefined {
    const joined = this.joined.get(file);
    if (!joined) return undefined;
    const base = joined.file.layout.offsets[doc] ?? 0;
    // The separator before a part counts as the start of that part.
    const separated = start === 0 && joined.file.docs[doc]?.text.startsWith(SEPARATOR);
    const at = indexAt(joined.starts, base + start + (separated ? SEPARATOR.length : 0));
    const [part, shift] = [joined.parts[at], base - (joined.starts[at] ?? 0)];
    return part && { part, start: Math.max(0, start + shift), end: Math.max(0, end + shift) };
  }

  originOf(span: Span): Origin | undefined {
    const place = this.locate(span);
    return place && originAt(place.part, place.start, place.end);
  }
}
