import { statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { type Analysis, createEngine, type Engine, pathsOf, readProject } from '@slipway/core/engine';
import { PROJECT_FILE, type Report, type Settings, type Workspace } from '@slipway/core/view';
import { requireEnvironment } from '../environments.ts';
import { Failure, orNothing } from '../failure.ts';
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

/** The environment may be given by its short label. The studio analyses all for a wrong name; here that would hide it. */
function analyzeChosen(engine: Engine, workspace: Required<Workspace>): Analysis {
  const analysis = engine.analyze(workspace);
  const { files, settings } = workspace;
  if (!settings.environment) return analysis;
  const { name } = requireEnvironment(analysis.report.detail.environments, settings.environment);
  return name === settings.environment
    ? analysis
    : engine.analyze({ files, settings: { ...settings, environment: name } });
}

/** Where only a part of a repository is named, its `.slipway.yaml` still gives the settings, and the environments of that part. */
function withProjectAbove({ root, files }: Input, settings: Settings): Settings {
  const path = join(root, PROJECT_FILE);
  const names = [...files.keys()];
  if (names.some((name) => posix.basename(name) === PROJECT_FILE) || !isFile(path)) return settings;
  const project = readProject({ files: { [PROJECT_FILE]: readNamedFile(path).text }, settings });
  const [fault] = project.findings;
  if (fault) throw new Failure(`${PROJECT_FILE}: ${fault.message}`);
  tell(`Also reading ${PROJECT_FILE}.`);
  const isRead = (named: string): boolean => names.some((name) => name === named || name.startsWith(`${named}/`));
  const environments = project.declared
    .filter(({ declaredIn, environment }) => declaredIn === 'settings' || pathsOf(environment).every(isRead))
    .map(({ environment }) => environment);
  return { ...project.settings, environments, environment: settings.environment };
}

/** Analyses the input. It adds the ancestors of sidecar configs to it, so that one config can be checked by name. */
export async function analyzeInput(input: Input, given: Settings): Promise<Analysis> {
  const settings = withProjectAbove(input, given);
  const engine = createEngine();
  for (;;) {
    const files = Object.fromEntries([...input.files].map(([name, { text }]) => [name, text]));
    const analysis = analyzeChosen(engine, { files, settings });
    const parents = unreadParents(analysis.report, input);
    if (parents.size === 0) return analysis;
    for (const name of parents) {
      tell(`Also reading ${name}, which a config inherits.`);
      input.files.set(name, readNamedFile(join(input.root, name)));
    }
  }
}
