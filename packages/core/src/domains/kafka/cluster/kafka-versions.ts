/** Each Strimzi release runs two minor versions of Kafka, so a long upgrade raises Kafka on the way. */

import { code, listOf } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import { RELEASES, type Release } from '../../../model/releases/table.ts';
import type { ReleaseChoice } from '../../../workspace/release.ts';
import type { Resource } from '../../../workspace/resources.ts';
import { unsupportedKafka } from './rules.ts';

export interface KafkaHop {
  /** The first release that does not run `from`. */
  readonly at: Release;
  /** The first and last release that run both versions. */
  readonly between: readonly [Release, Release];
  readonly from: string;
  readonly to: string;
}

const minorOf = (version: string): string => version.split('.', 2).join('.');

const runs = (release: Release, version: string): boolean =>
  release.kafkaVersions.some((own) => minorOf(own) === minorOf(version));

/** The last release that runs a version: exactly that one if any does, else its minor version. */
export const lastReleaseRunning = (version: string): Release | undefined =>
  RELEASES.findLast(({ kafkaVersions }) => kafkaVersions.includes(version)) ??
  RELEASES.findLast((release) => runs(release, version));

/** They begin at the first release on the way that runs the version. */
export function kafkaHops(version: string, start: Release, target: Release): KafkaHop[] {
  const hops: KafkaHop[] = [];
  let from = version;
  const first = RELEASES.slice(start.order).find((release) => runs(release, version));
  if (!first) return [];
  let previous = first;
  for (const at of RELEASES.slice(first.order + 1, target.order + 1)) {
    const to = runs(at, from) ? undefined : previous.kafkaVersions.findLast((own) => at.kafkaVersions.includes(own));
    if (to) {
      const earliest = RELEASES.slice(start.order).find(
        (release) => release.kafkaVersions.includes(to) && runs(release, from),
      );
      hops.push({ at, between: [earliest ?? previous, previous], from, to });
      from = to;
    }
    previous = at;
  }
  return hops;
}

export function checkKafkaVersion(kafka: Resource, { release, assumed }: ReleaseChoice): Finding[] {
  const field = kafka.root.get('spec', 'kafka', 'version');
  const version = field.string;
  if (version === undefined || field.unknown || runs(release, version)) return [];
  const [first, ...later] = RELEASES.filter((other) => runs(other, version));
  const range = first && (later.length > 0 ? `${first.id} to ${later.at(-1)?.id}` : first.id);
  const others = range ? ` It belongs with Strimzi ${range}.` : '';
  const message = assumed
    ? `Strimzi ${release.id} is only assumed, and does not run Kafka ${code(version)}.${others} Choose the release that your operator runs.`
    : `Strimzi ${release.id} runs Kafka ${listOf(release.kafkaVersions)}, so its operator refuses ${code(version)}.${others} Change the version or the release.`;
  return [unsupportedKafka.at(field, message, { severity: assumed ? 'info' : 'warning' })];
}
