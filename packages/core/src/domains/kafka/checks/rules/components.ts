/** Cruise Control, logging, metrics, and the other settings of a whole cluster. */
import { defineRule } from '../../../../model/rule.ts';
import { documents, kafka, pool } from '../../../../model/samples.ts';
import { inKafka, inSpec } from './samples.ts';

const cruiseControl = (entry: string): string => inSpec(`cruiseControl:\n    ${entry}`);

export const cruiseControlNeedsBrokers = defineRule({
  code: 'cruise-control-needs-brokers',
  area: 'cluster',
  severity: 'error',
  blocks: 'cluster',
  title: 'The cluster is too small for Cruise Control',
  explanation:
    'Cruise Control needs two brokers. Its metrics topic may not have more replicas than there are brokers, nor need more of them in sync than it has. Controllers do not count.',
  example: { bad: inSpec('cruiseControl: {}', 1), good: inSpec('cruiseControl: {}') },
});

const overriding = (ids: string): string =>
  cruiseControl(`brokerCapacity: { overrides: [{ brokers: [${ids}], cpu: "2" }] }`);

export const ignoredCruiseControlSetting = defineRule({
  code: 'ignored-cruise-control-setting',
  area: 'cluster',
  severity: 'warning',
  title: 'Cruise Control does not get this override or goal',
  explanation:
    'A capacity override counts once for each broker, and only for one that exists; where the IDs are predicted, that is a note. Every goal of `anomaly.detection.goals` must be among `default.goals`.',
  example: { bad: overriding('0, 0'), good: overriding('0, 1') },
});

export const droppedComponentOption = defineRule({
  code: 'dropped-component-option',
  fixable: true,
  area: 'cluster',
  severity: 'warning',
  title: 'The operator drops this option of Cruise Control or ZooKeeper',
  explanation:
    'It manages their addresses and security itself, and does not support self-healing. Only its log says that an option was dropped.',
  example: {
    bad: cruiseControl('config: { self.healing.enabled: true }'),
    good: cruiseControl('config: { cpu.balance.threshold: 1.1 }'),
  },
});

export const invalidComponentOption = defineRule({
  code: 'invalid-component-option',
  area: 'cluster',
  severity: 'error',
  blocks: 'cluster',
  title: 'An option of Cruise Control or ZooKeeper is a list or a map',
  explanation: 'Each option becomes one line of a properties file, so it must be a text, a number or a flag.',
  example: { bad: cruiseControl('config: { goals: [A, B] }'), good: cruiseControl('config: { goals: "A,B" }') },
});

const logging = (selector: string): string =>
  inKafka(`logging:\n      type: external\n      valueFrom:\n        configMapKeyRef: { ${selector} }`);

export const incompleteReference = defineRule({
  code: 'incomplete-reference',
  area: 'cluster',
  severity: 'error',
  blocks: 'cluster',
  title: 'A reference to a ConfigMap or Secret lacks its name or key',
  explanation:
    '`external` logging, `jmxPrometheusExporter` metrics and the `apiUsers` of Cruise Control need both, although the CRD asks for neither.',
  example: { bad: logging('name: logs'), good: logging('name: logs, key: log4j2.properties') },
});

const LOGS =
  'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: logs\ndata:\n  log4j2.properties: rootLogger.level = INFO\n';

export const missingReferencedKey = defineRule({
  code: 'missing-referenced-key',
  fixable: true,
  area: 'cluster',
  severity: 'error',
  blocks: 'cluster',
  title: 'The ConfigMap or Secret has no such entry',
  explanation:
    'The operator reads logging, metrics, API users and a listener’s own certificate from the entry that is named, and stops without it. This is checked where the object is in the files. For a Secret it is a warning, since a controller may add entries.',
  example: {
    bad: documents(logging('name: logs, key: log4j.properties'), LOGS),
    good: documents(logging('name: logs, key: log4j2.properties'), LOGS),
  },
});

const allowing = (pattern: string): string =>
  inKafka(`metricsConfig:\n      type: strimziMetricsReporter\n      values: { allowList: ["${pattern}"] }`);

export const invalidAllowList = defineRule({
  code: 'invalid-metrics-allow-list',
  area: 'cluster',
  severity: 'error',
  blocks: 'cluster',
  title: 'The metrics reporter cannot use its `allowList`',
  explanation: 'The list needs at least one item, and each is a Java regular expression, not a glob.',
  example: { bad: allowing('*'), good: allowing('.*') },
});

const quotas = (more: string): string =>
  inKafka(`quotas:\n      type: strimzi\n      minAvailableRatioPerVolume: 0.1${more}`);

export const conflictingQuotas = defineRule({
  code: 'conflicting-quotas',
  fixable: true,
  area: 'cluster',
  severity: 'error',
  blocks: 'cluster',
  title: 'Two quota settings exclude each other',
  explanation:
    'Free space is given in bytes or as a ratio, not both. A `client.quota.callback.class` beside `quotas` is dropped, which is a warning.',
  example: { bad: quotas('\n      minAvailableBytesPerVolume: 1000000'), good: quotas('') },
});

const during = (cron: string): string => inSpec(`maintenanceTimeWindows: ["${cron}"]`);

export const unusableWindow = defineRule({
  code: 'unusable-maintenance-window',
  area: 'cluster',
  severity: 'warning',
  title: 'A maintenance window never opens',
  explanation:
    'A window is a Quartz cron expression: six fields from the second to the day of the week, with `?` for one of the two days. With one that it cannot read, the operator puts off the renewal of certificates. A window of one second is a note.',
  example: { bad: during('0 2 * * *'), good: during('* * 2-3 ? * SUN') },
});

const lowered = (metadata: string): string =>
  documents(
    `${kafka()}    version: 4.2.0\nstatus:\n  kafkaVersion: 4.3.0\n  kafkaMetadataVersion: ${metadata}\n`,
    pool(),
  );

export const impossibleDowngrade = defineRule({
  code: 'downgrade-below-metadata',
  area: 'kraft',
  severity: 'error',
  blocks: 'cluster',
  title: 'Kafka cannot go below the metadata version in use',
  explanation:
    'A downgrade works only while `status.kafkaMetadataVersion` is not later than the version to go to. This is checked for an exported Kafka.',
  example: { bad: lowered('4.3-IV0'), good: lowered('4.2-IV1') },
});
