import { join, posix } from 'node:path';
import { type Analysis, createEngine, type Engine, pathsOf, readProject } from '@slipway/core/engine';
import { formatCount, PROJECT_FILE, plural, type Report, type Settings, type Workspace } from '@slipway/core/view';
import { requireEnvironment } from '../environments.ts';
import { Failure } from '../failure.ts';
import { progress } from '../progress.ts';
import { tellOnce } from '../terminal.ts';
import { readNamedFile } from './file.ts';
import type { Input } from './read.ts';
import { kindIn } from './tree.ts';

/** Files that a sidecar config inherits and that are in the tree, though no PATH holds them. */
function unreadParents({ sidecars }: Report, { root, files, tree }: Input): Set<string> {
  const wanted = sidecars.flatMap(({ file, entry, detail: { inherits } }) => {
    // As for the injector, a path may not lead upwards, and means nothing in a ConfigMap.
    if (!inherits || entry !== null || !files.get(file)?.path || inherits.path.split(/[\\/]/).includes('..')) return [];
    return posix.join(posix.dirname(file), inherits.path);
  });
  return new Set(wanted.filter((name) => !files.has(name) && kindIn(tree, join(root, name)) === 'file'));
}

/** Past this, reading the YAML alone takes about a second. */
const LONG_CHARACTERS = 3_000_000;

function analyzeWithProgress(engine: Engine, workspace: Workspace): Analysis {
  const texts = Object.values(workspace.files);
  const characters = texts.reduce((sum, text) => sum + text.length, 0);
  progress.show(`Analysing ${plural(texts.length, 'file')}`, characters > LONG_CHARACTERS);
  const analysis = engine.analyze(workspace, {
    first: null,
    shouldYield: () => false,
    onProgress: (done, total) => progress.show(`Environments analysed: ${formatCount(done)} of ${formatCount(total)}`),
  });
  progress.clear();
  return analysis;
}

/** The environment may be given by its short label. The studio analyses all for a wrong name; here that would hide it. */
function analyzeChosen(engine: Engine, workspace: Required<Workspace>): Analysis {
  const analysis = analyzeWithProgress(engine, workspace);
  const { files, settings } = workspace;
  if (!settings.environment) return analysis;
  const { name } = requireEnvironment(analysis.report.detail.environments, settings.environment);
  return name === settings.environment
    ? analysis
    : engine.analyze({ files, settings: { ...settings, environment: name } });
}

/** Where only a part of a repository is named, its `.slipway.yaml` still gives the settings, and the environments of that part. */
function withProjectAbove({ root, files, tree, projectFile }: Input, settings: Settings): Settings {
  const path = join(root, projectFile);
  const names = [...files.keys()];
  if (names.some((name) => posix.basename(name) === PROJECT_FILE) || kindIn(tree, path) !== 'file') return settings;
  const project = readProject({ files: { [projectFile]: readNamedFile(path, tree).text }, settings });
  const [fault] = project.findings;
  if (fault) throw new Failure(`${projectFile}: ${fault.message}`);
  tellOnce(`Also reading ${projectFile}.`);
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
      tellOnce(`Also reading ${name}, which a config inherits.`);
      input.files.set(name, readNamedFile(join(input.root, name), input.tree));
    }
  }
}
