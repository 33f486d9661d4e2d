import { markdownBlock, markdownCode, markdownMessage, markdownText } from '../base/escape.ts';
import { type ListedChange, type ListedNote, toDocument } from './document.ts';
import { linesOf } from './outline.ts';
import type { ReviewInput } from './types.ts';

/** A comment on a pull request is limited in length, so a long table is cut. */
const MAX_ROWS = 50;

function changeItem({ summary, rows }: ListedChange): string {
  const item = `- ${markdownMessage(summary)}`;
  if (rows.length === 0) return item;
  const cell = (value: string | null): string => (value === null ? '–' : markdownCode(value));
  const table = [
    '| Subject | Before | After |',
    '| --- | --- | --- |',
    ...rows
      .slice(0, MAX_ROWS)
      .map(({ name, before, after }) => `| ${markdownMessage(name)} | ${cell(before)} | ${cell(after)} |`),
    ...(rows.length > MAX_ROWS ? [`| ${rows.length - MAX_ROWS} more | | |`] : []),
  ];
  return `${item}\n\n${table.map((row) => `  ${row}`).join('\n')}\n`;
}

function noteBlocks({ heading, quote, entries }: ListedNote): string[] {
  const items = entries.map(({ byline, text }) => {
    const head = `- ${markdownText(byline)}:`;
    const lines = linesOf(text);
    if (!lines.some((line) => /^\s+\S/.test(line)))
      return [head, ...lines.map(markdownText).filter(Boolean)].join('  \n  ');
    // Outside a code block Markdown drops indentation, and with it the meaning of quoted YAML.
    const block = markdownBlock(lines.map((line) => line.replace(/[^\P{Cc}\t]|[\u2028\u2029]/gu, ' ')).join('\n'));
    return [head, ...block.split('\n')].join('\n  ');
  });
  return [`#### ${markdownMessage(heading)}`, ...(quote ? [markdownCode(quote)] : []), items.join('\n')];
}

/** The review for a pull request, which shows the text diff by itself. */
export function reviewMarkdown(input: ReviewInput): string {
  const { title, verdict, remarks, sections, notesTitle, notes, footer } = toDocument(input);
  const blocks = [
    `## ${markdownMessage(title)}`,
    `**${verdict}**`,
    ...remarks.map(markdownMessage),
    ...sections.flatMap((section) => [`### ${section.title}`, section.changes.map(changeItem).join('\n').trimEnd()]),
    ...(notes.length > 0 ? [`### ${notesTitle}`, ...notes.flatMap(noteBlocks)] : []),
    ...(footer.length > 0 ? [`_${footer.join(' ')}_`] : []),
  ];
  return `${blocks.join('\n\n')}\n`;
}
