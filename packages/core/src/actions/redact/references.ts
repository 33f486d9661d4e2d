/** Placeholders and template actions say where a credential comes from. They stay, and only literals in them go. */
import { indexAt } from '../../source/span.ts';
import { type Cut, mergeCuts, REDACTED } from './cuts.ts';
import { namesCredential } from './names.ts';

export interface Reference {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Helm and Jinja actions, `${NAME}` with Kafka's config providers, `$(NAME)`, and a `$NAME` that is a whole value. */
const REFERENCE =
  /\$?\{\{(?:(?!\{\{)[\s\S]){1,2000}?\}\}|\{%[^\n]{1,400}?%\}|\$\{[A-Za-z_][^{}\s]{0,400}\}|\$\([A-Z_]\w{0,200}\)|(?<=[\s="'])\$[A-Z]+_[A-Z_]{1,80}(?![^\s"'])/g;
const LITERAL = /\/\*([\s\S]*?)\*\/|"((?:[^"\\\n]|\\.)*)"|`([^`]*)`|'([^'\n]*)'/dg;
/** Functions whose string arguments are names and messages, without which the template would not render. */
const TAKES_NAMES =
  /(?:\b(?:include|template|define|block|required|fail|Get|Glob|print \S+BasePath) +|\b(?:lookup|index|get|hasKey|dig|eq|ne|kindIs|typeIs) (?:[^|()]|\([^()]*\))*)$/;
const WORD = /(?:[^\s"'\\]|\\[^"\s])+/g;

export const referencesIn = (text: string): Reference[] =>
  [...text.matchAll(REFERENCE)].map(({ 0: found, index }) => ({
    start: index,
    end: index + found.length,
    text: found,
  }));

/** Gives a look-up of the references that overlap a range. */
export function overlapping<Found extends Reference>(
  references: readonly Found[],
): (range: Pick<Cut, 'start' | 'end'>) => Found[] {
  const starts = references.map(({ start }) => start);
  return ({ start, end }) =>
    references.slice(indexAt(starts, start), indexAt(starts, end) + 1).filter((it) => it.start < end && it.end > start);
}

function isName(before: string): boolean {
  if (/\bdefault +$/.test(before)) return false;
  const key = /"(\w+)" +$/.exec(before)?.[1] ?? '';
  return TAKES_NAMES.test(before) || (/\bdict\b/.test(before) && (key === 'secret' || !namesCredential(key)));
}

function cutLiterals({ start, end, text }: Reference, cut: Cut): Cut[] {
  const fallback = /^\$\{(?:[\w.]+(?::-|:?=)|[A-Z\d_]+-)/.exec(text)?.[0];
  if (fallback) return [{ ...cut, start: start + fallback.length, end: end - 1, text: REDACTED }];
  return [...text.matchAll(LITERAL)].flatMap((match) => {
    const [from = 0, to = 0] = match.indices?.slice(1).find((range) => range !== undefined) ?? [];
    const content = text.slice(from, to);
    if (start + to <= cut.start || start + from >= cut.end || isName(text.slice(0, match.index).slice(-200))) return [];
    if (!/[\p{L}\p{N}]/u.test(content.replace(/%[sdvq]|\\[nt]/g, ''))) return [];
    return {
      ...cut,
      start: start + from,
      end: start + to,
      text: REDACTED + (content.match(/%[sdvq]/g)?.join('') ?? ''),
    };
  });
}

/** The words between references. Quotes, keys, block headers and punctuation stay, so the YAML keeps its structure. */
function cutWords(text: string, start: number, end: number, cut: Cut): Cut[] {
  return [...text.slice(start, end).matchAll(WORD)].flatMap(({ 0: word, index }) => {
    const at = start + index;
    const isKey = /^[\w./-]+:$/.test(word) && /(?:\n|\}\} )[ -]*$/.test(text.slice(Math.max(0, at - 80), at));
    const namesNext = /^[\w.-]+=$/.test(word) && /^["']?[{$]/.test(text.slice(at + word.length, at + word.length + 2));
    if (isKey || namesNext || !/[\p{L}\p{N}]/u.test(word) || /^[|>][-+\d]*$/.test(word)) return [];
    return {
      ...cut,
      start: at + Number(word.startsWith('#')),
      end: at + word.replace(/[:,]$/, '').length,
      text: REDACTED,
    };
  });
}

/** The cuts to make: merged, cut around references, and without those that would change nothing. */
export function spareReferences(text: string, cuts: readonly Cut[]): Cut[] {
  const within = overlapping(cuts.length > 0 ? referencesIn(text) : []);
  const spared = mergeCuts(cuts).flatMap((cut) => {
    const references = cut.verbatim ? [] : within(cut);
    if (references.length === 0) return cut;
    let from = cut.start;
    return references
      .flatMap((reference) => {
        const words = cutWords(text, from, Math.max(from, reference.start), cut);
        from = reference.end;
        return words.concat(cutLiterals(reference, cut));
      })
      .concat(cutWords(text, from, Math.max(from, cut.end), cut));
  });
  return mergeCuts(spared).filter((cut) => text.slice(cut.start, cut.end) !== cut.text);
}
