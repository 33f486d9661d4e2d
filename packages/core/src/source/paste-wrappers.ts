/** Text around YAML, or before each of its lines, that was copied with it. Each function lists the changes that undo one kind. */
import { isBlankOrComment, type Line, linesOf, nextLineStart } from './lines.ts';
import { type Change, replacing } from './paste-characters.ts';

/** A line that shows that text is a resource, a part of one, or a sidecar config. */
export const TELLING_LINE = /^[ \t-]{0,80}"?(?:apiVersion|kind|name|spec|listeners|entityOperator)"?:/m;

const visibleLines = (text: string): Line[] => [...linesOf(text)].filter((line) => line.indent >= 0);
const dropPrefix = ({ start }: Line, length: number): Change => ({ start, end: start + length, text: '' });

/** Takes out a stretch of lines. Between two parts of YAML it leaves a `---`, so that they stay two documents. */
function dropStretch(text: string, start: number, end: number): Change {
  const between = start > 0 && end < text.length && !/^\s*(?:---|$)/.test(text.slice(end, end + 200));
  return { start, end, text: between ? `---${text[end - 2] === '\r' ? '\r\n' : '\n'}` : '' };
}

const dropLine = (text: string, { start }: Line): Change => dropStretch(text, start, nextLineStart(text, start));

/** Chat programs put a fence on the same line as the text. */
export function gluedFences(text: string): Change[] {
  const opening = /^\s{0,200}```/.exec(text);
  if (!opening) return [];
  const [start, end] = [opening[0].length - 3, text.trimEnd().length];
  const opens = /^(?:[\w.-]{1,80}:\s|[-{[#])/.test(text.slice(start + 3, start + 90));
  const closes = end > start + 6 && /^[^\s`]```$/.test(text.slice(end - 4, end));
  return [
    ...(opens ? [{ start, end: start + 3, text: '' }] : []),
    ...(closes ? [{ start: end - 3, end, text: '' }] : []),
  ];
}

/** A closing fence whose opening one was not copied. Prose after it goes too. */
export function strayFence(text: string): Change[] {
  const at = text.indexOf('\n```') + 1;
  if (at === 0 || /^\s*```/.test(text.slice(0, 200))) return [];
  const after = nextLineStart(text, at);
  if (!/^`+\s*$/.test(text.slice(at, after)) || !TELLING_LINE.test(text.slice(0, at))) return [];
  if (text.includes('\n```', at)) return [];
  return [dropStretch(text, at, TELLING_LINE.test(text.slice(after)) ? after : text.length)];
}

const PROMPT = String.raw`(?:[$%❯➜]|\[?[\w.-]{1,80}@[\w.-]{1,80}[^\n$#%]{0,200}[$#%]|PS [^\n>]{1,200}>|[A-Z]:\\[^\n>]{0,200}>)`;
const COMMAND = '(?:sudo )?(?:cat|tee|kubectl|oc|helm|kustomize|envsubst) ';
const RESULT = String.raw`[\w.-]{1,200}/[\w.-]{1,253} (?:created|configured|unchanged)`;
const SHELL_LINE = new RegExp(String.raw`^(?:${PROMPT}(?:\s|$)|${COMMAND}|${RESULT}|EOF\s*$)`);
const ANY_SHELL_LINE = new RegExp(SHELL_LINE.source, 'm');

