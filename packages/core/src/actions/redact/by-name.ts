/** Finding the values whose keys call them credentials: in a tree where the text parses, and else by indentation. */
import type { Mapping, Node, Scalar } from '../../source/tree.ts';
import { linesIn } from './by-lines.ts';
import { cutValueAt } from './by-shape.ts';
import { type Cut, REDACTED, redacting } from './cuts.ts';
import { holdsCredential, isHarmless, namesCredential } from './names.ts';

/** What other files say about this one. */
export interface Wanted {
  /** Placeholders that fill a credential. */
  readonly variables: ReadonlySet<string>;
  /** Whether a template puts the Helm value at this path into a credential. */
  readonly isValue: (path: readonly string[]) => boolean;
  /** The text is a patch of a Secret. */
  readonly patchesSecret?: boolean;
}

const NAME_KEYS = ['name', 'key', 'path'];
const VALUE_KEY = /^(?:value|default)$/;
/** A JAAS string keeps its module and the names of its options, whose values go by their shape. */
const IS_JAAS = /LoginModule\s/;

const isWanted = (path: readonly string[], wanted: Wanted): boolean =>
  holdsCredential(path) || wanted.variables.has(path.at(-1) ?? '') || wanted.isValue(path);

/** Whether the `value` beside this `name`, or beside this `path` of a JSON patch, must go. */
function namesPair(name: string, wanted: Wanted): boolean {
  if (/^\/stringData\b/.test(name) || (wanted.patchesSecret && /^\/data\b/.test(name))) return true;
  return isWanted(name.split(name.startsWith('/') ? '/' : /\.(?=.)/), wanted) || namesCredential(name);
}

const isPair = ({ entries }: Mapping, wanted: Wanted): boolean =>
  !entries.has('operator') &&
  NAME_KEYS.some((key) => {
    const name = entries.get(key)?.value;
    return name?.kind === 'scalar' && namesPair(name.text, wanted);
  });

export function scalarsByName(root: Node, wanted: Wanted): Scalar[] {
  const found: Scalar[] = [];
  function visit(node: Node, path: readonly string[], taken: boolean): void {
    if (node.kind === 'scalar') {
      // A port or a count that a chart writes into a Secret stays, since the chart may calculate with it.
      const isCount = /^\d{1,5}$/.test(node.text) && !taken && !holdsCredential(path) && wanted.isValue(path);
      if (!isCount && !isHarmless(node.text) && !IS_JAAS.test(node.text) && (taken || isWanted(path, wanted)))
        found.push(node);
    } else if (node.kind === 'list') {
      node.items.forEach((item, at) => {
        const flag = node.items[at - 1];
        const follows = flag?.kind === 'scalar' && /^--[\w.-]+$/.test(flag.text) && namesCredential(flag.text);
        visit(item, path, taken || (follows && item.kind === 'scalar' && !item.text.startsWith('--')));
      });
    } else {
      const pair = isPair(node, wanted);
      const refers = node.entries.has('remoteRef') || node.entries.has('secretName');
      for (const { key, value } of node.entries.values()) {
        if (refers && key === 'secretKey') continue;
        const isData = wanted.patchesSecret === true && key === 'data' && path.length === 0;
        visit(value, [...path, key], taken || isData || (pair && VALUE_KEY.test(key)));
      }
    }
  }
  visit(root, [], false);
  return found;
}

