import { statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { type Analysis, createEngine } from '@slipway/core/engine';
import type { Report, Settings } from '@slipway/core/view';
import { orNothing } from '../failure.ts';
import { tell } from '../terminal.ts';
import { readNamedFile } from './file.ts';
import type { Input } from './read.ts';

const isFile = (path: string): boolean => orNothing(() => statSync(path).isFile()) ?? false;

/** Files that a sidecar config inherits and that are on disk, though no PATH holds them. */
function unreadParents({ sidecars }: Report, { root, files }: Input): Set<string> {
  const wanted = sidecars.flatMap(({ file, entry, detail: { inherits } }) => {
    // As for the injector, a path may not lead upwards, and means nothing in a ConfigMap.
    if (!inherits || entry !== null || !files.get(file)?.path || inherits.path.split(/[\\/]/).includes('..')) return [];
    return posix.join(posix.dirname(file), inherits.path);
  });
  return new Set(wanted.filter((name) => !files.has(name) && isFile(join(root, name))));
}

/** Analyses the input. It adds the ancestors of sidecar configs to it, so that one config can be checked by name. */
export async function analyzeInput(input: Input, settings: Settings): Promise<Analysis> {
  const engine = createEngine();
  for (;;) {
    const files = Object.fromEntries([...input.files].map(([name, { text }]) => [name, text]));
    const analysis = engine.analyze({ files, settings });
    const parents = unreadParents(analysis.report, input);
    if (parents.size === 0) return analysis;
    for (const name of parents) {
      tell(`Also reading ${name}, which a config inherits.`);
      input.files.set(name, readNamedFile(join(input.root, name)));
    }
  }
}
