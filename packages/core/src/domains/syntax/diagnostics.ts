import { formatCount, LIMITS } from '../../base/limits.ts';
import { perDocument } from '../../base/memo.ts';
import { code } from '../../base/words.ts';
import { limitReached } from '../../model/limit-rules.ts';
import type { Finding, Repair } from '../../model/problem.ts';
import { type Rule, safeFix, suggestion } from '../../model/rule.ts';
import type { Flaw, FlawKind } from '../../source/diagnostics.ts';
import { replaceText } from '../../source/edit.ts';
import type { Doc } from '../../source/file.ts';
import { lineBreakOf, lineStart } from '../../source/lines.ts';
import { removeLines } from '../../source/remove.ts';
import { renderQuoted } from '../../source/render.ts';
import type { Span } from '../../source/span.ts';
import { explainSyntax, quoteLine } from './explain.ts';
import { duplicateKey, ellipsisLine, missingSeparator, syntaxError, unquotedTemplate } from './rules.ts';

type Description = readonly [rule: Rule, message: string, fix?: Repair | undefined, start?: number | undefined];

const insertSeparator = (doc: Doc, flaw: Flaw): Repair | undefined => {
  const at = lineStart(doc.text, flaw.start);
  const indent = doc.text.slice(at, flaw.start);
  return suggestion('Add `---`', [replaceText(doc, at, at, `${indent}---${lineBreakOf(doc.text)}`)]);
};

const skipped = (what: string, remedy: string): Description => [
  limitReached,
  `This document ${what}, so it is not read. ${remedy}`,
];

const DESCRIBE: Record<FlawKind, (doc: Doc, flaw: Flaw, written: string) => Description> = {
  syntax: (doc, flaw) => {
    const { message, fix, start } = explainSyntax(doc, flaw);
    return [syntaxError, message, fix, start];
  },
  template: () => [syntaxError, 'A template directive is not YAML. Render the template first.'],
  'unknown-alias': (doc, flaw, written) => [
    syntaxError,
    `${code(written)} is read as an alias, and no anchor of that name comes before it in this document. If it is text, put it in quotes.`,
    quoteLine(doc, flaw.start),
  ],
  'bad-merge': () => [syntaxError, '`<<` merges only a map, or a list of maps. Point it at one, or rename the key.'],
  'bad-key': (doc, flaw) => [
    syntaxError,
    'A key must be text, and this one is empty, null, a list or a map. If the braces are part of a value, put it in quotes.',
    quoteLine(doc, flaw.start),
  ],
  'not-finite': (doc, flaw, written) => [
    syntaxError,
    `${code(written)} is read as a number that JSON cannot hold, so kubectl refuses it. Put it in quotes.`,
    quoteLine(doc, flaw.start),
  ],
  'too-deep': () =>
    skipped(`nests more than ${LIMITS.nesting} levels deep`, 'Look for brackets that are never closed.'),
  'too-many-tokens': () =>
    skipped(`has more than ${formatCount(LIMITS.tokensPerDocument)} tokens`, 'Split it with `---`.'),
  'too-many-aliases': () =>
    skipped(
      `grows by more than ${formatCount(LIMITS.aliasedValues)} values through aliases`,
      'Use fewer nested aliases.',
    ),
  'unquoted-template': (doc, flaw, written) => [
    unquotedTemplate,
    `${code(written)} starts with a brace, so YAML reads a map and it is refused. Put it in quotes.`,
    safeFix('Quote the template', [replaceText(doc, flaw.start, flaw.end, renderQuoted(written, 'double'))]),
  ],
  ellipsis: (doc, flaw) => [
    ellipsisLine,
    'An indented `...` is not YAML, so kubectl refuses the file. Remove the line, or write the fields that it stands for.',
    safeFix('Remove the `...` line', [removeLines(doc, flaw.start, flaw.end)]),
  ],
  'tab-line': (doc, flaw) => [
    syntaxError,
    'This line starts with a tab, which kubectl refuses even on a blank line or before a comment. Remove it.',
    safeFix('Remove the tab', [replaceText(doc, flaw.start, flaw.end, '')]),
  ],
  'escaped-slash': (doc, flaw) => [
    syntaxError,
    '`\\/` is no escape that kubectl knows in double quotes, so it refuses the file. Write `/` alone.',
    safeFix('Remove the backslash', [replaceText(doc, flaw.start, flaw.start + 1, '')]),
  ],
  'text-after-separator': (doc, flaw) => [
    syntaxError,
    'kubectl allows only a comment on the line of a `---`. Move this to the next line.',
    safeFix('Move it to the next line', [replaceText(doc, 3, flaw.start, lineBreakOf(doc.text))]),
  ],
  'duplicate-key': (doc, { text = '', replaces }) => [
    duplicateKey,
    `${code(text)} is written twice. kubectl keeps only this later value, and says nothing. Keep one of them.`,
    replaces && !doc.text.slice(replaces.start, replaces.end).includes('&')
      ? suggestion('Remove the earlier one', [removeLines(doc, replaces.start, replaces.end)])
      : undefined,
  ],
  'missing-separator': (doc, flaw) => [
    missingSeparator,
    'A second resource starts here with no `---` before it, so its keys replace those above and the first is lost. Add `---`.',
    insertSeparator(doc, flaw),
  ],
  'after-end-marker': (doc, flaw) => [
    missingSeparator,
    'This follows a `...` line with no `---`, so kubectl drops it without a word. Add `---`.',
    insertSeparator(doc, flaw),
  ],
};

export const spanOf = ({ file, doc }: Doc, { start, end }: Pick<Flaw, 'start' | 'end'>): Span => ({
  file,
  doc,
  start,
  end,
});

/** The problems of a document's text. It also serves documents that are embedded in a string. */
export const flawFindings = perDocument((doc: Doc): readonly Finding[] =>
  (doc.fatal ? [...doc.flaws, doc.fatal] : doc.flaws).map((flaw) => {
    const written = doc.text.slice(flaw.start, flaw.end);
    const [rule, message, fix, start] = DESCRIBE[flaw.kind](doc, flaw, written);
    const span = spanOf(doc, start === undefined ? flaw : { start, end: start + 1 });
    return rule.at(span, message, { fixes: doc.readOnly ? [] : [fix], about: written.slice(0, 80) });
  }),
);
