import { code, listOf, plural } from '../base/words.ts';

/** What was blanked before a workspace left the browser. It is part of the stored formats, and holds no value or hash. */
export interface Blanked {
  leftOut: Omission[];
  /** The placeholders and `set` keys whose values went. Those of an environment read `ENVIRONMENT: NAME`. */
  variables: string[];
  /** The blanked values that differ from the baseline's: a line of a file, or with no line one of `variables`. */
  changed: { name: string; line?: number }[];
}

/** What was left out of one file. */
export interface Omission {
  file: string;
  inBaseline: boolean;
  /** The Secrets' names, as far as they could be read. */
  secrets: string[];
  /** How many values were blanked. Comments count as one if nothing else went. */
  values: number;
  /** Some of the text does not parse, so more than credentials may have gone. */
  byGuess: boolean;
}

/** One sentence, or none. Two blanks look alike, so no comparison of the blanked files can show this. */
export function describeChanged(changed: Blanked['changed']): string[] {
  if (changed.length === 0) return [];
  const places = listOf(changed.map(({ name, line }) => code(line === undefined ? name : `${name}:${line}`)));
  return [`${plural(changed.length, 'blanked value')} changed since the baseline: ${places}.`];
}

/** This sender's list, and an earlier sender's for the other files. Undefined if neither blanked anything. */
export function joinBlanked(own: Blanked | undefined, earlier: Blanked | undefined): Blanked | undefined {
  const byFile = [earlier, own]
    .flatMap((it) => it?.leftOut ?? [])
    .map((it) => [`${it.inBaseline} ${it.file}`, it] as const);
  const leftOut = [...new Map(byFile).values()];
  const variables = [...new Set([earlier, own].flatMap((it) => it?.variables ?? []))];
  const changed = [earlier, own].flatMap((it) => it?.changed ?? []);
  return leftOut.length + variables.length > 0 ? { leftOut, variables, changed } : undefined;
}
