import ignore from 'ignore';

/** The text of a `.gitignore`, and the folder that holds it. */
export interface IgnoreFile {
  readonly folder: string;
  readonly text: string;
}

/** A nested file's pattern, as it would be written in the top folder. */
function fromTop(folder: string, line: string): string[] {
  if (line.trim() === '' || line.startsWith('#')) return [];
  if (folder === '') return [line];
  const negation = line.startsWith('!') ? '!' : '';
  const pattern = line.slice(negation.length);
  const anchored = pattern.trimEnd().slice(0, -1).includes('/');
  const prefix = folder.replace(/[\\*?[\]]/g, '\\$&');
  return [`${negation}/${prefix}/${anchored ? pattern.replace(/^\//, '') : `**/${pattern}`}`];
}

/** Tells whether git would ignore a path. Deeper files win. A folder's path ends in `/`. */
export function ignoreMatcher(files: readonly IgnoreFile[]): (path: string) => boolean {
  const patterns = files
    .toSorted((a, b) => a.folder.length - b.folder.length)
    .flatMap(({ folder, text }) =>
      text
        .replace(/^\uFEFF/, '')
        .split(/\r?\n/)
        .flatMap((line) => fromTop(folder, line)),
    );
  const rules = ignore({ ignorecase: false, allowRelativePaths: true });
  for (const pattern of patterns) {
    try {
      ignore().add(pattern).ignores('a');
      rules.add(pattern);
    } catch {
      // To git, a malformed pattern matches nothing.
    }
  }
  return (path) => path !== '' && rules.ignores(path);
}
