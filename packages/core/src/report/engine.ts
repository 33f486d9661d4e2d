import { Memo } from '../base/memo.ts';
import type { Lowered, Reach } from '../model/output.ts';
import type { Workspace } from '../model/workspace.ts';
import type { Files } from '../render/environments/types.ts';
import { RENDERERS } from '../render/renderers.ts';
import type { Renderers } from '../render/types.ts';
import { applyEdits } from '../source/apply.ts';
import { toTextEdits } from '../source/compile/index.ts';
import { readDocuments } from '../source/file.ts';
import type { TextEdit } from '../source/span.ts';
import { WorkspaceIndex } from '../workspace/index.ts';
import { buildReport } from './all-stages.ts';
import type { Analysis } from './analysis.ts';
import { ownFiles } from './environment-run.ts';
import { mergeReports, type Pace } from './merge.ts';
import { faultIn } from './pipeline.ts';
import type { Report } from './types.ts';
import { WorkspaceRun } from './workspace-run.ts';

type Changes = Parameters<Analysis['withChanges']>[0];

const changed = ({ files, settings }: Workspace, changes: Changes): Workspace => ({
  files: applyEdits(files, changes.edits ?? []),
  settings: { ...settings, ...changes.settings },
});

const asGiven = (edits: readonly TextEdit[]): Lowered => ({ ok: true, edits: [...edits], notes: [] });

/** An analysis whose documents are the user's own, so that spans and edits need no mapping. */
function direct(
  base: Pick<Analysis, 'workspace' | 'memo' | 'environment' | 'other'>,
  index: () => WorkspaceIndex,
  report: () => Report,
): Analysis {
  const analysis: Analysis = {
    ...base,
    get index() {
      return index();
    },
    get report() {
      return report();
    },
    get deployed() {
      return [...index().files.values()];
    },
    get asDeployed() {
      return analysis;
    },
    toSource: (result) => result,
    lower: (operations) => asGiven(toTextEdits(operations, index().layout)),
    admit: asGiven,
    withChanges: (changes) => base.other(changed(base.workspace, changes)),
  };
  return analysis;
}

function lazy<Value>(memo: Memo, make: () => Value): () => Value {
  let made: Value | undefined;
  return () => {
    made ??= memo.run(make);
    return made;
  };
}

/** Rendered output, cut loose from its sources. */
function detached(index: WorkspaceIndex, memo: Memo): Analysis {
  const { settings } = index;
  const reread = ({ files }: Workspace): Files =>
    new Map(
      Object.entries(files).map(([path, text]) => {
        const old = index.files.get(path);
        return [path, old?.text === text ? old : readDocuments(path, text, settings.variables, old?.docs ?? [])];
      }),
    );
  const workspace = { files: Object.fromEntries([...index.files].map(([path, { text }]) => [path, text])) };
  const other = (next: Workspace): Analysis =>
    detached(
      memo.run(() => new WorkspaceIndex({ settings, files: reread(next) })),
      memo,
    );
  const analysis: Analysis = direct(
    { workspace, memo, other, environment: () => analysis },
    () => index,
    lazy(memo, () => buildReport(index)),
  );
  return analysis;
}

function inEnvironment(run: WorkspaceRun, name: string | null, reach: Reach = 'environment'): Analysis {
  const { workspace } = run;
  const environment: Analysis['environment'] = (other, own) => inEnvironment(run, other, own);
  const other = (next: Workspace): Analysis => inEnvironment(run.trial(next), name, reach);
  const plan = name === null ? undefined : run.plans.get(name);
  if (!plan)
    return direct(
      { workspace, memo: run.options.memo, environment, other },
      () => run.index,
      () => run.report,
    );
  const { index, report, output, mapper, rendering } = run.run(plan);
  const { memo } = run.state(plan);
  return {
    workspace,
    index,
    report,
    memo,
    output,
    get deployed() {
      return ownFiles(rendering, output, run.sources.files);
    },
    get asDeployed() {
      return detached(index, memo.trial());
    },
    environment,
    other,
    toSource: (result) => mapper.map(result),
    lower: (operations) => run.lowering(plan).lower(operations, reach),
    admit: (edits) => run.lowering(plan).admit(edits, reach),
    withChanges: (changes) => {
      const isForced = run.options.isReleaseForced || changes.settings?.strimzi !== undefined;
      return inEnvironment(run.trial(changed(workspace, changes), isForced), name, reach);
    },
  };
}

/** Its report covers all environments, and its index holds every file as it is written. */
function whole(run: WorkspaceRun, report?: Report): Analysis {
  const { workspace, settings, sources } = run;
  const { memo } = run.options;
  return direct(
    {
      workspace,
      memo,
      environment: (name, reach) => inEnvironment(run, name, reach),
      other: (next) => whole(run.trial(next)),
    },
    lazy(memo, () => (run.takers.size === 0 ? run.index : new WorkspaceIndex({ settings, files: sources.files }))),
    lazy(memo, () => report ?? mergeReports(run)),
  );
}

export interface Engine {
  /** With a `pace`, some environments may be left for later. To go on with them, give the same workspace again. */
  analyze(workspace: Workspace, pace?: Pace): Analysis;
}

/** Each analysis reuses the work of the one before. Renderers may be added to `renderers` between two. */
export function createEngineWith(renderers: Renderers): Engine {
  const memo = new Memo();
  let previous: WorkspaceRun | undefined;
  let isPaced = false;
  return {
    analyze: (workspace, pace) =>
      memo.run(() => {
        try {
          const isResumed = isPaced && previous?.workspace === workspace;
          const run = previous && isResumed ? previous : new WorkspaceRun(workspace, { renderers, memo }, previous);
          const analysis = whole(run, mergeReports(run, pace));
          isPaced = pace !== undefined;
          previous = run;
          return analysis;
        } catch (error) {
          const faults = [faultIn('the files', error)];
          return { ...whole(new WorkspaceRun({ files: {} }, { renderers, memo, faults })), workspace };
        }
      }),
  };
}

/** With every renderer. The studio's worker brings its own, as the files come to need them. */
export const createEngine = (): Engine => createEngineWith(RENDERERS);
