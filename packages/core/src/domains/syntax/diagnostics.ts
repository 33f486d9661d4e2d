import { formatCount, LIMITS } from '../../base/limits.ts';
import { memoize } from '../../base/memo.ts';
import { code } from '../../base/words.ts';
import { limitReached } from '../../model/limit-rules.ts';
import type { DocumentFix, Finding } from '../../model/problem.ts';
import { type Rule, safeFix, suggestion } from '../../model/rule.ts';
import type { DiagnosticKind, ParseDiagnostic } from '../../source/diagnostics.ts';
import type { Edits } from '../../source/edit.ts';
import { removeLines, replaceText } from '../../source/edit.ts';
import { Field } from '../../source/field.ts';
import type { Doc } from '../../source/file.ts';
import { columnOf, lineBreakOf, lineStart } from '../../source/lines.ts';
import { renderQuoted } from '../../source/render.ts';
import type { Span } from '../../source/span.ts';
import { fragmentRoot } from '../../workspace/fragments.ts';
import { explainSyntax, quoteLine } from './explain.ts';
import {
  curlyQuotes,
  duplicateKey,
  ellipsisLine,
  missingSeparator,
  resourceList,
  syntaxError,
  unquotedTemplate,
} from './rules.ts';

type Description = readonly [rule: Rule, message: string, fix?: DocumentFix | undefined, start?: number | undefined];

const insertSeparator = (doc: Doc, diagnostic: ParseDiagnostic): DocumentFix | undefined => {
  const at = lineStart(doc.text, diagnostic.start);
  const indent = doc.text.slice(at, diagnostic.start);
  return suggestion('Add `---`', [replaceText(doc, at, at, `${indent}---${lineBreakOf(doc.text)}`)]);
};

function wrapInList(doc: Doc): Edits {
  if (doc.root?.kind !== 'list') return undefined;
  const { start, end, flow } = doc.root;
  const newLine = lineBreakOf(doc.text) + ' '.repeat(columnOf(doc.text, start));
  if (!flow) return [replaceText(doc, start, start, ['apiVersion: v1', 'kind: List', 'items:', ''].join(newLine))];
  const opening = '{"apiVersion": "v1", "kind": "List", "items": ';
  return [replaceText(doc, start, start, opening), replaceText(doc, end, end, '}')];
}

/** In other kinds the quotes may be meant, as in a title. No name, host or setting of Strimzi's can hold them. */
const isForStrimzi = (doc: Doc): boolean =>
  /kafka\.strimzi\.io\//.test(Field.rootOf(doc).get('apiVersion').text ?? '') ||
  fragmentRoot(Field.rootOf(doc)) !== undefined;

const skipped = (what: string, remedy: string): Description => [
  limitReached,
  `This document ${what}, so it is not read. ${remedy}`,
];

