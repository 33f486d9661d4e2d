import { Composer, CST, type Document, Lexer, Parser, Schema, type YAMLError } from 'yaml';
import { LIMITS } from '../base/limits.ts';
import { Converter } from './convert.ts';
import { type ParseDiagnostic, Unreadable } from './diagnostics.ts';
import { parseLargeList } from './large-list.ts';
import { looseLexer } from './lexer.ts';
import { columnOf, lineEnd } from './lines.ts';
import type { PlaceholderUse, Variables } from './placeholders.ts';
import { findDirective, findRecoverable, MAY_BE_RECOVERABLE, maskErrors } from './recover.ts';
import { readSimple } from './simple.ts';
import { isResourceList, type Node } from './tree.ts';

/** What the text of one document says. It does not depend on where that text stands. */
export interface Parsed {
  readonly text: string;
  /** Null when the document is empty, or cannot be read. */
  readonly root: Node | null;
  /** Why it cannot be read. */
  readonly fatal: ParseDiagnostic | null;
  readonly diagnostics: readonly ParseDiagnostic[];
  readonly placeholders: readonly PlaceholderUse[];
}

// Scalars are typed and keys compared by the converter. The parser's own key check is quadratic.
const OPTIONS = {
  schema: new Schema({ schema: 'failsafe', resolveKnownTags: false }),
  uniqueKeys: false,
  prettyErrors: false,
};

interface Composed {
  readonly documents: Document.Parsed[];
  /** The white space of each line that starts with a tab, outside brackets. */
  readonly tabs: ParseDiagnostic[];
}

