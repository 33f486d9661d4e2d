import { defineRule } from '../../../model/rule.ts';
import { documents, kafka, operator, pool } from '../../../model/samples.ts';

const running = (version: string, rest = ''): string => documents(`${kafka()}    version: ${version}\n${rest}`, pool());
const withMetadata = (metadata: string): string => running('4.2.0', `    metadataVersion: ${metadata}\n`);
const twoVolumes = (text: string): string =>
  text.replace(
    '{ type: ephemeral }',
    '{ type: jbod, volumes: [{ id: 0, type: ephemeral }, { id: 1, type: ephemeral }] }',
  );
const watching = (namespace: string): string =>
  documents(
    `${kafka()}  entityOperator:\n    userOperator:\n      watchedNamespace: ${namespace}\n`,
    pool(),
    operator('1.2.0', ''),
  );

export const unsupportedKafka = defineRule({
  code: 'unsupported-kafka-version',
  area: 'kraft',
  severity: 'error',
  blocks: 'cluster',
  title: 'The release does not run this Kafka version',
  explanation:
    'Each Strimzi release runs a few Kafka versions, and its operator refuses any other text, also another patch level or a short form such as `4.2`. Where the release is only assumed, it is a note that yours is probably a different one. For a vendor’s build that runs other versions, suppress it with a comment.',
  example: { bad: running('3.9.0'), good: running('4.2.0'), settings: { strimzi: '1.2' } },
});

export const unknownRunningKafka = defineRule({
  code: 'unknown-running-kafka-version',
  area: 'kraft',
  severity: 'error',
  blocks: 'cluster',
  title: 'The release cannot upgrade from the Kafka version that runs',
  explanation:
    'To raise Kafka, the operator must know the version in `status.kafkaVersion`. 0.46 does not know 3.9.1, and 0.46 to 0.51 do not know 3.9.2. Go down to 3.9.0 before you leave 0.45.',
  example: {
    bad: running('4.0.0', 'status:\n  kafkaVersion: 3.9.2\n'),
    good: running('4.0.0', 'status:\n  kafkaVersion: 3.9.0\n'),
    settings: { strimzi: '0.49' },
  },
});

export const invalidMetadataVersion = defineRule({
  code: 'invalid-metadata-version',
  area: 'kraft',
  severity: 'error',
  blocks: 'cluster',
  title: 'The release does not take this metadata version',
  explanation:
    '`metadataVersion` is one of Kafka’s metadata versions, such as `3.9-IV0` or `"3.9"`. The oldest is 3.3-IV0, and from Strimzi 0.46 it is 3.3-IV3.',
  fixable: true,
  example: { bad: withMetadata('3.2-IV0'), good: withMetadata('4.2-IV1') },
});

export const metadataVersionDiffers = defineRule({
  code: 'metadata-version-differs',
  area: 'kraft',
  severity: 'warning',
  title: 'The metadata version is not that of Kafka',
  explanation:
    'The operator ignores a metadata version of a later minor version than Kafka. An earlier one is only a note: it keeps a downgrade possible, and the operator reports the upgrade as unfinished.',
  fixable: true,
  example: { bad: withMetadata('4.3-IV0'), good: withMetadata('4.2-IV1') },
});

export const jbodNeedsMetadataVersion = defineRule({
  code: 'jbod-needs-metadata-version',
  area: 'kraft',
  severity: 'error',
  blocks: 'cluster',
  title: 'Several volumes need a later metadata version',
  explanation: 'On KRaft, more than one `jbod` volume needs metadata version 3.7 or later, whatever the Kafka version.',
  fixable: true,
  example: { bad: twoVolumes(withMetadata('3.6-IV2')), good: twoVolumes(withMetadata('4.2-IV1')) },
});

export const watchedNamespaceDisabled = defineRule({
  code: 'watched-namespace-disabled',
  area: 'kraft',
  severity: 'error',
  blocks: 'entity-operator',
  title: 'The Entity Operator may not watch another namespace',
  explanation:
    'From 1.0.1 a `watchedNamespace` other than the Kafka’s own needs `STRIMZI_ENTITY_OPERATOR_WATCHED_NAMESPACE_ENABLED=true` on the Cluster Operator. Without it the Entity Operator is deleted, so no user gets a Secret. It is a warning where the files do not give that variable or the Kafka’s namespace.',
  fixable: true,
  example: { bad: watching('apps'), good: watching('default') },
});
