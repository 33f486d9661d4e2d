import { applyEdits, code, type Environment, type EnvironmentSummary } from '@slipway/core/view';
import { runQuery } from '../../session/analysis/client.ts';
import { showEnvironment } from '../../session/environment.ts';
import { commit } from '../../session/history.ts';
import { useWorkspace } from '../../session/workspace.ts';

/**
 * Puts an environment in the place of `old`, in `.slipway.yaml` or in the workspace's settings, as one undo step. Null
 * removes `old`. It gives the reason if that cannot be done.
 */
export async function saveEnvironment(
  declared: Environment | null,
  old: EnvironmentSummary | undefined,
  inProjectFile: boolean,
): Promise<string | null> {
  const wasInFile = old?.declaredIn === 'project-file';
  const args = { declared: inProjectFile ? declared : null, replaces: wasInFile ? old.name : null };
  const rewrite = inProjectFile || wasInFile ? await runQuery('declareEnvironment', args) : undefined;
  if (rewrite && !rewrite.ok) return rewrite.reason;

  const { files, settings } = useWorkspace.getState();
  const { environments: listed = [], ...rest } = settings;
  const environments = [
    ...listed.filter(({ name }) => name !== old?.name),
    ...(declared && !inProjectFile ? [declared] : []),
  ];
  commit(
    {
      files: rewrite ? applyEdits(files, rewrite.edits) : files,
      settings: environments.length > 0 ? { ...rest, environments } : rest,
    },
    declared
      ? `Saved the environment ${code(declared.name)}.`
      : `Removed what was declared of ${code(old?.name ?? '')}.`,
  );
  if (declared) showEnvironment(declared.name);
  return null;
}
