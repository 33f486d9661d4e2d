import { type StructuredPatchHunk, structuredPatch } from 'diff';
import { htmlText } from '../base/escape.ts';
import { type ListedChange, type ListedNote, toDocument } from './document.ts';
import { changedFiles } from './files.ts';
import type { ReviewInput } from './types.ts';

const STYLE = `
:root { color-scheme: light; }
body { max-width: 60rem; margin: 2.5rem auto; padding: 0 1.25rem; color: #1b1c22; background: #fff;
  font: 15px/1.55 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0 0 .5rem; font-size: 1.5rem; }
h2 { margin: 2rem 0 .75rem; padding-bottom: .25rem; border-bottom: 1px solid #cdced7; font-size: 1.1rem; }
h3 { margin: 1rem 0 .5rem; font-size: 1rem; }
h1, h2, h3 { break-after: avoid; }
p { margin: .25rem 0; }
code, .diff { font-family: ui-monospace, Menlo, Consolas, monospace; font-size: .86em; }
code { padding: 0 .25em; border-radius: 4px; background: #efeff3; }
.verdict { font-size: 1.15rem; font-weight: 600; }
ul { margin: 0; padding: 0; list-style: none; }
li { margin: .5rem 0; padding-left: .75rem; border-left: 3px solid #cdced7; }
.disruptive li { border-color: #bd2530; }
li > p, tr, .entry { break-inside: avoid; }
table { width: 100%; margin: .5rem 0; border-collapse: collapse; font-size: .9em; }
th, td { padding: .2rem .5rem; border-bottom: 1px solid #e4e4ea; text-align: left; vertical-align: top; }
.byline, footer { color: #5c5f6d; font-size: .87em; }
.text { white-space: pre-wrap; }
.diff { border: 1px solid #cdced7; font-size: .8em; print-color-adjust: exact; }
.diff td { padding: 0 .5rem; border: 0; white-space: pre-wrap; }
.diff td:not(:last-child) { width: 1%; color: #5c5f6d; text-align: right; white-space: nowrap; }
.added { background: #e9f7ee; }
.removed { background: #fef0f0; }
.diff tbody + tbody { border-top: 1px dashed #cdced7; }
footer { margin-top: 2rem; }
@page { margin: 18mm; }
@media print { body { max-width: none; margin: 0; padding: 0; font-size: 10pt; } }
`;

/** Bounds the work of one file's diff, which grows with the square of this. */
const MAX_CHANGED_LINES = 4000;

const codeOf = (text: string | null): string => (text === null ? '–' : `<code>${htmlText(text)}</code>`);

const message = (text: string): string =>
  text
    .split(/`([^`]*)`/)
    .map((part, at) => (at % 2 === 1 ? codeOf(part) : htmlText(part)))
    .join('');

function changeItem({ summary, remedy, source, rows }: ListedChange): string {
  const head = '<thead><tr><th>Subject</th><th>Before</th><th>After</th></tr></thead>';
  const body = rows.map(
    ({ name, before, after }) =>
      `<tr><td>${message(name)}</td><td>${codeOf(before)}</td><td>${codeOf(after)}</td></tr>`,
  );
  const notes = [
    remedy && `<p><strong>Way round:</strong> ${message(remedy)}</p>`,
    source && `<p class="byline">${message(source)}</p>`,
  ];
  return `<li><p>${message(summary)}</p>${notes.join('')}${rows.length > 0 ? `<table>${head}<tbody>${body.join('\n')}</tbody></table>` : ''}</li>`;
}

function noteBlock({ heading, quote, entries }: ListedNote): string {
  const items = entries.map(
    ({ byline, text }) =>
      `<li class="entry"><p class="byline">${htmlText(byline)}</p><p class="text">${htmlText(text)}</p></li>`,
  );
  return `<h3>${message(heading)}</h3>${quote && `<p>${codeOf(quote)}</p>`}<ul>${items.join('\n')}</ul>`;
}

function hunkRows({ lines, oldStart, newStart }: StructuredPatchHunk): string {
  let [old, fresh] = [oldStart, newStart];
  const rows = lines
    .filter((line) => !line.startsWith('\\'))
    .map((line) => {
      const kind = line.startsWith('+') ? 'added' : line.startsWith('-') ? 'removed' : 'same';
      const numbers = `<td>${kind === 'added' ? '' : old++}</td><td>${kind === 'removed' ? '' : fresh++}</td>`;
      return `<tr class="${kind}">${numbers}<td>${htmlText(line)}</td></tr>`;
    });
  return `<tbody>${rows.join('\n')}</tbody>`;
}

function textDiff({ before, after }: ReviewInput): string[] {
  const files = before ? changedFiles(before.files, after.files) : [];
  const blocks = files.map(({ path, state, before: old, after: fresh }) => {
    const options = { context: 3, stripTrailingCr: true, maxEditLength: MAX_CHANGED_LINES };
    const hunks = structuredPatch('', '', old, fresh, '', '', options)?.hunks;
    const table = hunks?.length ? `<table class="diff">${hunks.map(hunkRows).join('\n')}</table>` : '';
    return `<h3>${codeOf(path)} (${htmlText(state)})</h3>${hunks ? table : '<p>Too many lines differ to list them.</p>'}`;
  });
  return blocks.length > 0 ? ['<h2>Text diff</h2>', ...blocks] : [];
}

/** The review as one file, with no script, that loads nothing. */
export function reviewHtml(input: ReviewInput, document = toDocument(input)): string {
  const { title, verdict, remarks, sections, notesTitle, notes, footer } = document;
  return [
    '<!doctype html>',
    '<html lang="en">',
    '<head><meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${htmlText(title.replaceAll('`', ''))}</title>`,
    `<style>${STYLE}</style></head>`,
    `<body><main><h1>${message(title)}</h1>`,
    `<p class="verdict">${verdict}</p>`,
    ...remarks.map((remark) => `<p>${message(remark)}</p>`),
    ...sections.map(
      (section) =>
        `<h2>${section.title}</h2><ul${section.disruptive ? ' class="disruptive"' : ''}>${section.changes.map(changeItem).join('\n')}</ul>`,
    ),
    ...(notes.length > 0 ? [`<h2>${notesTitle}</h2>`, ...notes.map(noteBlock)] : []),
    ...textDiff(input),
    `</main><footer>${footer.join(' ')}</footer></body></html>\n`,
  ].join('\n');
}
