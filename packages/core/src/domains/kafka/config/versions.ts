/** Which Kafka a `config` is judged by. */
import { memoize } from '../../../base/memo.ts';
import { compareMinors, minorOf } from '../../../model/releases/kafka.ts';
import { RELEASES, type Release } from '../../../model/releases/table.ts';
import type { ReleaseChoice } from '../../../workspace/release.ts';
import type { Resource } from '../../../workspace/resources.ts';
import { versionField } from '../cluster/kafka-versions.ts';

/** Minor versions. Only what fails on all that are possible is an error. */
export interface KafkaVersions {
  readonly likely: string;
  readonly possible: readonly string[];
}

const minorsOf = (releases: readonly Release[]): string[] => [
  ...new Set(releases.flatMap(({ kafkaVersions }) => kafkaVersions.map(minorOf))),
];

/** `resource` is the Kafka, or a topic whose Kafka is not in the files. */
export const kafkaVersionsOf = memoize((resource: Resource, { release, assumed }: ReleaseChoice): KafkaVersions => {
  const field = versionField(resource);
  const written = field.unknown ? '' : minorOf(field.text ?? '');
  if (written) return { likely: written, possible: [written] };
  const own = minorsOf([release]);
  const likely = own.at(-1) ?? '';
  if (!assumed) {
    const defaulted = resource.strimziKind === 'Kafka' && !resource.fragment && !field.exists;
    return { likely, possible: defaulted ? [likely] : own };
  }
  const serving =
    resource.version === 'v1' ? RELEASES.filter(({ apiVersions }) => apiVersions.includes('v1')) : RELEASES;
  const newest = resource.version === '' ? undefined : likely;
  return { likely, possible: minorsOf(serving).filter((minor) => !newest || compareMinors(minor, newest) <= 0) };
});

/** From Kafka 3.7 a broker asks for no more in-sync replicas than a partition has. */
export const capsMinIsr = (version: string): boolean => compareMinors(version, '3.7') >= 0;

/** Completes a sentence about a `min.insync.replicas` that is above the replicas. */
export const minIsrOutcome = (version: string): string =>
  capsMinIsr(version)
    ? 'Kafka then settles for the replicas that there are, and losing one broker stops writes with `acks=all`'
    : `on Kafka ${version} every write with \`acks=all\` fails`;
