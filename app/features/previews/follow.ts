import { type Report, SECTIONS } from '@slipway/core/view';
import { currentReport, runQuery } from '../../session/analysis/client.ts';
import { openOwnFile, useShown } from '../../session/environment.ts';
import { currentSession } from '../../session/session.ts';
import { useView } from '../../session/view.ts';
import { useWorkspace } from '../../session/workspace.ts';
import { PREVIEWS } from './index.ts';

function partFrom(report: Report, paths: ReadonlySet<string>): Report {
  const isFed = ({ detail }: { detail: { inputs: readonly { file: string }[] } }): boolean =>
    detail.inputs.some(({ file }) => paths.has(file));
  return { ...report, ...Object.fromEntries(SECTIONS.map((section) => [section, report[section].filter(isFed)])) };
}

/** An exclusion pattern with no user and no listener counts on no tab, but it is there for the Secret labels. */
async function isBarePattern({ clusters, secrets }: Report, paths: readonly string[]): Promise<boolean> {
  if (secrets.length > 0 || clusters.some(({ listeners }) => listeners.length > 0)) return false;
  const span = (await runQuery('secretContext', { item: null }))?.patternWhy.span;
  return span ? paths.includes(span.file) : false;
}

/** Opens a preview that shows something of these new files, unless the open one does, or the user has chosen since. */
export async function followPreview(paths: readonly string[]): Promise<void> {
  const session = currentSession();
  const { preview: open, activeFile } = useView.getState();
  const isNewRepository = paths.length > 1 && paths.length === Object.keys(useWorkspace.getState().files).length;
  const report = (await currentReport()) && useShown.getState().report;
  if (!report || !session.isOpen) return;
  // A folder's first file may be of no interest. The user may have chosen another since.
  const { activeFile: now, cursor } = useView.getState();
  if (isNewRepository && now === activeFile && cursor === null) openOwnFile();
  // An environment's items come from all its files.
  const part = useShown.getState().name === null ? partFrom(report, new Set(paths)) : report;
  const showing = (await isBarePattern(part, paths).catch(() => false))
    ? ['labels']
    : PREVIEWS.filter(({ count }) => count(part) > 0).map(({ id }) => id);
  const view = useView.of(session);
  if (showing[0] && !showing.includes(open) && view.getState().preview === open) view.setState({ preview: showing[0] });
}
