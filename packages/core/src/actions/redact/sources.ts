/** Following a credential back to where it is written: a placeholder's value, a Helm value, a variable or a helper. */
import { addTo } from '../../base/collections.ts';
import { placeholderNames } from '../../source/placeholders.ts';
import { type Cut, mergeCuts, redacting } from './cuts.ts';
import { namesCredential } from './names.ts';
import { overlapping, type Reference, referencesIn } from './references.ts';

export interface Sources {
  readonly variables: ReadonlySet<string>;
  /** Takes a path from the top of a values file. */
  readonly isValue: (path: readonly string[]) => boolean;
  /** Paths that a chart reads with `.Files`. */
  readonly chartFiles: readonly string[];
  /** The assignments and helpers to cut, by file. */
  readonly cuts: ReadonlyMap<string, readonly Cut[]>;
}

interface Use extends Reference {
  readonly file: string;
}

const CONDITION = /^\{\{-?\s*(?:else\s+)?if\b/;
const PRINTS_NOTHING = /^\{\{-?\s*(?:else|if|with|range|define|\/\*|\$\w+\s*:?=)/;
const ASSIGNED = /(\$\w+)\s*:?=(?!=)/;
const DEFINED = /^\{\{-?\s*define\s+"([^"]+)"/;
/** Assignments and helpers are followed through this many steps. */
const MAX_STEPS = 6;

/** What an action reads: `FILE$variable`, `"helper`, `.Values.a.b`, `.b` below `with` or `range`, or a placeholder. */
function symbolsOf({ file, text }: Use): string[] {
  if (!text.startsWith('{{')) return placeholderNames(text).concat(/^\$\(?(\w+)/.exec(text)?.[1] ?? []);
  const code = text.replace(
    /\bindex ([$.\w]+)((?: "[\w-]+")+)/g,
    (_, base, keys) => base + keys.replace(/ "([^"]+)"/g, '.$1'),
  );
  const all = (pattern: RegExp): string[] => [...code.matchAll(pattern)].map((match) => match[1] ?? '');
  return [
    ...all(/(\$\w+)(?![\w.]|\s*:?=)/g).map((name) => file + name),
    ...all(/\b(?:include|template)\s+("[^"]+)/g),
    ...all(/(?:[\s({$]|\$\w+)((?:\.[\w-]*\w)+)/g).filter(
      (path) => !/^\.(?:Release|Chart|Files|Template|Capabilities)\b|^\.Values$/.test(path),
    ),
    ...placeholderNames(text),
    ...all(/^\{\{-?\s*(\w+)\s*\|/g),
  ];
}

/** Whether a template's path reads the value at `path`. A subchart's values stand below its name. */
function reads(symbols: ReadonlySet<string>, path: readonly string[]): boolean {
  for (let from = 0; from < path.length; from++) {
    if (symbols.has(`.${path.slice(from).join('.')}`)) return true;
    for (let to = from + 1; from < 3 && to <= path.length; to++) {
      if (symbols.has(`.Values.${path.slice(from, to).join('.')}`)) return true;
    }
  }
  return false;
}

/** A source that the files also print in the open, such as a cluster's name in a URL, is no secret and stays. */
export function findSources(files: ReadonlyMap<string, string>, found: ReadonlyMap<string, readonly Cut[]>): Sources {
  const hidden = new Set<Use>();
  const wholeValues = new Set<string>();
  const definitions = new Map<string, { file: string; cut: Cut; uses: Use[] }[]>();
  const all: Use[] = [];
  for (const [file, text] of files) {
    const uses = referencesIn(text).map((reference) => ({ ...reference, file }));
    const within = overlapping(uses);
    for (const cut of mergeCuts(found.get(file) ?? [])) {
      for (const use of within(cut)) {
        hidden.add(use);
        if (cut.end - cut.start <= use.text.length + 2)
          for (const name of placeholderNames(use.text)) wholeValues.add(name);
      }
    }
    const defines = uses.filter((use) => DEFINED.test(use.text));
    defines.forEach((use, at) => {
      const rest = within({ start: use.end, end: defines[at + 1]?.start ?? text.length });
      const end = rest.findLast((it) => /^\{\{-?\s*end\b/.test(it.text))?.start ?? text.length;
      const body = text.slice(use.end, end);
      const cut = redacting(end - body.trimStart().length, use.end + body.trimEnd().length);
      addTo(definitions, `"${DEFINED.exec(use.text)?.[1]}`, { file, cut, uses: within(cut) });
    });
    for (const use of uses) {
      all.push(use);
      const name = ASSIGNED.exec(use.text)?.[1];
      if (name) addTo(definitions, file + name, { file, cut: redacting(use.start, use.end), uses: [use] });
    }
  }

  const symbolsIn = (uses: Iterable<Use>): Set<string> => new Set([...uses].flatMap(symbolsOf));
  const cuts = new Map<string, Cut[]>();
  let [secret, open] = [new Set<string>(), new Set<string>()];
  for (let step = 0, before = -1; step < MAX_STEPS && before < hidden.size; step++) {
    before = hidden.size;
    secret = symbolsIn([...hidden].filter(({ text }) => !CONDITION.test(text)));
    open = symbolsIn(all.filter((use) => !hidden.has(use) && !PRINTS_NOTHING.test(use.text)));
    for (const [symbol, places] of definitions) {
      const variable = /\$\w+$/.exec(symbol)?.[0] ?? '';
      const isNamed = namesCredential(variable) && !/secrets?$/i.test(variable);
      if (!isNamed && (!secret.has(symbol) || open.has(symbol))) continue;
      definitions.delete(symbol);
      for (const { file, cut, uses } of places) {
        addTo(cuts, file, cut);
        for (const use of uses) hidden.add(use);
      }
    }
  }
  return {
    variables: new Set([...secret].filter((name) => wholeValues.has(name) || !open.has(name))),
    isValue: (path) => secret.size > 0 && reads(secret, path) && !reads(open, path),
    chartFiles: [...hidden].flatMap(({ text }) => /\.Files\.(?:Get|Glob|Lines) +"([^"]+)"/.exec(text)?.[1] ?? []),
    cuts,
  };
}