/** Keeps the bodies of here-documents, and drops the script around them. */
export function hereDocuments(text: string): Change[] {
  if (!text.includes('<<') || text.includes('```') || !ANY_SHELL_LINE.test(text)) return [];
  const outside: [start: number, end: number][] = [];
  let from = 0;
  let terminator: string | undefined;
  for (const line of linesOf(text)) {
    if (terminator === undefined) {
      terminator = SHELL_LINE.test(line.text) ? /<<-? *["'\\]?(\w+)/.exec(line.text)?.[1] : undefined;
      if (terminator !== undefined) outside.push([from, nextLineStart(text, line.start)]);
    } else if (line.text.replace(/^(?:heredoc)?>/, '').trim() === terminator) {
      [from, terminator] = [line.start, undefined];
    }
  }
  if (outside.length > 0 && terminator === undefined) outside.push([from, text.length]);
  // YAML that stands outside must not go with the script. `shellLines` then takes out the commands alone.
  if (outside.some(([start, end]) => TELLING_LINE.test(text.slice(start, end)))) return [];
  return outside.map(([start, end]) => dropStretch(text, start, end));
}

/** Prompts, commands and what kubectl answers. */
export function shellLines(text: string): Change[] {
  if (!ANY_SHELL_LINE.test(text) || !TELLING_LINE.test(text)) return [];
  return [...linesOf(text)].filter((line) => SHELL_LINE.test(line.text)).map((line) => dropLine(text, line));
}

export function mailQuotes(text: string): Change[] {
  const [, heading = '', marks] = /^([^\n]{0,200} wrote:\s{1,20}|\s{0,200})(>(?: ?>){0,20})/.exec(text) ?? [];
  if (!marks) return [];
  const lines = visibleLines(text).filter((line) => line.start >= heading.length);
  if (lines.length < 2 || !lines.every((line) => line.text.startsWith(marks))) return [];
  const spaced = lines.every((line) => line.text.charAt(marks.length).trim() === '');
  const prefixes = lines.map((line) => dropPrefix(line, Math.min(line.text.length, marks.length + Number(spaced))));
  return [{ start: 0, end: heading.length, text: '' }, ...prefixes];
}

const LINE_NUMBER = /^ {0,9}(\d{1,7})(?:\t| {0,4}[|│] ?|[:.] ?| |$)/;

/** As `cat -n`, `grep -n`, `bat` and editors show them. Each must be higher than the one before. */
export function lineNumbers(text: string): Change[] {
  if (!LINE_NUMBER.test(text.slice(0, 40))) return [];
  const lines = visibleLines(text);
  const matches = lines.map((line) => LINE_NUMBER.exec(line.text));
  const numbers = matches.map((match) => Number(match?.[1]));
  if (lines.length < 3 || !numbers.every((number, at) => number > (numbers[at - 1] ?? -1))) return [];
  const lengths = matches.map((match) => match?.[0].length ?? 0);
  const widest = lengths.reduce((a, b) => Math.max(a, b));
  // Numbers may be padded on their right, to the width of the last.
  const isPadded = lines.every((line, at) => line.text.slice(lengths[at], widest).trim() === '');
  const widths = lines.map((line, at) => Math.min(line.text.length, isPadded ? widest : (lengths[at] ?? 0)));
  // After `grep -n`'s colon, a space is indentation.
  const tight = matches.some((match, at) => match?.[0].endsWith(':') && lines[at]?.text !== match[0]);
  const changes = lines.map((line, at) => dropPrefix(line, tight ? line.text.indexOf(':') + 1 : (widths[at] ?? 0)));
  const rest = lines.map((line, at) => text.slice(changes[at]?.end, line.start + line.text.length));
  return TELLING_LINE.test(rest.join('\n')) ? changes : [];
}

const DIFF_HEADER = /^(?:diff |index |new file |--- \S|\+\+\+ |\\ No newline)/;

/** A hunk of a file that was there before, so the lines around it are missing. */
export const isPartialDiff = (text: string): boolean => text.includes('@@ -') && /^@@ -[1-9][\d,]* \+\d/m.test(text);

/** Keeps the new side of a diff. */
export function diffMarks(text: string): Change[] {
  if (!/^\+[ -]{0,80}[\w"./-]{1,200}:/m.test(text)) return [];
  const lines = visibleLines(text);
  const isMarked = (line: Line): boolean => /^(?:[-+ ]|@@ )/.test(line.text) || DIFF_HEADER.test(line.text);
  if (!lines.every((line) => isMarked(line) || isBlankOrComment(line))) return [];
  return lines.flatMap((line) => {
    if (line.text.startsWith('@@ ')) return dropLine(text, line);
    if (line.text[0] === '-' || DIFF_HEADER.test(line.text)) return { ...dropLine(text, line), text: '' };
    return replacing(line.text, /^[+ ]/g, '', line.start);
  });
}
