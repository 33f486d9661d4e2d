import { joinPath } from '../base/paths.ts';
import { code } from '../base/words.ts';
import { internalFault } from '../model/limit-rules.ts';
import type { Finding } from '../model/problem.ts';
import type { Candidate, Files } from './environments/types.ts';
import { FileTree } from './file-tree.ts';
import { renderFailed } from './rules.ts';
import type { Rendered, Renderers } from './types.ts';

export interface Rendering extends Rendered {
  /** What it read. */
  readonly tree: FileTree;
  /** Files of the workspace that are deployed as they are. */
  readonly plain: readonly string[];
}

const nothing = (finding: Finding): Rendered => ({ files: [], findings: [finding] });

function build(
  tree: FileTree,
  { environment, inline, why }: Candidate,
  { helm, kustomize }: Renderers,
): Omit<Rendering, 'tree'> {
  if ('paths' in environment) {
    const taken = environment.paths.map((given) => {
      const path = joinPath('', given);
      return { given, paths: tree.file(path) ? [path] : tree.pathsUnder(path).filter((one) => tree.file(one)) };
    });
    const missing = ({ given }: { given: string }): Finding =>
      renderFailed.at(
        why.span,
        `The environment ${code(environment.name)} takes ${code(given)}, which is not in the workspace. Correct the path, or open it.`,
        { about: given },
      );
    return {
      files: [],
      plain: taken.flatMap(({ paths }) => paths),
      findings: taken.filter(({ paths }) => paths.length === 0).map(missing),
    };
  }
  const rendered =
    'chart' in environment
      ? helm?.(tree, { ...environment, ...inline })
      : kustomize?.(tree, { ...environment, ...inline }, helm);
  const absent = `The renderer for ${code(environment.name)} was not loaded, so it is not read.`;
  return { plain: [], ...(rendered ?? nothing(internalFault.at(why.span, absent))) };
}

/** What an environment deploys. A fault in a renderer costs only that environment. */
export function renderEnvironment(files: Files, candidate: Candidate, renderers: Renderers): Rendering {
  const tree = new FileTree(files);
  try {
    const built = build(tree, candidate, renderers);
    // Values and patches that stand in an Application are read too.
    const { inlineValues = [], overlay = {} } = candidate.inline ?? {};
    for (const { doc } of [...inlineValues, ...Object.values(overlay)]) tree.file(doc.file);
    return { ...built, tree, findings: [...(candidate.findings ?? []), ...built.findings] };
  } catch (error) {
    const message = `Slipway failed while rendering ${code(candidate.environment.name)}, so it is not read: ${code(String(error))}. Your files are untouched.`;
    return { ...nothing(internalFault.at(candidate.why.span, message)), plain: [], tree };
  }
}
