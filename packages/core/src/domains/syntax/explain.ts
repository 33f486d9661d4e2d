import { code } from '../../base/words.ts';
import type { DocumentFix } from '../../model/problem.ts';
import { safeFix, suggestion } from '../../model/rule.ts';
import type { ParseDiagnostic } from '../../source/diagnostics.ts';
import { replaceText } from '../../source/edit.ts';
import type { Doc } from '../../source/file.ts';
import { lineEnd, lineStart, nextLineStart, structureLines } from '../../source/lines.ts';
import { renderQuoted } from '../../source/render.ts';

export interface Explained {
  readonly message: string;
  readonly fix?: DocumentFix | undefined;
  /** A better place to point at than the parser's. */
  readonly start?: number;
}

/** Quotes the value of the `key: value` line that holds `offset`. */
export function quoteLine(doc: Doc, offset: number): DocumentFix | undefined {
  const start = lineStart(doc.text, offset);
  const line = doc.text.slice(start, Math.min(lineEnd(doc.text, offset), start + 2000));
  const [, key, value] = /^([ -]*[\w./-]+: +| *- +)([^\s"'].*?)(?:\s+#.*|\s*)$/.exec(line) ?? [];
  if (key === undefined || value === undefined) return undefined;
  const from = start + key.length;
  if (offset < from) return undefined;
  return suggestion('Put the value in quotes', [
    replaceText(doc, from, from + value.length, renderQuoted(value, 'single')),
  ]);
}

function singleQuotes(doc: Doc, offset: number): DocumentFix | undefined {
  const open = doc.text.lastIndexOf('"', offset);
  const close = doc.text.indexOf('"', offset);
  const content = doc.text.slice(open + 1, close);
  if (open < 0 || close < 0 || /\n|\\\\|\\$/.test(content) || doc.text[open - 1] === '\\') return undefined;
  return safeFix('Use single quotes', [replaceText(doc, open, close + 1, renderQuoted(content, 'single'))]);
}

function spacesForTabs(doc: Doc): DocumentFix | undefined {
  const edits = [...structureLines(doc.text)].flatMap(({ start, text }) => {
    const indent = /^[ \t]*/.exec(text)?.[0] ?? '';
    return indent.includes('\t') ? replaceText(doc, start, start + indent.length, indent.replaceAll('\t', '  ')) : [];
  });
  return suggestion('Indent with two spaces for each tab', edits);
}

const INDENTATION = 'Indent each key like the others of its map, and end it with a colon and a space.';

function nestedMapping(doc: Doc, diagnostic: ParseDiagnostic): Explained {
  const rest = doc.text.slice(diagnostic.start, lineEnd(doc.text, diagnostic.start));
  if (/:(?:\s|$)/.test(rest.split(' #')[0] ?? '')) {
    const message = `${code(rest)} holds a colon that starts a map inside a value. Put the value in quotes, or give each key its own line.`;
    return { message, fix: quoteLine(doc, diagnostic.start) };
  }
  const below = nextLineStart(doc.text, diagnostic.start);
  const message = `This line is indented further than the one above, which already has the value ${code(rest)}. ${INDENTATION}`;
  return { message, start: below + Math.max(0, doc.text.slice(below, below + 2000).search(/\S/)) };
}

/** The parser's error in the reader's terms, with the way out. */
export function explainSyntax(doc: Doc, diagnostic: ParseDiagnostic): Explained {
  const said = diagnostic.text ?? '';
  const line = doc.text.slice(lineStart(doc.text, diagnostic.start), lineEnd(doc.text, diagnostic.start)).slice(0, 500);
  if (diagnostic.code === 'TAB_AS_INDENT' || /^ *\t/.test(line)) {
    return {
      message: 'This line is indented with a tab, which YAML does not allow. Use spaces.',
      fix: spacesForTabs(doc),
    };
  }
  if (/^ *\u00a0/.test(line)) {
    return { message: 'This line is indented with no-break spaces, as web pages give them. Use plain spaces.' };
  }
  const conflict = /^<{7} /m.exec(doc.text);
  if (conflict) {
    const message = 'A merge conflict is not resolved here. Keep one side, and remove the three marker lines.';
    return { message, start: conflict.index };
  }
  if (/[:,[{] *[“”‘’]/.test(line)) {
    return { message: 'This line has curly quotes, which do not quote anything in YAML. Use straight ones.' };
  }
  if (diagnostic.code === 'BAD_DQ_ESCAPE') {
    const written = code(doc.text.slice(diagnostic.start, diagnostic.start + 2));
    const message = `${written} is no escape that double quotes know. Use single quotes, which keep a backslash as it is.`;
    return { message, fix: singleQuotes(doc, diagnostic.start) };
  }
  if (diagnostic.code === 'BLOCK_AS_IMPLICIT_KEY' && said.startsWith('Nested')) return nestedMapping(doc, diagnostic);
  if (diagnostic.code === 'BAD_SCALAR_START') {
    return { message: `${said}. Put the value in quotes.`, fix: quoteLine(doc, diagnostic.start) };
  }
  if (/closing .?quote/.test(said)) return { message: 'A quote is opened and never closed. Add the closing quote.' };
  if (/[Ff]low (?:map|sequence)/.test(said)) {
    return { message: `${said}. Close each bracket, put commas between items, and quote values that hold braces.` };
  }
  if (/Implicit (?:map )?keys/.test(said)) {
    return { message: `${code(line.trim())} is neither \`key: value\` nor part of the list above. ${INDENTATION}` };
  }
  if (diagnostic.code === 'BAD_INDENT')
    return { message: `This line does not line up with those before it. ${INDENTATION}` };
  return { message: `${said.slice(0, 200)}. Check the indentation and the quotes on this line and the one above.` };
}
