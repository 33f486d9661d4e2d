import { code, plural } from '../../../base/words.ts';
import type { Problem } from '../../../model/problem.ts';
import type { DocumentRef, Why } from '../../../source/span.ts';
import type { DesignedMode, Kraft, KraftDetail, ReleasedMode } from './types.ts';

export const MODE_NAMES: Readonly<Record<DesignedMode | ReleasedMode, string>> = {
  kraft: 'KRaft',
  zookeeper: 'ZooKeeper',
  migration: 'Migration',
  refused: 'Refused',
  'ignore-annotation': 'Annotation ignored',
};

/** While the release is only assumed these are notes, but that release would still refuse the cluster. */
const REFUSALS: readonly string[] = ['unsupported-kafka-version', 'unknown-running-kafka-version'];

interface Blockable {
  readonly inputs: readonly DocumentRef[];
  readonly blockedBy: readonly Why[];
}

/** What keeps a cluster from running on the release that it is judged by, even if that is only assumed. */
export function kraftBlockers({ inputs, blockedBy }: Blockable, problems: readonly Problem[]): Why[] {
  const isOwn = (span: DocumentRef | null): boolean =>
    inputs.some(({ file, doc }) => span?.file === file && span.doc === doc);
  const notes = problems.filter(
    ({ severity, code, detail }) => severity === 'info' && REFUSALS.includes(code) && isOwn(detail.span),
  );
  return [...blockedBy, ...notes.map(({ message, detail }) => ({ reason: message, span: detail.span }))];
}

/** The outcome in one sentence. `blockers` counts the cluster's `kraftBlockers`, which make it conditional. */
export function kraftVerdict(
  { strimzi, name }: { strimzi: string; name: string },
  { kraft, detail }: { kraft: Kraft; detail: KraftDetail },
  blockers: number,
): string {
  if (kraft.released === 'refused') return `Strimzi ${strimzi} refuses ${code(name)}.`;
  const underWay = detail.state !== null && detail.state !== 'ZooKeeper';
  const migration =
    kraft.annotation?.toLowerCase() === 'rollback'
      ? ['roll', `back the migration of ${code(name)}`]
      : [underWay ? 'continue' : 'start', `to migrate ${code(name)} to KRaft`];
  const [verb, rest] =
    kraft.released === 'migration' ? migration : ['run', `${code(name)} on ${MODE_NAMES[kraft.released]}`];
  if (blockers === 0) return `Strimzi ${strimzi} ${verb}s ${rest}.`;
  return `${plural(blockers, 'problem')} must be fixed before Strimzi ${strimzi} can ${verb} ${rest}.`;
}
