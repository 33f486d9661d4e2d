/** The archives that `helm dependency build` has put in the working tree. Git ignores them, so no revision has them. */
import { join } from 'node:path';
import { baseName, folderOf, joinPath } from '@slipway/core/view';
import { DISK } from '../input/tree.ts';
import { Blobs } from './blobs.ts';
import type { Entries, Entry } from './entries.ts';
import type { Repository } from './range.ts';
import { git, recordsOf } from './run.ts';

/** Whether a `Chart.yaml` or `Chart.lock` has an item with this name and exactly this version. */
const asksFor = (text: string, archive: string): boolean =>
  text.split(/^\s*- (?=\w+:)/m).some((item) => {
    const [name, version] = ['name', 'version'].map(
      (key) => new RegExp(`^\\s*${key}: *["']?([^\\s"']+)`, 'm').exec(item)?.[1],
    );
    return archive === `${name}-${version}.tgz`;
  });

/** Lends a side each archive of a version that its chart asks for. */
export function fetchedCharts({ top, hasWorkingTree }: Repository): (entries: Entries) => Entries {
  const list = ['ls-files', '-z', '--others', '--', ':(glob)**/charts/*.tgz'];
  const archives = hasWorkingTree ? recordsOf(git(list, { cwd: top })) : [];
  return (entries) => {
    const textOf = (name: string): string => {
      const entry = entries.get(name);
      if (entry?.kind !== 'file') return '';
      return String(entry.id ? new Blobs().bytesOf(entry.id) : DISK.bytesOf(join(top, name)));
    };
    const wanted = archives.filter((path) =>
      ['Chart.yaml', 'Chart.lock'].some((name) =>
        asksFor(textOf(joinPath(folderOf(folderOf(path)), name)), baseName(path)),
      ),
    );
    return new Map(wanted.map((path): [string, Entry] => [path, { kind: 'file', id: null }]));
  };
}
