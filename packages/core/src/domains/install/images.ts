/** The images that a Cluster Operator is told to run. */
import { memoize } from '../../base/memo.ts';
import { code, listOf } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import type { Release } from '../../model/releases/table.ts';
import type { Field } from '../../source/field.ts';
import type { Operator } from '../../workspace/operator.ts';
import { findEnv } from '../../workspace/resources.ts';
import { patchLevelOf } from '../kafka/cluster/kafka-versions.ts';
import { imageMap, mixedImages } from './rules.ts';

const mapsOf = (release: Release): string[] => [
  'STRIMZI_KAFKA_IMAGES',
  'STRIMZI_KAFKA_CONNECT_IMAGES',
  ...(release.mirrorMaker1 ? ['STRIMZI_KAFKA_MIRROR_MAKER_IMAGES'] : []),
  'STRIMZI_KAFKA_MIRROR_MAKER_2_IMAGES',
];

const SINGLE_IMAGES = ['KAFKA_EXPORTER', 'CRUISE_CONTROL', 'TOPIC_OPERATOR', 'USER_OPERATOR', 'KAFKA_INIT'].map(
  (part) => `STRIMZI_DEFAULT_${part}_IMAGE`,
);

/** Only Strimzi's own images are known to have its release in their tags. */
const STRIMZI_IMAGE = /(?:^|\/)strimzi\/(?:kafka|operator):(\d+\.\d+)\.(\d+)(?:-kafka-|@|$)/;

interface Install {
  readonly operator: Operator;
  readonly release: Release;
  readonly patch: number | undefined;
  /** Another tag may be that of a build with other Kafka versions. */
  readonly severity: 'error' | 'warning';
}

/** Undefined where it comes from elsewhere, or holds a placeholder or another variable. */
function literalOf(entry: Field | undefined): Field | undefined {
  const value = entry?.get('value');
  return value?.text === undefined || value.unknown || value.text.includes('$(') ? undefined : value;
}

const recordsOf = ({ text = '' }: Field): string[] => text.split(/[, \t\r\n]+/).filter((record) => record !== '');

function checkVersions({ release, patch, severity }: Install, name: string, field: Field): Finding[] {
  const records = recordsOf(field);
  const malformed = records.find((record) => !record.includes('='));
  if (malformed !== undefined) {
    const message = `${code(malformed)} in \`${name}\` is not \`VERSION=IMAGE\`, so the operator does not start. Write each entry so, with no spaces.`;
    return [imageMap.at(field, message)];
  }
  const images = new Map(
    records.map((record) => [record.slice(0, record.indexOf('=')), record.slice(record.indexOf('=') + 1)]),
  );
  const upTo = (level: number): string[] =>
    release.kafkaVersions.filter((version) => (release.kafkaSincePatch[version] ?? 0) <= level);
  const missing = upTo(patch ?? 0).filter((version) => !images.has(version));
  const allowed = upTo(patch ?? Number.POSITIVE_INFINITY);
  // A patch release that is newer than the table may have added the version.
  const isFromPatch = (image: string): boolean => patch !== 0 && image.includes(`:${release.id}.${patch}-kafka-`);
  const extra = [...images].flatMap(([version, image]) =>
    allowed.includes(version) || (!release.kafkaVersions.includes(version) && isFromPatch(image)) ? [] : version,
  );
  const faults = [
    ...(missing.length > 0 ? [`lacks ${listOf(missing.map(code))}`] : []),
    ...(extra.length > 0 ? [`has ${listOf(extra.map(code))}`] : []),
  ];
  if (faults.length === 0) return [];
  const message = `\`${name}\` ${faults.join(' and ')}, so the operator does not start. Strimzi ${release.id}${patch ? `.${patch}` : ''} needs an image for each of Kafka ${listOf(allowed)}, and for no other.`;
  return [imageMap.at(field, message, { severity })];
}

function checkRelease({ release }: Install, name: string, field: Field): Finding[] {
  const images = recordsOf(field).map((record) => record.slice(record.indexOf('=') + 1));
  const image = images.find((one) => (STRIMZI_IMAGE.exec(one)?.[1] ?? release.id) !== release.id);
  if (image === undefined) return [];
  const message = `${code(image)} in \`${name}\` is from another release than the operator, ${release.id}. Its scripts expect other settings, so its pods may crash. Use the image of the operator’s release.`;
  return [mixedImages.at(field, message)];
}

/** A Deployment with no map at all, or with no selector, is taken for an excerpt or a patch. */
function checkAbsent({ operator: { container, resource }, release, severity }: Install): Finding[] {
  const env = container.get('env');
  const absent = mapsOf(release).filter((name) => !findEnv(env, name));
  const isWhole = absent.length < mapsOf(release).length && resource.root.get('spec', 'selector').exists;
  const mayBeSet = container.get('envFrom').exists || env.items.some((one) => one.unknown || one.get('name').unknown);
  if (absent.length === 0 || !isWhole || mayBeSet) return [];
  const message = `The operator lacks ${listOf(absent.map(code))}, so it does not start. Strimzi ${release.id} needs every image map, even for what you do not run.`;
  return [imageMap.at(env, message, { severity })];
}

/** They are held against the operator's own tag, whatever release the settings choose. */
export const checkImages = memoize((operator: Operator): readonly Finding[] => {
  const { release, container } = operator;
  if (!release) return [];
  const isReleased = /:\d+\.\d+\.\d+(?:@|$)/.test(container.get('image').text ?? '');
  const patch = patchLevelOf({ release, operator });
  const install: Install = { operator, release, patch, severity: isReleased ? 'error' : 'warning' };
  const maps = mapsOf(release);
  return checkAbsent(install).concat(
    [...maps, ...SINGLE_IMAGES].flatMap((name) => {
      const field = literalOf(findEnv(container.get('env'), name));
      if (!field) return [];
      const faults = maps.includes(name) ? checkVersions(install, name, field) : [];
      return faults.length > 0 ? faults : checkRelease(install, name, field);
    }),
  );
});
