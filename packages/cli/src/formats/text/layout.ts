import type { Headline } from '@slipway/core/view';
import { paint, type Style } from '../../terminal.ts';

export type Cell = string | readonly [text: string, style: Style];

/** One very long value widens only its own row. */
const WIDEST_COLUMN = 72;

const textOf = (cell: Cell): string => paint(typeof cell === 'string' ? cell : cell[0]);
const painted = (cell: Cell): string => (typeof cell === 'string' ? paint(cell) : paint(...cell));

export const indented = (lines: readonly string[]): string[] => lines.map((line) => (line ? `  ${line}` : ''));

export function table(header: readonly string[], body: readonly (readonly Cell[])[]): string[] {
  const rows = [header.map((title): Cell => [title, 'dim']), ...body];
  const widths = header.map((_, at) =>
    rows.reduce((widest, row) => {
      const { length } = textOf(row[at] ?? '');
      return length > WIDEST_COLUMN ? widest : Math.max(widest, length);
    }, 0),
  );
  const padded = (cell: Cell, at: number): string =>
    painted(cell) + ' '.repeat(Math.max(0, (widths[at] ?? 0) - textOf(cell).length));
  return rows.map((row) => row.map(padded).join('  ').trimEnd());
}

/** A line that names something, and what is known of it below. */
export const entry = (name: string, answer: string, evidence: readonly string[] = []): string[] => [
  `${paint(name, 'cyan')}: ${paint(answer)}`,
  ...indented(evidence),
];

const TONES = { error: 'red', warning: 'yellow', info: 'dim' } as const;

/** The studio's headline, where it says more than that all is well. It goes first in a section, as an entry. */
export const warningOf = ({ tone, sentence, caveat, blocker }: Headline): string[][] =>
  tone === 'ok' || (tone === 'info' && !caveat)
    ? []
    : [[paint([sentence, blocker?.reason, caveat].filter(Boolean).join(' '), TONES[tone])]];

/** Nothing at all where there are no entries. */
export function section(title: string, entries: readonly (readonly string[])[]): string[] {
  if (entries.length === 0) return [];
  const spaced = entries.flatMap((lines, at) =>
    lines.length > 1 || at === entries.length - 1 ? [...lines, ''] : lines,
  );
  return [paint(title, 'bold'), ...indented(spaced)];
}
