/** Which Kafka versions a release runs. Versions are compared as whole texts, as the operator does. */

import { code, listOf } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import { compareVersions, minorOf } from '../../../model/releases/kafka.ts';
import { nameReleases, RELEASES, type Release } from '../../../model/releases/table.ts';
import type { Field } from '../../../source/field.ts';
import type { Resource } from '../../../workspace/resources.ts';
import type { Facts } from '../kraft/facts.ts';
import { unknownRunningKafka, unsupportedKafka } from './rules.ts';

type Deployment = Pick<Facts, 'release' | 'operator'>;

export const versionField = (kafka: Resource): Field => kafka.root.get('spec', 'kafka', 'version');

/** The patch level in the operator's image tag, where that is a tag of this release. */
export function patchLevelOf({ release, operator }: Deployment): number | undefined {
  if (operator?.release !== release) return undefined;
  const patch = /\/operator:\d+\.\d+\.(\d+)/.exec(operator.container.get('image').string ?? '')?.[1];
  return patch === undefined ? undefined : Number(patch);
}

/** Oldest first; the last is the default. Without a tag that says otherwise, those of the last patch release. */
export function supportedVersions(deployment: Deployment): readonly string[] {
  const { kafkaVersions, kafkaSincePatch } = deployment.release;
  const patch = patchLevelOf(deployment) ?? Number.POSITIVE_INFINITY;
  return kafkaVersions.filter((version) => (kafkaSincePatch[version] ?? 0) <= patch);
}

/** The version that the cluster asks for, or else gets by default. */
export const effectiveVersion = (facts: Facts): string =>
  versionField(facts.kafka).text ?? supportedVersions(facts).at(-1) ?? '';

export const releasesRunning = (version: string): Release[] =>
  RELEASES.filter(({ kafkaVersions }) => kafkaVersions.includes(version));

/** Known is wider than supported: the operator can upgrade from any version that it knows. */
export const canUpgradeFrom = (release: Release, version: string): boolean => !release.unknownKafka.includes(version);

function checkSupported(facts: Facts, assumed: boolean): Finding[] {
  const { kafka, release } = facts;
  const field = versionField(kafka);
  const version = field.string;
  const supported = supportedVersions(facts);
  if (version === undefined || field.unknown || supported.includes(version)) return [];
  const patch = release.kafkaVersions.includes(version) ? release.kafkaSincePatch[version] : undefined;
  const range = nameReleases(releasesRunning(version));
  const sameMinor = supported.findLast((other) => minorOf(other) === minorOf(version));
  const hint = patch
    ? ` It needs Strimzi ${release.id}.${patch}.`
    : range
      ? ` It belongs with Strimzi ${range}.`
      : sameMinor
        ? ` The whole version must match, such as ${code(sameMinor)}.`
        : '';
  const name = patch ? `${release.id}.${patchLevelOf(facts)}` : release.id;
  const message = assumed
    ? `Strimzi ${name} is only assumed, and does not run Kafka ${code(version)}.${hint} Choose the release that your operator runs.`
    : `Strimzi ${name} runs Kafka ${listOf(supported)}, so its operator refuses ${code(version)}.${hint} Change the version or the release.`;
  return [unsupportedKafka.at(field, message, { severity: assumed ? 'info' : 'error' })];
}

function checkRunning(facts: Facts, assumed: boolean): Finding[] {
  const { kafka, release } = facts;
  const field = kafka.root.get('status', 'kafkaVersion');
  const [running, wanted] = [field.text ?? '', effectiveVersion(facts)];
  if (canUpgradeFrom(release, running) || !(compareVersions(wanted, running) > 0)) return [];
  const last = releasesRunning(running).findLast(({ order }) => order < release.order);
  const message = `The pods run Kafka ${code(running)}, which Strimzi ${release.id} does not know, so it cannot raise them to ${code(wanted)}. Set \`spec.kafka.version\` to ${code(`${minorOf(running)}.0`)} while the operator is on ${last?.id}.`;
  return [unknownRunningKafka.at(field, message, { severity: assumed ? 'info' : 'error' })];
}

/** `assumed`: nothing names the release, so a mismatch more likely means that it is another one. */
export const checkKafkaVersion = (facts: Facts, assumed: boolean): Finding[] => [
  ...checkSupported(facts, assumed),
  ...checkRunning(facts, assumed),
];
