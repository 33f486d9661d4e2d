import { expect, test } from 'vitest';
import { documents, kafka, operator, pool } from '../../../model/samples.ts';
import { study } from '../../../testing/index.ts';

const annotations = { 'strimzi.io/kraft': 'enabled', 'strimzi.io/node-pools': 'enabled' };

/** The problems of a cluster under an operator with this tag. */
function problemsOn(tag, rest, change = (text) => text) {
  const version = tag.startsWith('1.') ? 'v1' : 'v1beta2';
  const text = documents(kafka({ version, annotations }) + rest, pool({ version }), operator(tag, ''));
  const problems = study(change(text)).report.problems.filter(({ area }) => area === 'kraft');
  return problems.map(({ severity, code }) => `${severity} ${code}`).join();
}

test.each([
  ['0.47.0', '3.9.1', ''],
  ['0.47.0', '3.9.2', 'error unsupported-kafka-version'],
  ['1.2.0', '"4.2"', 'error unsupported-kafka-version'],
  ['0.45.1', '3.9.1', ''],
  ['0.45.1', '3.9.2', 'error unsupported-kafka-version'],
  ['0.46.0', '4.0.0\nstatus: { kafkaVersion: 3.9.1 }', 'error unknown-running-kafka-version'],
  ['0.46.0', '3.9.0\nstatus: { kafkaVersion: 3.9.2 }', ''],
  ['0.47.0', '4.0.0\nstatus: { kafkaVersion: 3.9.1 }', ''],
  ['1.0.0', '4.1.0\nstatus: { kafkaVersion: 3.9.2 }', ''],
])('%s with Kafka %j', (tag, version, problems) => {
  expect(problemsOn(tag, `    version: ${version}\n`)).toBe(problems);
});

test.each([
  ['0.45.2', '3.9-IV0', ''],
  ['0.45.2', '"3.9"', ''],
  ['0.45.2', '3.9.0', ''],
  ['0.45.2', '3.9-IV7', 'error invalid-metadata-version'],
  ['0.45.2', 'latest', 'error invalid-metadata-version'],
  ['0.45.2', '3.3-IV0', 'info metadata-version-differs'],
  ['0.46.0', '3.3-IV0', 'error invalid-metadata-version'],
  ['0.46.0', '"3.3"', 'info metadata-version-differs'],
  ['0.45.2', '4.0-IV3', 'warning metadata-version-differs'],
])('%s with the metadata version %s', (tag, metadata, problems) => {
  expect(problemsOn(tag, `    metadataVersion: ${metadata}\n`)).toBe(problems);
});

const SWITCH = 'STRIMZI_ENTITY_OPERATOR_WATCHED_NAMESPACE_ENABLED';

test.each([
  ['1.0.0', '', ''],
  ['1.0.1', '', 'error watched-namespace-disabled'],
  ['1.2.0', 'value: "false"', 'error watched-namespace-disabled'],
  ['1.2.0', 'value: "True"', ''],
  ['1.2.0', 'valueFrom: { configMapKeyRef: { name: a, key: b } }', 'warning watched-namespace-disabled'],
])('%s watches another namespace with %j', (tag, value, problems) => {
  const change = (text) =>
    text.replace('name: main', '$&\n  namespace: default') + (value && `            - { name: ${SWITCH}, ${value} }\n`);
  expect(problemsOn(tag, '  entityOperator: { topicOperator: { watchedNamespace: apps } }\n', change)).toBe(problems);
});
