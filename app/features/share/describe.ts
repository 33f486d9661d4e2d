/** What a link holds and lacks, in words. */
import {
  type Blanked,
  byCodeUnit,
  code,
  describeChanged,
  isShown,
  listOf,
  type Omission,
  plural,
  type WorkspaceDocument,
} from '@slipway/core/view';

/** Past this, a link no longer fits in one message of common chat tools. */
export const CHAT_CHARACTERS = 4000;

export function contentsOf({ files, baseline, notes }: WorkspaceDocument): string {
  const shown = notes.filter(isShown).length;
  const parts = [
    `the full text of ${plural(Object.keys(files).length, 'file')}`,
    'the settings',
    ...(baseline ? ['the baseline'] : []),
    ...(shown > 0 ? [plural(shown, 'note')] : []),
    'the open preview',
  ];
  return `It holds ${listOf(parts)}. Nothing is uploaded: whoever has the link has the workspace.`;
}

export function describeUnread(paths: readonly string[], areIncluded: boolean): string {
  const files = `${plural(paths.length, 'file')} that no preview needs`;
  return `${areIncluded ? 'Also in it' : 'Left out'}: ${files}, ${listOf(paths.map(code), 'and', 2)}.`;
}

export const describeAltered = (environments: readonly string[]): string =>
  `A blanked value changes what is rendered for ${listOf(environments.map(code), 'and', 3)}. Open the link to see how.`;

function describeOmission({ file, inBaseline, secrets, values, byGuess }: Omission): string {
  const owner = secrets.length > 0 ? ` of ${listOf(secrets.map(code), 'and', 3)}` : '';
  const where = `${inBaseline ? 'the baseline’s ' : ''}${code(file)}`;
  return `${plural(values, 'value')}${owner} in ${where}${byGuess ? ', found by indentation since the text does not read cleanly' : ''}`;
}

export const MAX_LISTED = 5;

export function secretsOf({ leftOut, variables }: Blanked): string[] {
  return [
    ...leftOut.toSorted((a, b) => byCodeUnit(a.file, b.file)).map(describeOmission),
    ...(variables.length > 0 ? [`The settings’ values of ${listOf(variables.map(code))}`] : []),
  ];
}

/** For the reader of a link. */
export function describeBlanked({ leftOut, variables, changed }: Blanked): string[] {
  const values = leftOut.reduce((sum, omission) => sum + omission.values, variables.length);
  const places = [
    ...new Set(leftOut.map(({ file }) => code(file))),
    ...variables.map((name) => `the setting ${code(name)}`),
  ];
  return [
    `Its sender blanked ${plural(values, 'secret value')}, in ${listOf(places, 'and', MAX_LISTED)}.`,
    ...describeChanged(changed),
  ];
}
