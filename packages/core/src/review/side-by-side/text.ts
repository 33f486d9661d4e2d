/** The table as Markdown and as CSV. */
import { groupBy } from '../../base/collections.ts';
import { csvOf, markdownCode, markdownMessage, markdownText } from '../../base/escape.ts';
import type { Cell, SideBySide } from './types.ts';

export const NO_ROWS = 'No differences were found in what these environments ask of Strimzi.';

const WORDS = { unset: 'not set', absent: '–', unknown: 'not known' } as const;

export const cellText = (cell: Cell): string => (cell.state === 'set' ? cell.value || '""' : WORDS[cell.state]);

export function sideBySideMarkdown({ environments, rows, caveats }: SideBySide): string {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  const header = ['Resource', 'Field', ...environments.map(({ label }) => markdownText(label))];
  const tables = [...groupBy(rows, ({ heading }) => heading)].flatMap(([heading, own]) => {
    const body = own.map(({ subject, field, cells }) => [
      markdownText(subject),
      field && markdownCode(field),
      ...cells.map((cell) => (cell.state === 'set' ? markdownCode(cellText(cell)) : cellText(cell))),
    ]);
    return [`### ${heading}`, [header, header.map(() => '---'), ...body].map(line).join('\n')];
  });
  return `${[...(rows.length > 0 ? tables : [NO_ROWS]), ...caveats.map(markdownMessage)].join('\n\n')}\n`;
}

export const sideBySideCsv = ({ environments, rows }: SideBySide): string =>
  csvOf([
    ['Area', 'Resource', 'Field', ...environments.map(({ label }) => label)],
    ...rows.map(({ heading, subject, field, cells }) => [heading, subject, field, ...cells.map(cellText)]),
  ]);
