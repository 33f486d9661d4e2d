/** `spec.kafka.metadataVersion`, for a cluster on KRaft or on its way there. */

import { code } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import { compareMinors, compareVersions, minorOf, parseMetadataVersion } from '../../../model/releases/kafka.ts';
import { suggestion } from '../../../model/rule.ts';
import { setValue } from '../../../source/edit.ts';
import { type Facts, findMultiVolumeStorage } from '../kraft/facts.ts';
import { effectiveVersion, versionField } from './kafka-versions.ts';
import { invalidMetadataVersion, jbodNeedsMetadataVersion, metadataVersionDiffers } from './rules.ts';

const FIRST_WITH_JBOD = '3.7';

export function checkMetadataVersion(facts: Facts): Finding[] {
  const { kafka, release } = facts;
  const field = kafka.root.get('spec', 'kafka', 'metadataVersion');
  const written = field.text;
  const oldest = release.oldestMetadataVersion;
  if (written === undefined || field.unknown || !oldest) return [];
  // Behind a placeholder the Kafka version is unknown, and nothing is compared with it.
  const version = versionField(kafka).unknown ? '' : effectiveVersion(facts);
  const own = parseMetadataVersion(version);
  const fixes = [own ? suggestion(`Change to ${code(own)}, which cannot be undone`, setValue(field, own)) : undefined];
  const distance = compareMinors(written, version);
  if (distance > 0) {
    const message = `\`metadataVersion\` is ${code(written)}, which is later than Kafka ${code(version)}, so the operator ignores it. Raise Kafka first, or use ${code(minorOf(version))}.`;
    return [metadataVersionDiffers.at(field, message, { fixes })];
  }
  const full = parseMetadataVersion(written);
  if (!full || compareVersions(full, oldest) < 0) {
    const message = `\`metadataVersion\` is ${code(written)}, and Strimzi ${release.id} takes only Kafka’s metadata versions from ${code(oldest)} on, so it refuses the cluster. Use one such as ${code(own ?? oldest)}.`;
    return [invalidMetadataVersion.at(field, message, { fixes })];
  }
  const storage = findMultiVolumeStorage(facts);
  // With an older release or Kafka the prerequisites already say that one volume is the most.
  const possible = release.kraftJbod && !(compareMinors(version, FIRST_WITH_JBOD) < 0);
  if (storage && possible && compareMinors(full, FIRST_WITH_JBOD) < 0) {
    const message = `\`metadataVersion\` is ${code(written)} and a pool has several \`jbod\` volumes, so the operator refuses the cluster. Raise it to ${FIRST_WITH_JBOD} or later, or keep one volume.`;
    return [jbodNeedsMetadataVersion.at(field, message, { fixes })];
  }
  if (!(distance < 0)) return [];
  const message = `\`metadataVersion\` is ${code(written)}, behind Kafka ${code(version)}, so the operator reports an unfinished upgrade. Raise it once every node runs that version.`;
  return [metadataVersionDiffers.at(field, message, { severity: 'info', fixes })];
}
