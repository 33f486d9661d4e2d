/** The keys of a KafkaConnect's `config` that do nothing there. */
import { code } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { remove } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import type { ReleaseChoice } from '../../workspace/release.ts';
import type { Resource } from '../../workspace/resources.ts';
import { isFrom } from '../kafka/config/dropped.ts';
import { connectorOnWorker, droppedWorkerConfig } from './rules.ts';

/** The starts of the keys that the operator drops, from which release on, and the field that it reads instead. */
const DROPPED: readonly { start: RegExp; since?: string; instead?: string }[] = [
  { start: /^bootstrap\.servers/, instead: 'bootstrapServers' },
  { start: /^ssl\./, instead: 'tls' },
  { start: /^(?:sasl|security)\./, instead: 'authentication' },
  { start: /^(?:listeners|plugin\.path|rest\.|(?:consumer|producer)\.interceptor\.classes)/ },
  { start: /^prometheus\.metrics\.reporter\./, since: '0.48', instead: 'metricsConfig' },
  { start: /^group\.id/, since: '1.0', instead: 'groupId' },
  { start: /^config\.storage\.topic/, since: '1.0', instead: 'configStorageTopic' },
  { start: /^offset\.storage\.topic/, since: '1.0', instead: 'offsetStorageTopic' },
  { start: /^status\.storage\.topic/, since: '1.0', instead: 'statusStorageTopic' },
];

const KEPT = ['ssl.endpoint.identification.algorithm', 'ssl.cipher.suites', 'ssl.protocol', 'ssl.enabled.protocols'];

function checkKey(field: Field, { release, assumed }: ReleaseChoice): Finding | [] {
  const { name, keySpan: span } = field;
  if (name === 'connector.class') {
    const message =
      'A KafkaConnect’s `config` configures its workers, so `connector.class` starts nothing here. Move it and the connector’s other settings to a KafkaConnector.';
    return connectorOnWorker.at(field, message, { span });
  }
  const row = DROPPED.find(({ start }) => start.test(name.toLowerCase()));
  if (!row || KEPT.includes(name) || (row.since && (assumed || !isFrom(row.since, release)))) return [];
  const remedy = row.instead ? `Use ${code(`spec.${row.instead}`)} instead.` : 'Remove it.';
  const message = `The operator keeps ${code(name)} from the workers, and says so only in its log. ${remedy}`;
  return droppedWorkerConfig.at(field, message, { span, fixes: [suggestion(`Remove ${code(name)}`, remove(field))] });
}

export const checkWorkerConfig = ({ root }: Resource, choice: ReleaseChoice): Finding[] =>
  root.get('spec', 'config').fields.flatMap((field) => checkKey(field, choice));
