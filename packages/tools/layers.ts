/** Finds the imports that break the layers: those that run upward, and circles between siblings. */
import { posix } from 'node:path';

export interface Import {
  readonly from: string;
  readonly to: string;
}

const RELATIVE_IMPORT = /(?:\bfrom\s+|\bimport\s*\(?\s*|\bnew URL\(\s*)['"](\.\.?\/[^'"?]+)/g;

/** Every relative import of some files, by path. Type-only imports, lazy ones and workers count. */
export function importsOf(files: Readonly<Record<string, string>>): Import[] {
  return Object.entries(files).flatMap(([from, text]) =>
    [...text.matchAll(RELATIVE_IMPORT)].map(([, path = '']) => ({ from, to: posix.join(posix.dirname(from), path) })),
  );
}

const describe = ({ from, to }: Import): string => `${from} imports ${to}`;

/** `layers` names the top folders, the lowest first. Files beside them are entry points, and lie above all. */
export function upwardImports(imports: readonly Import[], layers: readonly string[]): string[] {
  const height = (path: string): number => {
    if (!path.includes('/')) return layers.length;
    const layer = layers.indexOf(path.slice(0, path.indexOf('/')));
    if (layer < 0) throw new Error(`${path} is in no layer`);
    return layer;
  };
  return imports.filter(({ from, to }) => height(to) > height(from)).map(describe);
}

/** The two files or folders, with one parent, that an import runs between. */
function siblingsOf({ from, to }: Import): [string, string] {
  const [a, b] = [from.split('/'), to.split('/')];
  const depth = a.findIndex((step, at) => step !== b[at]) + 1;
  return [a.slice(0, depth).join('/'), b.slice(0, depth).join('/')];
}

/** The imports that are part of a circle between siblings, at any depth, where one of the two is a folder. */
export function circularImports(imports: readonly Import[]): string[] {
  const next = new Map<string, Set<string>>();
  for (const [from, to] of imports.map(siblingsOf)) next.set(from, (next.get(from) ?? new Set()).add(to));
  function reaches(start: string, goal: string): boolean {
    const seen = new Set([start]);
    for (const one of seen) for (const other of next.get(one) ?? []) seen.add(other);
    return seen.has(goal);
  }
  return imports
    .filter((one) => {
      const [from, to] = siblingsOf(one);
      return (from !== one.from || to !== one.to) && reaches(to, from);
    })
    .map(describe);
}