/** kubectl takes a tab before a line's content only in brackets, or where a plain value could go on. */
function isRefusedTab(text: string, at: number, stack: readonly CST.Token[], afterPlain: boolean): boolean {
  let start = at;
  while (text[start - 1] === ' ') start--;
  if (text[start - 1] !== '\n' || stack.some(({ type }) => type === 'flow-collection')) return false;
  if (start === at) return true;
  const isEmptyLine = /^\s*(?:#|$)/.test(text.slice(at, lineEnd(text, at)));
  const owner = stack.findLast((token) => token.type === 'block-map' || token.type === 'block-seq');
  return isEmptyLine && !(afterPlain && at - start > (owner?.indent ?? -1));
}

/** Parses with a guard on depth: on Node 20, a few thousand brackets abort the process past any `catch`. */
function compose(text: string, lexer: Lexer): Composed {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  const tabs: ParseDiagnostic[] = [];
  let count = 0;
  let previous = '';
  let afterPlain = false;
  for (const lexeme of lexer.lex(text)) {
    const start = parser.offset;
    if (lexeme[0] === '\t' && isRefusedTab(text, start, parser.stack, afterPlain))
      tabs.push({ kind: 'tab-line', start, end: start + lexeme.length });
    if (lexeme === CST.SCALAR || (previous !== CST.SCALAR && lexeme.trim() !== '')) {
      afterPlain = lexeme === CST.SCALAR && parser.stack.at(-1)?.type !== 'block-scalar';
    }
    previous = lexeme;
    for (const token of parser.next(lexeme)) tokens.push(token);
    const kind =
      parser.stack.length > LIMITS.nesting ? 'too-deep' : ++count > LIMITS.tokensPerDocument ? 'too-many-tokens' : null;
    if (kind) throw new Unreadable({ kind, start: Math.max(0, parser.offset - lexeme.length), end: parser.offset });
  }
  for (const token of parser.end()) tokens.push(token);
  return { documents: [...new Composer(OPTIONS).compose(tokens)], tabs };
}

/** kubectl takes a comment that follows a quote or a bracket at once. */
const errorsOf = ({ documents: [first] }: Composed): YAMLError[] =>
  first?.errors.filter((error) => !error.message.startsWith('Comments must be separated')) ?? [];

/** The loose lexer has the last word, and the strict one points nearer to a quote or bracket that is left open. */
function composeOrThrow(text: string): Composed {
  const strict = compose(text, new Lexer());
  const errors = errorsOf(strict);
  if (errors.length === 0) return strict;
  if (errors.some(({ message }) => /sufficiently indented|closing .?quote/.test(message))) {
    const loose = compose(text, looseLexer());
    if (errorsOf(loose).length === 0) return loose;
  }
  const { code, message, pos } = errors.reduce((first, error) => (error.pos[0] < first.pos[0] ? error : first));
  throw new Unreadable({ kind: 'syntax', code, text: message, start: pos[0], end: pos[1] });
}

const isEmpty = ({ contents }: Document.Parsed): boolean => !contents || contents.range[0] === contents.range[1];

/** A resource's keys written twice at the top level are one mistake, a missing `---`, and not one for each key. */
function foldRepeatedResource(
  diagnostics: readonly ParseDiagnostic[],
  root: Node,
  text: string,
): readonly ParseDiagnostic[] {
  const column = columnOf(text, root.start);
  const repeated = diagnostics.filter(
    (diagnostic) => diagnostic.replaces && columnOf(text, diagnostic.start) === column,
  );
  const [first] = repeated;
  if (!first || repeated.length < 2 || !repeated.some((diagnostic) => diagnostic.text === 'kind')) return diagnostics;
  const starts = repeated.filter((diagnostic) => diagnostic.text === first.text);
  const folded = new Set(repeated);
  return [
    ...diagnostics.filter((diagnostic) => !folded.has(diagnostic)),
    ...starts.map(({ start, end }): ParseDiagnostic => ({ kind: 'missing-separator', start, end })),
  ];
}

function read(text: string, visible: string, recovered: readonly ParseDiagnostic[], variables: Variables): Parsed {
  const { documents, tabs } = composeOrThrow(maskErrors(visible, recovered));
  const [first, ...later] = documents;
  const diagnostics = [...recovered, ...tabs];
  const lost = later.find((document) => !isEmpty(document))?.contents?.range[0];
  if (lost !== undefined) diagnostics.push({ kind: 'after-end-marker', start: lost, end: lineEnd(text, lost) });
  if (!first?.contents || isEmpty(first)) return { text, root: null, fatal: null, diagnostics, placeholders: [] };

  const converter = new Converter(text, variables, new Set(recovered.map((error) => error.start)));
  const root = converter.convert(first.contents);
  const after = /^---[ \t]+(?=[^\s#])/.exec(text)?.[0].length;
  if (after) diagnostics.push({ kind: 'text-after-separator', start: after, end: lineEnd(text, after) });
  if (isResourceList(root)) diagnostics.push({ kind: 'resource-list', start: root.start, end: root.start + 1 });
  const all = diagnostics.concat(foldRepeatedResource(converter.diagnostics, root, text));
  return { text, root, fatal: null, diagnostics: all, placeholders: converter.placeholders };
}

function attempt(text: string, visible: string, recovered: readonly ParseDiagnostic[], variables: Variables): Parsed {
  try {
    return read(text, visible, recovered, variables);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return {
      text,
      root: null,
      fatal: findDirective(text) ?? error.diagnostic,
      diagnostics: recovered,
      placeholders: [],
    };
  }
}

const blank = (text: string): string => ' '.repeat(text.length);

/** Reads one document. It may start with its `---` line, which may be indented along with the rest. */
export const parseDocument = (text: string, variables: Variables): Parsed =>
  parseLargeList(text, (part) => parseWhole(part, variables)) ?? parseWhole(text, variables);

export const parseWhole = (text: string, variables: Variables): Parsed =>
  parseSimply(text, variables) ?? parseFully(text, variables);

const UNMASKED: ReadonlySet<number> = new Set();

/** What `parseFully` would give, or undefined. */
export function parseSimply(text: string, variables: Variables): Parsed | undefined {
  const converter = new Converter(text, variables, UNMASKED);
  const root = /^ +---/.test(text) ? undefined : readSimple(text, converter);
  if (root === undefined || isResourceList(root ?? undefined)) return undefined;
  if (MAY_BE_RECOVERABLE.test(text) && findRecoverable(text).length > 0) return undefined;
  return { text, root, fatal: null, diagnostics: converter.diagnostics, placeholders: converter.placeholders };
}

export function parseFully(text: string, variables: Variables): Parsed {
  const visible = text.replace(/^[ \t]+---(?=\s|$)/, blank).replace(/^%(?:YAML|TAG) [^\n]*/, blank);
  return attempt(text, visible, MAY_BE_RECOVERABLE.test(text) ? findRecoverable(text) : [], variables);
}

/** Text that is kept for its length alone, such as the prose around a code fence. */
export const skipDocument = (text: string): Parsed => ({
  text,
  root: null,
  fatal: null,
  diagnostics: [],
  placeholders: [],
});
