import type { Note } from '../../model/notes.ts';
import type { Baseline, Workspace } from '../../model/workspace.ts';

/** What was left out of one file. */
export interface Omission {
  file: string;
  inBaseline: boolean;
  /** The Secrets' names, as far as they could be read. */
  secrets: string[];
  /** How many values and comments were blanked. */
  values: number;
  /** Some of the text does not parse, so more than the Secret's values may have gone. */
  byGuess: boolean;
}

export interface RedactOptions {
  /** The default is the analysed workspace. */
  workspace?: Workspace;
  baseline?: Baseline | null;
  notes?: readonly Note[];
}

/** Every line keeps its number, so problems and notes point where they did. */
export interface Redacted {
  workspace: Workspace;
  baseline: Baseline | null;
  /** With no Secret's value in the lines that they quote. */
  notes: readonly Note[];
  leftOut: Omission[];
  /** Placeholders whose values were left out of the settings, because they fill a Secret. */
  variables: string[];
}
