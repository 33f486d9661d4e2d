/** Each entry of `spec.kafka.config`, on its own. */
import { code } from '../../../base/words.ts';
import type { DocumentFix, Finding } from '../../../model/problem.ts';
import { compareMinors } from '../../../model/releases/kafka.ts';
import { suggestion } from '../../../model/rule.ts';
import { remove, renameKey } from '../../../source/edit.ts';
import type { Field } from '../../../source/field.ts';
import { hasPlaceholder } from '../../../source/placeholders.ts';
import type { ClusterModel } from '../cluster/resolve.ts';
import { droppedPrefix, fieldInstead, isFrom, keptSince, PER_LISTENER } from './dropped.ts';
import { BROKER_KEY_OF, BROKER_KEYS, definitionIn, lifetimeOf, misspeltKey } from './keys.ts';
import * as rules from './rules.ts';
import { flatten, isOpen, judgeValue } from './values.ts';
import type { KafkaVersions } from './versions.ts';

const ZOOKEEPER_ONLY = ['inter.broker.protocol.version', 'log.message.format.version'];
const RESERVED_PROVIDERS = new Map([
  ['strimzienv', '0.47'],
  ['strimzifile', '0.47'],
  ['strimzidir', '0.47'],
  ['strimzisecrets', '0.49'],
]);
const STRICT_LISTS_SINCE = '0.51';

const removal = (field: Field) => remove(field, { prune: 1 });

export const renameTo = (field: Field, key: string): DocumentFix | undefined =>
  field.parent?.get(key).node ? undefined : suggestion(`Rename it to ${code(key)}`, renameKey(field, key));

function hasListener({ facts: { kafka } }: ClusterModel, id: string): boolean {
  const listeners = kafka.root.get('spec', 'kafka', 'listeners');
  return (
    !listeners.isList ||
    listeners.items.some((listener) => {
      const own = `${listener.get('name').text}-${listener.get('port').text}`;
      return own === id || hasPlaceholder(own);
    })
  );
}

function checkDropped(field: Field, model: ClusterModel): Finding | undefined {
  const { release } = model.facts;
  const prefix = droppedPrefix(field.name, release, (id) => hasListener(model, id));
  if (!prefix) return undefined;
  const [since, instead] = [keptSince(field.name), fieldInstead(field.name)];
  const advice =
    since && !isFrom(since, release)
      ? `It is kept from Strimzi ${since}.`
      : PER_LISTENER.test(field.name)
        ? 'It is kept only for a listener of this Kafka, written as `NAME-PORT`.'
        : `Remove it${instead ? `, and use ${code(instead)}` : ''}.`;
  const message = `Strimzi ${release.id} drops ${code(field.name)}, like other keys that start with ${code(prefix)}, so the brokers never see it. ${advice}`;
  return rules.droppedKey.at(field, message, { span: field.keySpan, fixes: [suggestion('Remove it', removal(field))] });
}

function checkProviders(field: Field, { facts: { release } }: ClusterModel): Finding | undefined {
  const taken = field.text?.split(',').find((name) => {
    const since = RESERVED_PROVIDERS.get(name);
    return since && isFrom(since, release);
  });
  if (!taken) return undefined;
  const message = `Strimzi adds the provider ${code(taken)} itself, so the operator refuses the cluster. Give yours another name.`;
  return rules.reservedProvider.at(field, message);
}

function checkFormatVersion(
  field: Field,
  { cluster }: ClusterModel,
  { likely, possible }: KafkaVersions,
): Finding | undefined {
  if (cluster.kraft.released === 'kraft') {
    const message = `A KRaft cluster does not use ${code(field.name)}. Remove it; \`spec.kafka.metadataVersion\` has taken its place.`;

    return rules.unusedKey.at(field, message, {
      span: field.keySpan,
      fixes: [suggestion('Remove it', removal(field))],
    });
  }
  const behind =
    cluster.kraft.released === 'zookeeper' && possible.length === 1 && compareMinors(field.text ?? '', likely) < 0;
  if (!behind || isOpen(field)) return undefined;
  const message = `${code(field.name)} is ${code(field.text ?? '')} on Kafka ${likely}, so the status warns of an unfinished upgrade. Raise it to \`"${likely}"\` once you will not go back.`;
  return rules.protocolBehind.at(field, message);
}

function checkKey(field: Field, { likely, possible }: KafkaVersions): Finding | undefined {
  const { name, keySpan: span } = field;
  if (BROKER_KEYS.has(name)) {
    if (possible.some((version) => definitionIn(BROKER_KEYS, name, version))) return undefined;
    const message = `${code(name)} is not a setting of Kafka ${likely}: Kafka ${lifetimeOf(BROKER_KEYS, name)}.`;
    return rules.unusedKey.at(field, message, { span, fixes: [suggestion('Remove it', removal(field))] });
  }
  const counterpart = BROKER_KEY_OF.get(name);
  const meant = counterpart ?? misspeltKey(BROKER_KEYS, name, likely);
  if (!meant) return undefined;
  const message = counterpart
    ? `${code(name)} is a topic's key, so the brokers ignore it. Their default for all topics is ${code(meant)}.`
    : `Kafka has no key ${code(name)}, so the brokers ignore it. Did you mean ${code(meant)}?`;
  return rules.unknownKey.at(field, message, { span, fixes: [renameTo(field, meant)] });
}

export function checkEntry(field: Field, model: ClusterModel, versions: KafkaVersions): Finding | undefined {
  if (!field.exists || hasPlaceholder(field.name)) return undefined;
  if (field.isMap || field.isList) {
    const message = `${code(field.name)} holds a ${field.isMap ? 'map' : 'list'}, so the operator refuses the cluster. Give each key one plain value.`;
    return rules.invalidValue.at(field, message, { fixes: [flatten(field)] });
  }
  const dropped = checkDropped(field, model);
  if (dropped) return dropped;
  const reader = isFrom(STRICT_LISTS_SINCE, model.facts.release) ? 'strict-operator' : 'operator';
  const fault = judgeValue(BROKER_KEYS, field, versions, reader);
  if (fault) {
    const message = `${fault.what}, ${fault.certain ? 'so' : 'where'} the operator refuses the cluster. ${fault.advice}`;
    return rules.invalidValue.at(field, message, { severity: fault.certain ? 'error' : 'info', fixes: [fault.fix] });
  }
  if (field.name === 'config.providers') return checkProviders(field, model);
  return ZOOKEEPER_ONLY.includes(field.name) ? checkFormatVersion(field, model, versions) : checkKey(field, versions);
}
