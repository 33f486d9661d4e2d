import { markdownBlock, markdownCode, markdownMessage, markdownText } from '../base/escape.ts';
import { plural } from '../base/words.ts';
import { type ListedChange, type ListedNote, toDocument } from './document.ts';
import { linesOf } from './outline.ts';
import type { ReviewInput } from './types.ts';

/** GitHub takes 65,536 characters in a comment. The rest is for what a CI job writes around the review. */
export const MAX_MARKDOWN = 60_000;
const MAX_ROWS = 50;
/** Kept for the headings, and for the lines that say what was cut. */
const RESERVE = 2_000;

/** One change with a huge value must not take the room of all the others. */
const MAX_SUMMARY = 3_000;

function clipped(summary: string): string {
  if (summary.length <= MAX_SUMMARY) return summary;
  const start = `${summary.slice(0, MAX_SUMMARY).replace(/\p{Cs}$/u, '')}…`;
  return start.split('`').length % 2 === 0 ? `${start}\`` : start;
}

function changeItem({ summary, remedy, source }: ListedChange): string {
  const where = source ? ` (${markdownMessage(source)})` : '';
  return `- ${markdownMessage(clipped(summary))}${where}${remedy ? `  \n  **Way round:** ${markdownMessage(remedy)}` : ''}`;
}

function tableOf({ rows }: ListedChange): string {
  if (rows.length === 0) return '';
  const cell = (value: string | null): string => (value === null ? '–' : markdownCode(value));
  const table = [
    '| Subject | Before | After |',
    '| --- | --- | --- |',
    ...rows
      .slice(0, MAX_ROWS)
      .map(({ name, before, after }) => `| ${markdownMessage(name)} | ${cell(before)} | ${cell(after)} |`),
    ...(rows.length > MAX_ROWS ? [`| ${rows.length - MAX_ROWS} more | | |`] : []),
  ];
  return `\n\n${table.map((row) => `  ${row}`).join('\n')}\n`;
}

/** Hands out a number of characters, to whoever asks first. */
class Room {
  private left: number;

  constructor(characters: number) {
    this.left = characters;
  }

  /** As many of the first texts as fit. */
  take(texts: readonly string[]): string[] {
    const over = texts.findIndex(({ length }) => {
      if (length + 2 > this.left) return true;
      this.left -= length + 2;
      return false;
    });
    return texts.slice(0, over < 0 ? undefined : over);
  }
}

const cutNote = (count: number, noun: string): string[] =>
  count > 0 ? [`_${plural(count, `more ${noun} does`, `more ${noun}s do`)} not fit in a comment._`] : [];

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

function linkBlock(link: ReviewInput['link'], room: Room): string[] {
  if (!link) return [];
  const [fitting] = room.take(link.address ? [`[Open this review in Slipway](<${link.address}>)`] : []);
  return [fitting ?? '_The link to this review does not fit in a comment._'];
}

/** The review for a pull request, which shows the text diff by itself. The gravest changes get room first, and tables and the link last. */
export function reviewMarkdown(input: ReviewInput, document = toDocument(input)): string {
  const { title, verdict, remarks, sections, notesTitle, notes, footer } = document;
  const room = new Room(MAX_MARKDOWN - RESERVE);
  const head = room.take([`## ${markdownMessage(title)}`, `**${verdict}**`, ...remarks.map(markdownMessage)]);
  // As one list, so that no lesser change stands where a graver one was cut.
  const fitting = room.take(sections.flatMap(({ changes }) => changes.map(changeItem)));
  const listed = sections.map(({ changes }) => fitting.splice(0, changes.length));
  const threads = room.take(notes.map((note) => noteBlocks(note).join('\n\n')));
  const body = sections.flatMap(({ title, changes }, at) => {
    const items = (listed[at] ?? []).map(
      (item, index) => item + room.take([tableOf(changes[index] as ListedChange)]).join(''),
    );
    return [`### ${title}`, items.join('\n').trimEnd(), ...cutNote(changes.length - items.length, 'change')];
  });
  const blocks = [
    ...head,
    ...body,
    ...(notes.length > 0 ? [`### ${notesTitle}`, ...threads, ...cutNote(notes.length - threads.length, 'note')] : []),
    ...linkBlock(input.link, room),
    ...(footer.length > 0 ? [`_${footer.join(' ')}_`] : []),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
