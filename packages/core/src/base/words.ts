/** Helpers for messages. */

import { formatCount } from './limits.ts';

export const plural = (count: number, noun: string, nouns = `${noun}s`): string =>
  `${formatCount(count)} ${count === 1 ? noun : nouns}`;

/** The form of a word that agrees with a count, or with the number of some items. */
export const agree = (count: number | readonly unknown[], one: string, many: string): string =>
  (typeof count === 'number' ? count : count.length) === 1 ? one : many;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A user's value in backticks, on one line and cut to a readable length. */
export function code(value: string | number): string {
  const text = String(value);
  const short = text.length > 120 ? `${text.slice(0, 117)}…` : text;
  return short === '' ? '`""`' : `\`${short.replace(/[\p{Cc}\u2028\u2029]/gu, ' ').replaceAll('`', "'")}\``;
}

/** "from `a` to `b`". Two long values that start alike are cut to where they differ. */
export function codeApart(before: string, after: string): string {
  let same = 0;
  while (same < before.length && before[same] === after[same]) same++;
  const cut = (text: string): string => code(same > 90 ? `…${text.slice(same - 30)}` : text);
  return `from ${cut(before)} to ${cut(after)}`;
}

/** `a, b and c`, or `a, b, c and 4 more` past `most` items. */
export function listOf(items: readonly (string | number)[], joiner = 'and', most = 6): string {
  const shown = items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${joiner} ${shown.at(-1)}`;
}

/** Numbers in ascending order, with runs of three or more folded: `0–2, 7 and 8`. */
export function rangesOf(numbers: Iterable<number>): string {
  const runs: number[][] = [];
  for (const number of [...new Set(numbers)].sort((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run?.at(-1) === number - 1) run.push(number);
    else runs.push([number]);
  }
  return listOf(runs.flatMap((run) => (run.length > 2 ? `${run[0]}–${run.at(-1)}` : run.map(String))));
}

/** `broker 3`, or `brokers 3–5`. */
export const brokersNamed = (ids: readonly number[]): string => `${agree(ids, 'broker', 'brokers')} ${rangesOf(ids)}`;
