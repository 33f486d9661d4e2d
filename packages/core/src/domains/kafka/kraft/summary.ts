import { code, plural } from '../../../base/words.ts';
import type { Problem } from '../../../model/problem.ts';
import type { DocumentRef } from '../../../source/span.ts';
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

/** The problems that keep a cluster from running as written. `inputs` are its Kafka, its pools and its operator. */
export function blockingProblems(inputs: readonly DocumentRef[], problems: readonly Problem[]): Problem[] {
  const own = new Set(inputs.map(({ file, doc }) => `${doc}:${file}`));
  return problems.filter(
    ({ severity, code, detail: { span } }) =>
      (severity === 'error' || REFUSALS.includes(code)) && span !== null && own.has(`${span.doc}:${span.file}`),
  );
}

/** The outcome in one sentence. `blockers` counts the cluster's `blockingProblems`, which make it conditional. */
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
