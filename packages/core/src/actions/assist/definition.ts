import { CLUSTER_LABEL } from '../../base/names.ts';
import type { Analysis } from '../../report/analysis.ts';
import { type Span, toFileRange } from '../../source/span.ts';
import type { Cursor, Definition } from './types.ts';

/** Each reference in a file, and what it leads to. */
function* linksIn({ index, report }: Analysis, file: string): Generator<readonly [Span, () => Span | undefined]> {
  const config = (id: string | null) => () => report.sidecars.find(({ detail }) => detail.id === id)?.detail.span;
  for (const { detail } of report.sidecars) {
    if (detail.inherits?.span.file === file) yield [detail.inherits.span, config(detail.inherits.parent)];
  }
  for (const { detail } of report.pods) {
    if (detail.request?.span.file === file) yield [detail.request.span, config(detail.config)];
  }
  for (const member of index.resources) {
    if (member.doc.file !== file || member.cluster === undefined) continue;
    const label = member.root.get('metadata', 'labels', CLUSTER_LABEL);
    yield [label.span, () => index.membership.kafkaOf(member)?.root.get('metadata', 'name').span];
  }
}

/** Where the `inherits` path, sidecar request or cluster label under the cursor leads. */
export function definition(analysis: Analysis, { file, offset }: Cursor): Definition | null {
  const { layout } = analysis.index;
  for (const [span, follow] of linksIn(analysis, file)) {
    const origin = toFileRange(span, layout);
    const target = origin.start <= offset && offset <= origin.end ? follow() : undefined;
    if (target) return { origin, target: toFileRange(target, layout) };
  }
  return null;
}