const DESCRIBE: Record<DiagnosticKind, (doc: Doc, diagnostic: ParseDiagnostic, written: string) => Description> = {
  syntax: (doc, diagnostic) => {
    const { message, fix, start } = explainSyntax(doc, diagnostic);
    return [syntaxError, message, fix, start];
  },
  template: () => [syntaxError, 'A template directive is not YAML. Render the template first.'],
  'unknown-alias': (doc, diagnostic, written) => [
    syntaxError,
    `${code(written)} is read as an alias, and no anchor of that name comes before it in this document. If it is text, put it in quotes.`,
    quoteLine(doc, diagnostic.start),
  ],
  'bad-merge': () => [syntaxError, '`<<` merges only a map, or a list of maps. Point it at one, or rename the key.'],
  'bad-key': (doc, diagnostic) => [
    syntaxError,
    'A key must be text, and this one is empty, null, a list or a map. If the braces are part of a value, put it in quotes.',
    quoteLine(doc, diagnostic.start),
  ],
  'not-finite': (doc, diagnostic, written) => [
    syntaxError,
    `${code(written)} is read as a number that JSON cannot hold, so kubectl refuses it. Put it in quotes.`,
    quoteLine(doc, diagnostic.start),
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
  'unquoted-template': (doc, diagnostic, written) => [
    unquotedTemplate,
    `${code(written)} starts with a brace, so YAML reads a map and it is refused. Put it in quotes.`,
    safeFix('Quote the template', [
      replaceText(doc, diagnostic.start, diagnostic.end, renderQuoted(written, 'double')),
    ]),
  ],
  ellipsis: (doc, diagnostic) => [
    ellipsisLine,
    'An indented `...` is not YAML, so kubectl refuses the file. Remove the line, or write the fields that it stands for.',
    safeFix('Remove the `...` line', [removeLines(doc, diagnostic.start, diagnostic.end)]),
  ],
  'tab-line': (doc, diagnostic) => [
    syntaxError,
    'This line starts with a tab, which kubectl refuses even on a blank line or before a comment. Remove it.',
    safeFix('Remove the tab', [replaceText(doc, diagnostic.start, diagnostic.end, '')]),
  ],
  'escaped-slash': (doc, diagnostic) => [
    syntaxError,
    '`\\/` is no escape that kubectl knows in double quotes, so it refuses the file. Write `/` alone.',
    safeFix('Remove the backslash', [replaceText(doc, diagnostic.start, diagnostic.start + 1, '')]),
  ],
  'text-after-separator': (doc, diagnostic) => [
    syntaxError,
    'kubectl allows only a comment on the line of a `---`. Move this to the next line.',
    safeFix('Move it to the next line', [replaceText(doc, 3, diagnostic.start, lineBreakOf(doc.text))]),
  ],
  'resource-list': (doc) => [
    resourceList,
    'These resources stand in a bare list, which kubectl refuses. Make them the `items` of a `kind: List`.',
    safeFix('Wrap them in a List', wrapInList(doc)),
  ],
  'curly-quotes': (doc, { start, end }, written) => [
    curlyQuotes,
    `${code(written)} is in curly quotes, which YAML takes as part of the value. Use straight quotes.`,
    suggestion('Use straight quotes', [replaceText(doc, start, end, renderQuoted(written.slice(1, -1), 'double'))]),
  ],
  'duplicate-key': (doc, { text = '', replaces }) => [
    duplicateKey,
    `${code(text)} is written twice. kubectl keeps only this later value, and says nothing. Keep one of them.`,
    replaces && !doc.text.slice(replaces.start, replaces.end).includes('&')
      ? suggestion('Remove the earlier one', [removeLines(doc, replaces.start, replaces.end)])
      : undefined,
  ],
  'missing-separator': (doc, diagnostic) => [
    missingSeparator,
    'A second resource starts here with no `---` before it, so its keys replace those above and the first is lost. Add `---`.',
    insertSeparator(doc, diagnostic),
  ],
  'after-end-marker': (doc, diagnostic) => [
    missingSeparator,
    'This follows a `...` line with no `---`, so kubectl drops it without a word. Add `---`.',
    insertSeparator(doc, diagnostic),
  ],
};

export const spanOf = ({ file, doc }: Doc, { start, end }: Pick<ParseDiagnostic, 'start' | 'end'>): Span => ({
  file,
  doc,
  start,
  end,
});

/** The problems of a document's text. It also serves documents that are embedded in a string. */
export const diagnosticFindings = memoize((doc: Doc): readonly Finding[] =>
  (doc.fatal ? [...doc.diagnostics, doc.fatal] : doc.diagnostics).map((diagnostic) => {
    const written = doc.text.slice(diagnostic.start, diagnostic.end);
    const [rule, message, fix, start] = DESCRIBE[diagnostic.kind](doc, diagnostic, written);
    const span = spanOf(doc, start === undefined ? diagnostic : { start, end: start + 1 });
    const severity = rule === curlyQuotes && isForStrimzi(doc) ? 'error' : rule.severity;
    return rule.at(span, message, { severity, fixes: doc.readOnly ? [] : [fix], about: written.slice(0, 80) });
  }),
);
