import { nextLineStart } from '../../source/lines.ts';
import { parseDocument } from '../../source/parse.ts';
import { splitFile } from '../../source/split.ts';
import type { Scalar } from '../../source/tree.ts';
import { aliasesIn, cutAnchored, cutByLines, NAMES_A_SECRET } from './by-lines.ts';
import { cutByTree } from './by-tree.ts';
import { applyCuts, type Cut, settle, shifted } from './cuts.ts';

/** A backslash may spell the word with an escape. */
const MAY_HOLD_SECRET = /secret|stringData|\\[xu]/i;
const GENERATES_SECRETS = /\bsecretGenerator:/;
/** Documents inside strings or comments are parsed to this depth. Deeper ones are cut by their lines. */
const DEEPEST = 3;

/** A document inside a string, such as a patch, or a tool's copy of the resource in an annotation. */
function cutEmbedded(text: string, scalar: Scalar, depth: number): Cut[] {
  if (!scalar.text.includes(':') || !MAY_HOLD_SECRET.test(scalar.text)) return [];
  if (scalar.style === 'block') {
    const start = nextLineStart(text, scalar.start);
    return shifted(findCuts(text.slice(start, scalar.end), depth + 1), start);
  }
  const cuts = findCuts(scalar.text, depth + 1);
  const [first] = cuts;
  const { start, end } = scalar;
  return first ? [{ ...first, start, end, text: JSON.stringify(applyCuts(scalar.text, cuts)) }] : [];
}

/** A Secret that is commented out. Blanking each line's mark leaves every offset as it was. */
function cutCommentedOut(text: string, depth: number): Cut[] {
  const cuts: Cut[][] = [];
  let start = 0;
  for (let at = 0; at <= text.length; ) {
    const next = at < text.length ? nextLineStart(text, at) : at + 1;
    const line = text.slice(at, next).trimStart();
    if (at === text.length || (line !== '' && !line.startsWith('#'))) {
      const run = text.slice(start, at);
      if (NAMES_A_SECRET.test(run)) cuts.push(shifted(findCuts(run.replace(/^([ \t]*)#/gm, '$1 '), depth + 1), start));
      start = next;
    }
    at = next;
  }
  return cuts.flat();
}

function cutDocument(text: string, depth: number): Cut[] {
  if (!MAY_HOLD_SECRET.test(text)) return [];
  const guess = (): Cut[] => (NAMES_A_SECRET.test(text) || GENERATES_SECRETS.test(text) ? cutByLines(text) : []);
  if (depth > DEEPEST) return guess();
  const { root, diagnostics } = parseDocument(text, new Map());
  if (root?.kind === 'scalar') return guess();
  const commented = cutCommentedOut(text, depth);
  if (!root) return guess().concat(commented);
  const { cuts, others } = cutByTree(text, root);
  const embedded = others.flatMap((scalar) => cutEmbedded(text, scalar, depth));
  // A repeated key or a missing `---` hides part of the text from the tree.
  return cuts.concat(embedded, commented, diagnostics.length > 0 ? guess() : []);
}

/** All that must go from a file, in order. Any file is read, whatever its name, and so is the prose of Markdown. */
export function findCuts(text: string, depth = 0): Cut[] {
  if (!MAY_HOLD_SECRET.test(text)) return [];
  const cuts = splitFile('', text).flatMap(({ start, end }) =>
    shifted(cutDocument(text.slice(start, end), depth), start),
  );
  const aliases = cuts.flatMap((cut) => (cut.byGuess ? aliasesIn(text.slice(cut.start, cut.end)) : []));
  return settle(text, aliases.length > 0 ? cuts.concat(cutAnchored(text, aliases)) : cuts);
}
