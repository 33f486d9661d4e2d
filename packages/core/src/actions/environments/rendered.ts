/** What an environment deploys, as one text, and the way from each place in it back to the files. */

import { spanIn } from '../../render/source-map.ts';
import type { Analysis } from '../../report/analysis.ts';
import type { SourceFile } from '../../source/file.ts';
import { indexAt, type Span } from '../../source/span.ts';

interface Part {
  readonly file: SourceFile;
  /** Where its `# Source:` line starts in the whole text, and where its own text does. */
  readonly start: number;
  readonly textStart: number;
  /** How much of the file's start is left out. */
  readonly skipped: number;
}

/** Blank lines and a separator before the first document. */
const LEAD = /^\uFEFF?(?:[ \t]*\r?\n)*(?:---[ \t]*\r?\n)?(?:[ \t]*\r?\n)*/;

function layOut(files: readonly SourceFile[]): { text: string; parts: Part[] } {
  let text = '';
  const parts = files
    .filter(({ docs }) => docs.some(({ root, fatal }) => root || fatal))
    .map((file): Part => {
      const start = text.length;
      const skipped = LEAD.exec(file.text)?.[0].length ?? 0;
      text += `---\n# Source: ${file.path.replace(/[\r\n\u0085\u2028\u2029]/g, ' ')}\n`;
      const textStart = text.length;
      text += file.text.slice(skipped) + (file.text.endsWith('\n') ? '' : '\n');
      return { file, start, textStart, skipped };
    });
  return { text, parts };
}

export const renderedText = ({ deployed }: Analysis, _: { environment: string | null }): string =>
  layOut(deployed).text;

/** A key, its colon, and the dashes of the list items that it starts. */
const BEFORE_VALUE = /^(\s*(?:-\s+)*)((?:"[^"]*"|'[^']*'|[^\s"'#][^#]*?):(?:\s+|$))?/;

/** Where the line at an offset of `renderedText` comes from: its value, or its key if it has none. */
export function renderedSource(
  { deployed }: Analysis,
  { offset }: { environment: string | null; offset: number },
): Span | null {
  const { parts } = layOut(deployed);
  const part =
    parts[
      indexAt(
        parts.map(({ start }) => start),
        offset,
      )
    ];
  if (!part) return null;
  const { file, textStart, skipped } = part;
  const at = Math.max(0, offset - textStart) + skipped;
  const start = at === 0 ? 0 : file.text.lastIndexOf('\n', at - 1) + 1;
  const end = file.text.indexOf('\n', start);
  const line = file.text.slice(start, end === -1 ? undefined : end).trimEnd();
  const [, lead = '', key = ''] = BEFORE_VALUE.exec(line) ?? [];
  const isKeyOnly = lead.length + key.length === line.length;
  return isKeyOnly
    ? spanIn(file, start + lead.length, start + Math.max(lead.length, line.length - 1))
    : spanIn(file, start + lead.length + key.length, start + line.length);
}
