import { Document, Scalar, visit } from 'yaml';
import { renderSimple } from './render-simple.ts';
import { readPlain } from './scalars.ts';

export interface RenderOptions {
  /** Whether a list's dashes are indented under its key. The default is true. */
  readonly indentLists?: boolean;
  /** On one line, with brackets. */
  readonly flow?: boolean;
}

// YAML 1.1 readers take some of these for line breaks, and refuse the others.
const UNPRINTABLE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

const escapeUnprintable = (text: string): string =>
  text.replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);

// Inside brackets, kubectl's parser ends a plain string at a `?`, and starts none with a `:`.
const ENDS_IN_BRACKETS = /[\n?]|^:/;

// On its own, the library writes such a line as a block scalar, whose indentation fits nowhere else.
const LIKE_A_MARKER = /^(?:---|\.\.\.|%)[^\n]*$/;

function needsQuotes(text: string): boolean {
  if (text.search(UNPRINTABLE) >= 0 || LIKE_A_MARKER.test(text)) return true;
  return (
    !text.includes('\n') && (readPlain(text).value !== text || text === '<<' || text === '=' || text.includes('{'))
  );
}

/** Made once, since that takes longer than rendering a small value. */
const { schema } = new Document(null, { compat: 'yaml-1.1' });

export function renderAny(value: unknown, { indentLists = true, flow = false }: RenderOptions = {}): string {
  const document = new Document(value, { schema, aliasDuplicateObjects: false, flow });
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value !== 'string') return;
      if (needsQuotes(node.value) || (flow && ENDS_IN_BRACKETS.test(node.value))) node.type = Scalar.QUOTE_DOUBLE;
    },
  });
  const text = document.toString({
    lineWidth: 0,
    indentSeq: indentLists,
    flowCollectionPadding: false,
    doubleQuotedAsJSON: true,
  });
  return escapeUnprintable(text);
}

/** YAML that kubectl reads back as `value`: strings such as `on`, `1.10` and `{nodeId}` stay strings. */
export function renderYaml(value: unknown, options: RenderOptions = {}): string {
  return (!options.flow && renderSimple(value, options.indentLists ?? true)) || renderAny(value, options);
}

/** Comment lines that stay comments, whatever the text holds. */
export function renderComment(text: string): string {
  const lines = text.split(/\r\n|[\n\r\u0085\u2028\u2029]/);
  return lines.map((line) => `${`# ${line.replace(/[\p{Cc}\ufeff\ufffe\uffff]/gu, ' ')}`.trimEnd()}\n`).join('');
}

export interface CommentedDocument {
  readonly comment?: string;
  readonly value: unknown;
}

/** Several documents with `---` between them. */
export function renderDocuments(documents: readonly CommentedDocument[]): string {
  return documents
    .map(({ comment, value }) => (comment ? renderComment(comment) : '') + renderYaml(value))
    .join('---\n');
}

/** A string on one line, in the quotes asked for where they can hold it. */
export function renderQuoted(text: string, style: 'single' | 'double'): string {
  const double = escapeUnprintable(JSON.stringify(text));
  const plainEnough = !/\p{Cc}/u.test(text) && text.search(UNPRINTABLE) < 0;
  return style === 'single' && plainEnough ? `'${text.replaceAll("'", "''")}'` : double;
}
