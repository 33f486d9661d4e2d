/** Finding the values whose keys call them credentials, in comments and in text that does not parse. */
import { linesIn } from './by-lines.ts';
import { IS_JAAS, isWanted, NAME_KEYS, namesPair, VALUE_KEY, type Wanted } from './by-name.ts';
import { cutValueAt } from './by-shape.ts';
import { type Cut, REDACTED, redacting } from './cuts.ts';
import { holdsCredential, isHarmless } from './names.ts';

const ENTRY = /^([\s#+>-]{0,200})(["']?)([\w./-]{1,200})\2[ \t]*:(?:\s+|$|(?<=["']:|password:))/i;
const FLOW_ENTRY = /(?:[{,]\s{0,80}|["'])([\w./-]{1,200})\\*["']?[ \t]?:(?: +|(?=\\*"))(?!\[|\{(?!\{))/g;
const PROSE =
  /\b(?:passw(?:or)?d|passphrase|token|secret|api key|decoded)(?: [a-z]+){0,3}?(?:: +| (?:is|was):? +(?=\S+$))(?=\S)/i;
/** A password that is read as a tag, a comment or a map, or a comment after one, which often holds an earlier one. */
const HIDDEN_FROM_TREE = /^(?:[!#][^\s!]\S*|\{[^\s:{}]+\})$|(?<=^(?:[^\s"'#{[|>&]\S*|"[^"]+"|'[^']+')) +#/;
const BLOCK_HEADER = /^[|>][-+\d]*$/;

const isComment = ({ text }: { text: string }): boolean => /^\s*#/.test(text);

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

  lines.forEach(({ start, text: line }, at) => {
    const comment = line.search(/(?:^|\s)#/);
    const prose = comment < 0 ? null : PROSE.exec(line.slice(comment));
    const [head, marks = '', , key] = ENTRY.exec(line) ?? [];
    if (
      prose &&
      !(key && holdsCredential([key]) && isComment({ text: line }) && comment + prose.index < (head?.length ?? 0))
    ) {
      cuts.push(redacting(start + comment + prose.index + prose[0].length, start + line.length));
    }
    if (!commentsOnly || isComment({ text: line })) {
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
    if (!commentsOnly || isComment({ text: line })) entries.push(entry);
    else if (holdsCredential(path)) {
      const hidden = HIDDEN_FROM_TREE.exec(entry.value);
      const from = start + head.length + (hidden?.index ?? 0);
      if (hidden) cuts.push(redacting(from, start + line.length, hidden.index > 0 ? '' : REDACTED));
    }
  });

  const namesValue = (entry: Entry | undefined): boolean =>
    NAME_KEYS.includes(entry?.path.at(-1) ?? '') && namesPair(entry?.value.replace(/["',]| #.*/g, '') ?? '', wanted);
  let done = -1;
  entries.forEach((entry, index) => {
    // A `value` that is indented wrongly has no siblings, and still follows its name.
    const near = entry.siblings.length > 1 ? entry.siblings.slice(0, 20) : [entries[index - 1]];
    const isPaired = VALUE_KEY.test(entry.path.at(-1) ?? '') && near.some(namesValue);
    if (entry.at <= done || !(isPaired || isWanted(entry.path, wanted))) return;
    const found = cutEntry(lines, entry, isPaired);
    for (const cut of found.cuts) cuts.push(commentsOnly ? cut : { ...cut, byGuess: true });
    done = found.last;
  });
  return cuts;
}

/** Cuts a value, and the lines on which it goes on. Keys below it are judged on their own, unless `withKeys`. */
function cutEntry(
  lines: ReturnType<typeof linesIn>,
  { at, column, value }: Entry,
  withKeys: boolean,
): { cuts: Cut[]; last: number } {
  const line = lines[at];
  const bare = value
    .replace(/,$| #.*/, '')
    .trimEnd()
    .replace(/^\[$/, '');
  const isOpen =
    IS_JAAS.test(value) ||
    /^\{(?:$|[^{]*:)/.test(bare) ||
    (bare !== '' && isHarmless(bare.replace(/^(["'])(.*)\1$/, '$2')));
  if (!line || isOpen) return { cuts: [], last: at };
  const cuts: Cut[] = [];
  const isBlock = BLOCK_HEADER.test(bare);
  if (bare !== '' && !isBlock) {
    const written = value.replace(/^&\S+ +/, '');
    const end = line.start + line.text.length;
    cuts.push(
      redacting(
        end - written.length,
        end,
        /^["']/.test(written) ? `"${REDACTED}"${written.endsWith(',') ? ',' : ''}` : REDACTED,
      ),
    );
  }
  const content = bare === '' ? /[^\s#-]|$/ : isComment(line) ? /[^\s#]|$/ : /\S/;
  let last = at;
  for (let below = lines[at + 1]; below && isComment(below) === isComment(line); below = lines[++last + 1]) {
    const from = below.text.search(content);
    const key = isBlock ? undefined : ENTRY.exec(below.text)?.[0];
    if (from <= column || from === below.text.length || (key && !(withKeys && bare === ''))) break;
    cuts.push(
      redacting(
        below.start + (key?.length ?? from),
        below.start + below.text.length,
        bare === '' || isBlock ? REDACTED : '',
      ),
    );
  }
  return { cuts, last };
}
