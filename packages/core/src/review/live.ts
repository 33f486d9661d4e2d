/** The review as the studio's worker keeps it, so that neither the baseline nor the resources cross to the page. */
import { memoize } from '../base/memo.ts';
import type { Workspace } from '../model/workspace.ts';
import type { Analysis } from '../report/analysis.ts';
import { renderYaml } from '../source/render.ts';
import { comparerFor } from './compare/index.ts';
import type { Change, ResourceRef, ResourceSides } from './types.ts';
import { caveatsOf, type Verdict, verdictOf } from './verdict.ts';

export interface Comparison {
  changes: Change[];
  verdict: Verdict;
  caveats: string[];
}

interface Held {
  readonly id: number;
  readonly analysis: Analysis;
  readonly comparer: ReturnType<typeof comparerFor>;
}

const slotOf = memoize((_: object): { held?: Held } => ({}));

/** The page names its baseline by a number, and sends the files only when the answer is null for want of them. */
export function compareWithBaseline(
  analysis: Analysis,
  { id, baseline }: { id: number; baseline?: Workspace },
): Comparison | null {
  const slot = slotOf(analysis.memo.owner);
  if (baseline) {
    const other = analysis.other(baseline);
    slot.held = { id, analysis: other, comparer: comparerFor(other.report) };
  }
  if (slot.held?.id !== id) return null;
  const [before, after] = [slot.held.analysis.report, analysis.report];
  const changes = slot.held.comparer(after);
  return { changes, verdict: verdictOf(changes, before, after), caveats: caveatsOf(before, after) };
}

function textOf(analysis: Analysis, ref: ResourceRef | null): string {
  const resource =
    ref &&
    analysis
      .environment(ref.environment)
      .index.ofKind(ref.kind)
      .findLast(
        ({ doc, namespace, name }) => doc.file === ref.file && namespace === ref.namespace && name === ref.name,
      );
  return resource ? renderYaml(resource.root.json) : '';
}

/** One resource as it is deployed on each side, in one layout. Empty for a side that lacks it. */
export function renderedSides(
  analysis: Analysis,
  { baseline, sides }: { baseline: Workspace; sides: ResourceSides },
): { before: string; after: string } {
  return { before: textOf(analysis.other(baseline), sides.before), after: textOf(analysis, sides.after) };
}
