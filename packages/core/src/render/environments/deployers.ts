/** What the readers of Argo CD's and Flux's resources share. */
import { folderOf, joinPath } from '../../base/paths.ts';
import { code } from '../../base/words.ts';
import type { Environment } from '../../model/environment.ts';
import type { Finding } from '../../model/problem.ts';
import type { Field } from '../../source/field.ts';
import { FileTree } from '../file-tree.ts';
import { renderDeclined } from '../rules.ts';
import { chartsIn } from './charts.ts';
import { kustomizationsIn } from './kustomizations.ts';
import type { Overlaid } from './overlaid.ts';
import type { Candidate, Files } from './types.ts';

export interface Target {
  /** The repository's top folder, which may lie inside the workspace. */
  readonly top: string;
  readonly folder: string;
}

/** Paths count from the top of the repository, which is one of the folders above the manifest. */
export function locate(files: Files, { root }: Overlaid, path: string | undefined): Target | undefined {
  if (path === undefined) return undefined;
  const tops = [folderOf(root.doc.file)];
  for (let [top = ''] = tops; top !== ''; tops.unshift(top)) top = folderOf(top);
  const tree = new FileTree(files);
  const targets = tops.map((top) => ({ top, folder: joinPath(top, path) }));
  const isBuilt = ({ folder }: Target): boolean => chartsIn(files).has(folder) || kustomizationsIn(files).has(folder);
  // Any repository has a top folder, so that path alone does not show that this one is meant.
  const holdsFiles = ({ folder, top }: Target): boolean => folder !== top && tree.pathsUnder(folder).length > 0;
  return targets.find(isBuilt) ?? targets.find(holdsFiles);
}

export const defined = <Value extends object>(value: Value): Value =>
  Object.fromEntries(Object.entries(value).filter(([, one]) => one !== undefined)) as Value;

export const written = (owner: Field, keys: readonly string[]): Record<string, Field> =>
  Object.fromEntries(keys.flatMap((key) => (owner.get(key).exists ? [[key, owner.get(key)]] : [])));

export const texts = (list: Field): string[] => list.items.flatMap((item) => item.text ?? []);

export function declined(fields: Record<string, Field>): Finding[] {
  return Object.entries(fields).map(([key, field]) =>
    renderDeclined.at(
      field.keySpan,
      `Slipway does not apply ${code(key)}, so this environment is shown without it. Declare the environment in \`.slipway.yaml\` with what it brings.`,
      { about: field.identity },
    ),
  );
}

export function candidate(
  { kind, root, unapplied }: Overlaid,
  environment: Environment,
  rest: Pick<Candidate, 'inline' | 'findings'>,
): Candidate {
  const tool = kind === 'Application' ? 'An Argo CD' : 'A Flux';
  const patched = unapplied.map(({ span }) =>
    renderDeclined.at(
      span,
      `Slipway applies only merge patches that name the ${kind}, so ${code(environment.name)} is shown without this one. Write it as such a patch, or declare the environment in \`.slipway.yaml\`.`,
      { about: `patch of ${environment.name}` },
    ),
  );
  const findings = [...(rest.findings ?? []), ...patched];
  const why = { reason: `${tool} ${kind} deploys it.`, span: root.get('metadata', 'name').span };
  return { environment: defined(environment), declaredIn: 'files', why, ...rest, findings };
}
