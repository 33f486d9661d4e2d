/** All that must go from one text. Any file is read, whatever its name, and so is the prose of Markdown. */
import { nextLineStart } from '../../source/lines.ts';
import { parseDocument } from '../../source/parse.ts';
import { splitFile } from '../../source/split.ts';
import type { Scalar } from '../../source/tree.ts';
import { aliasesIn, cutAnchored, cutByLines, NAMES_A_SECRET } from './by-lines.ts';
import { scalarsByName, type Wanted } from './by-name.ts';
import { cutNamedLines } from './by-name-lines.ts';
import { cutByShape } from './by-shape.ts';
import { cutByTree, generatorFiles } from './by-tree.ts';
import { applyCuts, type Cut, mergeCuts, shifted } from './cuts.ts';
import { spareReferences } from './references.ts';

const GENERATES_SECRETS = /\bsecretGenerator:/;
const KEY_AND_PATH = /^[\w.-]+=[\w./-]+$/;
/** Documents inside strings or comments are parsed to this depth. Deeper ones are cut by their lines. */
const MAX_DEPTH = 3;

/** A document inside a string, such as a patch, or a tool's copy of the resource in an annotation. */
function cutEmbedded(text: string, scalar: Scalar, wanted: Wanted, depth: number): Cut[] {
  if (!/:\s|["']:|\n/.test(scalar.text)) return [];
  if (scalar.style === 'block') {
    const start = nextLineStart(text, scalar.start);
    return shifted(findCuts(text.slice(start, scalar.end), wanted, depth + 1), start);
  }
  const { start, end } = scalar;
  const cuts = findCuts(scalar.text, wanted, depth + 1);
  const offset = text.slice(start, end).indexOf(scalar.text);
  if (offset >= 0 && cuts.every((cut) => scalar.style === 'single' || !cut.text.includes('"'))) {
    return shifted(cuts, start + offset);
  }
  const spared = spareReferences(scalar.text, cuts);
  const [first] = spared;
  return first ? [{ ...first, start, end, text: JSON.stringify(applyCuts(scalar.text, spared)), verbatim: true }] : [];
}

/** A Secret that is commented out. Blanking each line's mark leaves every offset as it was. */
function cutCommentedOut(text: string, wanted: Wanted, depth: number): Cut[] {
  const cuts: Cut[][] = [];
  let start = 0;
  for (let at = 0; at <= text.length; ) {
    const next = at < text.length ? nextLineStart(text, at) : at + 1;
    const line = text.slice(at, next).trimStart();
    if (at === text.length || (line !== '' && !line.startsWith('#'))) {
      const run = text.slice(start, at);
      if (NAMES_A_SECRET.test(run) || GENERATES_SECRETS.test(run)) {
        cuts.push(shifted(findCuts(run.replace(/^([ \t]*)#/gm, '$1 '), wanted, depth + 1), start));
      }
      start = next;
    }
    at = next;
  }
  return cuts.flat();
}

function cutByIndentation(text: string, wanted: Wanted): Cut[] {
  const isSecret = NAMES_A_SECRET.test(text) || GENERATES_SECRETS.test(text) || wanted.patchesSecret === true;
  const named = cutNamedLines(text, { ...wanted, patchesSecret: isSecret }, false);
  return isSecret ? cutByLines(text).concat(named) : named;
}

function cutDocument(text: string, wanted: Wanted, depth: number): Cut[] {
  if (depth > MAX_DEPTH) return cutByIndentation(text, wanted);
  const { root, diagnostics } = parseDocument(text, new Map());
  const commented = cutCommentedOut(text, wanted, depth);
  if (!root || root.kind === 'scalar') return cutByIndentation(text, wanted).concat(commented);
  const { cuts, others, patches } = cutByTree(text, root, scalarsByName(root, wanted));
  const embedded = others.flatMap((scalar) => {
    const isValues = /\bvalues: *$/.test(text.slice(Math.max(0, scalar.start - 20), scalar.start));
    const isValue: Wanted['isValue'] = isValues ? (path) => wanted.isValue(['values', ...path]) : wanted.isValue;
    return cutEmbedded(text, scalar, { ...wanted, isValue, patchesSecret: patches.has(scalar) }, depth);
  });
  // A repeated key or a missing `---` hides part of the text from the tree.
  const hidesText = diagnostics.some(({ kind, replaces }) => replaces || /separator|marker|tab/.test(kind));
  const isDoubtful = hidesText || (diagnostics.length > 0 && NAMES_A_SECRET.test(text));
  return cuts.concat(
    embedded,
    commented,
    isDoubtful ? cutByIndentation(text, wanted) : cutNamedLines(text, wanted, true),
  );
}

const spaces = (text: string): string => ' '.repeat(text.length);

/** The text as it was before a diff, a quotation or a terminal marked it. Every offset stays. */
function withoutMarks(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: colour codes start with the escape character
  const plain = text.replace(/\u00A0|\u001B\[[\d;]*m/g, spaces);
  if (!/^(?:[+<>] *[\w"#-]|@@ |-[A-Za-z]+:)/m.test(plain)) return plain;
  // The lines of a diff's own header, and a separator that was added, all divide documents.
  return plain.replace(/^[+ >-]---(?=\s|$)|^[+<>]|^-(?!--\s)/gm, (mark) => (mark.length > 1 ? '--- ' : ' '));
}

function withoutGeneratorFiles(text: string, cuts: Cut[]): Cut[] {
  if (cuts.length === 0 || !text.includes('Generator') || !text.includes('files:')) return cuts;
  const paths = splitFile('', text).flatMap(({ start, end }) => {
    const { root } = parseDocument(text.slice(start, end), new Map());
    const named = (root ? generatorFiles(root) : []).filter(
      (one) => one.kind === 'scalar' && KEY_AND_PATH.test(one.text),
    );
    return named.map((one) => ({ start: start + one.start, end: start + one.end }));
  });
  return cuts.filter((cut) => !paths.some(({ start, end }) => cut.start >= start && cut.end <= end));
}

/** The cuts are merged, and may still cover references. */
export function findCuts(written: string, wanted: Wanted, depth = 0): Cut[] {
  const unmarked = withoutMarks(written);
  // Where only some lines have a mark, they may mean something else, so the text is read both ways.
  const isAllMarked = /^\+/m.test(written) && !/^[^+\-\s@\\]/m.test(written);
  const cuts = [...new Set(isAllMarked ? [unmarked] : [unmarked, written])].flatMap((text) => {
    const found = splitFile('', text).flatMap(({ start, end }) =>
      shifted(cutDocument(text.slice(start, end), wanted, depth), start),
    );
    const aliases = found.flatMap((cut) => (cut.byGuess ? aliasesIn(text.slice(cut.start, cut.end)) : []));
    return found.concat(aliases.length > 0 ? cutAnchored(text, aliases) : [], cutByShape(text, wanted.variables));
  });
  return mergeCuts(withoutGeneratorFiles(unmarked, cuts));
}