const ENTRY = /^([\s#+>-]*)(["']?)([\w./-]+)\2[ \t]*:(?:\s+|$|(?<=["']:|password:))/i;
const FLOW_ENTRY = /(?:[{,]\s{0,80}|["'])([\w./-]{1,200})\\*["']?[ \t]?:(?: +|(?=\\*"))(?![{[])/g;
const PROSE =
  /\b(?:passw(?:or)?d|passphrase|token|secret|api key)(?: [a-z]+){0,3}?(?:: +| (?:is|was):? +(?=\S+$))(?=\S)/i;
const BLOCK_HEADER = /^[|>][-+\d]*$/;

interface Entry {
  /** Its place among the lines. */
  readonly at: number;
  readonly column: number;
  readonly path: readonly string[];
  readonly value: string;
  /** The entries of the same map. */
  readonly siblings: Entry[];
}

/** With `commentsOnly`, the other lines are read only for the keys that a comment stands under. */
export function cutNamedLines(text: string, wanted: Wanted, commentsOnly: boolean): Cut[] {
  const lines = linesIn(text);
  const cuts: Cut[] = [];
  const entries: Entry[] = [];
  const open: Entry[] = [];
  const isComment = (at: number): boolean => /^\s*#/.test(lines[at]?.text ?? '');

  lines.forEach(({ start, text: line }, at) => {
    const comment = line.search(/(?:^|\s)#/);
    const prose = comment < 0 ? null : PROSE.exec(line.slice(comment));
    const [head, marks = '', , key] = ENTRY.exec(line) ?? [];
    if (prose && !(key && isComment(at) && comment + prose.index < (head?.length ?? 0))) {
      cuts.push(redacting(start + comment + prose.index + prose[0].length, start + line.length));
    }
    if (!commentsOnly || isComment(at)) {
      const flow = [...line.matchAll(FLOW_ENTRY)].filter(({ index }) => index >= (head?.length ?? 0));
      let paired = false;
      for (const { 0: whole, 1: name = '', index } of flow) {
        const from = index + whole.length;
        const owner = /([\w.-]+)"?: *\{[^{}]*$/.exec(line.slice(Math.max(0, index - 200), index + 1))?.[1] ?? '';
        if (NAME_KEYS.includes(name))
          paired = namesPair(/[\w./-]+/.exec(line.slice(from, from + 200))?.[0] ?? '', wanted);
        else if (isWanted([owner, name], wanted) || (paired && VALUE_KEY.test(name)))
          cuts.push(...cutValueAt(text, start + from));
      }
    }
    if (head === undefined || key === undefined) return;
    const column = marks.length;
    while ((open.at(-1)?.column ?? -1) > column) open.pop();
    const previous = open.at(-1)?.column === column ? open.pop() : undefined;
    const siblings = previous && !/.- +$|^- $/.test(marks) ? previous.siblings : [];
    const path = [...(open.at(-1)?.path.slice(-20) ?? []), key];
    const entry = { at, column, path, value: line.slice(head.length), siblings };
    siblings.push(entry);
    open.push(entry);
    if (!commentsOnly || isComment(at)) entries.push(entry);
  });

  let done = -1;
  for (const { at, column, path, value, siblings } of entries) {
    const line = lines[at];
    const paired = (): boolean =>
      siblings
        .slice(0, 20)
        .some(
          (it) => NAME_KEYS.includes(it.path.at(-1) ?? '') && namesPair(it.value.replace(/["',]| #.*/g, ''), wanted),
        );
    if (!line || at <= done || !(isWanted(path, wanted) || (VALUE_KEY.test(path.at(-1) ?? '') && paired()))) continue;
    const bare = value.replace(/,$| +#.*/, '');
    if (
      IS_JAAS.test(value) ||
      /^(?:\{(?!\{)|\[$)/.test(bare) ||
      (bare !== '' && isHarmless(bare.replace(/^(["'])(.*)\1$/, '$2')))
    )
      continue;
    const end = line.start + line.text.length;
    if (bare !== '' && !BLOCK_HEADER.test(bare)) {
      const anchor = /^&\S+ +/.exec(value)?.[0].length ?? 0;
      const written = /^["']/.test(value.slice(anchor)) ? `"${REDACTED}"${value.endsWith(',') ? ',' : ''}` : REDACTED;
      cuts.push({ ...redacting(end - value.length + anchor, end, written), byGuess: commentsOnly ? undefined : true });
    }
    // The value may go on below: as a block, a list or a folded line. Keys below an empty value are judged themselves.
    for (let next = at + 1, below = lines[next]; below && isComment(next) === isComment(at); below = lines[++next]) {
      const from = below.text.search(bare === '' ? /[^\s#-]|$/ : isComment(at) ? /[^\s#]|$/ : /\S/);
      if (from <= column || from === below.text.length || (!BLOCK_HEADER.test(bare) && ENTRY.test(below.text))) break;
      const isRest = bare !== '' && !BLOCK_HEADER.test(bare);
      cuts.push(redacting(below.start + from, below.start + below.text.length, isRest ? '' : REDACTED));
      done = next;
    }
  }
  return cuts;
}
