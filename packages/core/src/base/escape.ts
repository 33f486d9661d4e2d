/** Users' text stays text in Markdown, HTML and CSV. */

const BREAKS = /[\p{Cc}\u2028\u2029]+/gu;

/**
 * Text for one line or table cell of Markdown. Nothing in it becomes markup or HTML.
 * GitHub still links a bare address or `@name` in plain text, so those go in code spans.
 */
export function markdownText(text: string): string {
  return text
    .replace(BREAKS, ' ')
    .trim()
    .split(/(\S+)/)
    .map((word) => (/:\/\/|www\.|@|#\d/i.test(word) ? markdownCode(word) : escapeWord(word)))
    .join('')
    .replace(/^(?:[-+=]|:(?=-))/, '\\$&')
    .replace(/^(\d+)([.)])(?= |$)/, '$1\\$2');
}

const escapeWord = (word: string): string =>
  word.replace(/[\\`*_[\]#|~$]/g, '\\$&').replace(/[&<>]/g, (sign) => ENTITIES[sign] ?? sign);

/** More backticks than any run in the text. */
const fenceFor = (text: string, least: number): string =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));

function span(text: string): string {
  const fence = fenceFor(text, 1);
  const pad = /^[` ]|[` ]$/.test(text) ? ' ' : '';
  return `${fence}${pad}${text}${pad}${fence}`;
}

/**
 * Code that its text cannot end early. A bar stands between two spans: inside one it would end a table cell, and its
 * escape would show outside a table.
 */
export const markdownCode = (text: string): string =>
  (text.replace(BREAKS, ' ') || ' ')
    .split('|')
    .map((part) => part && span(part))
    .join('\\|');

/** A message, in which backticks mark quoted values. */
export const markdownMessage = (message: string): string =>
  message
    .split(/`([^`]*)`/)
    .map((part, at) => {
      if (at % 2 === 1) return markdownCode(part);
      const inner = markdownText(part);
      if (inner === '') return ' ';
      // A space keeps two code spans from running together.
      return `${/^\s/.test(part) || inner.startsWith('`') ? ' ' : ''}${inner}${/\s$/.test(part) || inner.endsWith('`') ? ' ' : ''}`;
    })
    .join('')
    .trim();

/** A fenced block that its text cannot end early. */
export function markdownBlock(text: string, language = ''): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

/** Text for an element or a quoted attribute, in HTML or SVG. */
export const htmlText = (text: string): string => text.replace(/[&<>"']/g, (sign) => ENTITIES[sign] ?? sign);

/** A spreadsheet reads a cell that starts with one of `= + - @` as a formula, so an apostrophe goes first. */
function csvCell(text: string): string {
  const inert = /^[\s\p{Cc}]*[=+\-@＝＋－＠]|^[\t\r]/u.test(text) && !/^-\d+$/.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

export const csvOf = (rows: readonly (readonly string[])[]): string =>
  rows.map((row) => `${row.map(csvCell).join(',')}\r\n`).join('');
