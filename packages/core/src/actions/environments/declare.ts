/** Writing an environment into `.slipway.yaml`. */
import { folderOf, relativePath } from '../../base/paths.ts';
import { code } from '../../base/words.ts';
import { type Environment, mapPaths, PROJECT_FILE } from '../../model/environment.ts';
import { type Refusal, type Rewrite, refuse } from '../../model/output.ts';
import { rootOf } from '../../render/environments/manifests.ts';
import type { Analysis } from '../../report/analysis.ts';
import { toTextEdits } from '../../source/compile/index.ts';
import { appendItems, remove, setValue } from '../../source/edit.ts';
import { renderYaml } from '../../source/render.ts';
import type { Json } from '../../source/tree.ts';
import { asEnvironment, environmentFault } from '../../workspace/declared-environments.ts';
import { readProject } from '../../workspace/project.ts';

export interface DeclareArgs {
  /** Null removes the one that is replaced. */
  readonly declared: Environment | null;
  /** The name that it has now. */
  readonly replaces: string | null;
}

export function declareEnvironment({ workspace }: Analysis, { declared, replaces }: DeclareArgs): Rewrite | Refusal {
  const fault = declared && environmentFault(declared);
  if (fault) return refuse(fault.message.replace(', so it is left out', ''));
  const { file } = readProject(workspace);
  const path = file?.path ?? PROJECT_FILE;
  const entry =
    declared &&
    (mapPaths(asEnvironment(declared), (one) => relativePath(folderOf(path), one) || '.') as unknown as Json);
  const title = `${declared ? 'Save' : 'Remove'} the environment ${code(declared?.name ?? replaces ?? '')}`;
  const root = rootOf(file);
  if (!file || (!root && !file.docs.some(({ fatal }) => fatal))) {
    const { length } = file?.text ?? '';
    const lead = length > 0 && !file?.text.endsWith('\n') ? '\n' : '';
    const text = entry ? lead + renderYaml({ environments: [entry] }).replace(/\n*$/, '\n') : '';
    return { ok: true, title, edits: text ? [{ file: path, start: length, end: length, text }] : [], notes: [] };
  }
  const list = root?.get('environments');
  const old = list?.items.find((item) => item.get('name').text === replaces);
  const operations = old
    ? entry
      ? setValue(old, entry)
      : remove(old)
    : entry
      ? list && appendItems(list, [entry])
      : [];
  if (!operations) return refuse(`${code(path)} cannot be edited as it stands. Mend it first, or edit it by hand.`);
  return { ok: true, title, edits: toTextEdits(operations, { [path]: file.layout }), notes: [] };
}
