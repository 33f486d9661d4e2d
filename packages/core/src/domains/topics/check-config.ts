/** What Kafka and the operator make of a topic's `config`. */
import { code } from '../../base/words.ts';
import type { DocumentFix, Finding } from '../../model/problem.ts';
import { compareMinors } from '../../model/releases/kafka.ts';
import { NEWEST } from '../../model/releases/table.ts';
import { suggestion } from '../../model/rule.ts';
import { combine, moveField, remove, renameKey, setValue } from '../../source/edit.ts';
import type { Field } from '../../source/field.ts';
import { hasPlaceholder } from '../../source/placeholders.ts';
import { droppedPrefix } from '../kafka/config/dropped.ts';
import { renameTo } from '../kafka/config/entries.ts';
import { BROKER_KEYS, definitionIn, lifetimeOf, misspeltKey, TOPIC_KEY_OF, TOPIC_KEYS } from '../kafka/config/keys.ts';
import { LAST_READ } from '../kafka/config/table.ts';
import { configNumber, configOf, isPartial, scalarText, topicValueText } from '../kafka/config/text.ts';
import { flatten, inUnitOf, isOpen, judgeValue } from '../kafka/config/values.ts';
import type { KafkaVersions } from '../kafka/config/versions.ts';
import type { Host } from './host.ts';
import * as rules from './rules.ts';
import type { Setting } from './setting.ts';

const REFUSED = 'so Kafka refuses the topic';

/** Keys that people put in `config`, and the field of `spec` that each stands for. */
const FIELD_OF: ReadonlyMap<string, string> = new Map([
  ...['partitions', 'num.partitions'].map((key) => [key, 'partitions'] as const),
  ...['replicas', 'replication.factor', 'default.replication.factor'].map((key) => [key, 'replicas'] as const),
  ['topicName', 'topicName'],
]);

interface Remedy {
  readonly advice: string;
  readonly fix: DocumentFix | undefined;
}

function moveToSpec(field: Field, name: string): Remedy {
  const to = field.root.get('spec', name);
  const value = name === 'topicName' ? field.text : configNumber(field);
  const edits = to.node || !value ? undefined : moveField(field, to, value);
  return { advice: `Use \`spec.${name}\`.`, fix: suggestion(`Move it to \`spec.${name}\``, edits) };
}

/** A broker takes some times in hours or minutes, where a topic takes only milliseconds. */
function inMilliseconds(field: Field): Remedy | undefined {
  const [, stem, unit] = /^(.+)\.(seconds|minutes|hours|days)$/.exec(field.name) ?? [];
  const key = TOPIC_KEY_OF.get(`${stem}.ms`) ?? `${stem}.ms`;
  if (!TOPIC_KEYS.has(key)) return undefined;
  const amount = configNumber(field);
  const value = amount === -1 ? amount : inUnitOf(key, `${amount}${unit}`);
  const edits =
    value === undefined || field.parent?.get(key).node
      ? undefined
      : combine(renameKey(field, key), setValue(field, value));
  return { advice: `Use ${code(key)}, in milliseconds.`, fix: suggestion(`Write ${code(`${key}: ${value}`)}`, edits) };
}

function remedyFor(field: Field, version: string, ofBroker: boolean): Remedy | undefined {
  const inSpec = FIELD_OF.get(field.name);
  if (inSpec) return moveToSpec(field, inSpec);
  const own = TOPIC_KEY_OF.get(field.name);
  if (own && definitionIn(TOPIC_KEYS, own, version))
    return { advice: `A topic's is ${code(own)}.`, fix: renameTo(field, own) };
  const meant = ofBroker ? undefined : misspeltKey(TOPIC_KEYS, field.name, version);
  return (
    inMilliseconds(field) ??
    (meant ? { advice: `Did you mean ${code(meant)}?`, fix: renameTo(field, meant) } : undefined)
  );
}

function checkKey(field: Field, { likely, possible }: KafkaVersions): Finding | undefined {
  const { name, keySpan: span } = field;
  if (definitionIn(TOPIC_KEYS, name, likely)) return undefined;
  const removal = suggestion('Remove it', remove(field, { prune: field.parent?.parent?.fields.length === 1 ? 0 : 1 }));
  if (TOPIC_KEYS.has(name)) {
    const certain = !possible.some((version) => definitionIn(TOPIC_KEYS, name, version));
    const message = `Kafka ${likely} refuses a topic with ${code(name)}: Kafka ${lifetimeOf(TOPIC_KEYS, name)}. ${certain ? 'Remove it.' : 'Check your Kafka version.'}`;
    return rules.unknownKey.at(field, message, { span, severity: certain ? 'error' : 'info', fixes: [removal] });
  }
  const ofBroker = BROKER_KEYS.has(name) || droppedPrefix(name, NEWEST) !== undefined;
  const remedy = remedyFor(field, likely, ofBroker);
  const fixes = [remedy?.fix, removal];
  if (!ofBroker && !remedy && possible.some((version) => compareMinors(version, LAST_READ) > 0)) {
    const message = `No Kafka up to ${LAST_READ} has the topic key ${code(name)}. Unless yours is newer and has it, Kafka refuses the topic.`;
    return rules.unknownKey.at(field, message, { span, severity: 'warning', fixes });
  }
  const what = ofBroker ? `${code(name)} is a broker's key` : `Topics have no key ${code(name)}`;
  const advice = remedy?.advice ?? (ofBroker ? "It belongs in the Kafka's `config`." : 'Remove it.');
  return rules.unknownKey.at(field, `${what}, ${REFUSED}. ${advice}`, { span, fixes });
}

function checkEntry(
  field: Field,
  { versions, bidirectional, alterable, warnsOfThrottles }: Setting,
): Finding | undefined {
  const { name } = field;
  if (!field.exists || hasPlaceholder(name)) return undefined;
  if (topicValueText(field) === undefined || (field.isList && bidirectional)) {
    const message = `${code(name)} holds a ${field.isMap ? 'map' : 'list'}, so the operator refuses the topic. Give each key one plain value.`;
    return rules.invalidValue.at(field, message, { fixes: [flatten(field)] });
  }
  const unknown = checkKey(field, versions);
  if (unknown) return unknown;
  const fault = judgeValue(TOPIC_KEYS, field, versions, 'kafka');
  if (fault) {
    const message = `${fault.what}, ${fault.certain ? REFUSED : 'which refuses the topic'}. ${fault.advice}`;
    return rules.invalidValue.at(field, message, { severity: fault.certain ? 'error' : 'info', fixes: [fault.fix] });
  }
  if (name.endsWith('.throttled.replicas')) {
    const message = `A rebalance sets ${code(name)} too, so the operator warns in the status. Remove it when you no longer need it.`;
    return warnsOfThrottles ? rules.throttled.at(field, message, { span: field.keySpan }) : undefined;
  }
  if (!alterable || alterable.has(name)) return undefined;
  const message = `The operator's \`STRIMZI_ALTERABLE_TOPIC_CONFIG\` leaves out ${code(name)}, so a topic that exists keeps its old value. Add the key there, or remove it here.`;
  return rules.notAltered.at(field, message, { span: field.keySpan });
}

const isOn = (field: Field): boolean => scalarText(field)?.trim().toLowerCase() === 'true';

function checkCompactionLag(config: Field): Finding | [] {
  const [least, most] = [config.get('min.compaction.lag.ms'), config.get('max.compaction.lag.ms')];
  const [from = 0, to = 0] = [least, most].map(configNumber);
  if (to < 1 || from <= to) return [];
  return rules.invalidValue.at(
    least,
    `${code(least.name)} is above ${code(most.name)}, ${REFUSED}. Lower it to ${to} or less.`,
  );
}

/** -2 means "as the whole topic", and -1 "without limit". */
function checkLocalRetention(config: Field, unit: string): Finding | [] {
  const [local, whole] = [config.get(`local.retention.${unit}`), config.get(`retention.${unit}`)];
  const [kept, limit] = [local, whole].map(configNumber);
  if (kept === undefined || kept < -1 || limit === undefined || kept === limit) return [];
  if (limit >= 0 && (kept === -1 || kept > limit))
    return rules.invalidValue.at(
      local,
      `${code(local.name)} keeps more than ${code(whole.name)}, ${REFUSED}. Lower it.`,
    );
  if (!isOn(config.get('remote.log.copy.disable'))) return [];
  const message = `With \`remote.log.copy.disable\`, ${code(local.name)} differs from ${code(whole.name)}, ${REFUSED}. Make them equal.`;
  return rules.invalidValue.at(local, message);
}

function lacksTieredStorage({ kafka }: Host): boolean {
  const own = configOf(kafka).get('remote.log.storage.system.enable');
  return !isPartial(kafka) && !kafka.root.get('spec', 'kafka', 'tieredStorage').exists && !isOn(own) && !isOpen(own);
}

/** Kafka checks these from 3.6. */
function checkTiering(config: Field, { versions, host }: Setting): Finding[] {
  const enabled = config.get('remote.storage.enable');
  if (!isOn(enabled) || compareMinors(versions.likely, '3.6') < 0) return [];
  const findings = ['ms', 'bytes'].flatMap((unit) => checkLocalRetention(config, unit));
  if (host && lacksTieredStorage(host)) {
    const message = `The Kafka ${code(host.kafka.name)} has no \`tieredStorage\`, ${REFUSED}. Set that up, or remove ${code(enabled.name)}.`;
    findings.push(rules.invalidValue.at(enabled, message));
  }
  const policy = config.get('cleanup.policy');
  if (!isOpen(policy) && topicValueText(policy)?.includes('compact'))
    findings.push(
      rules.invalidValue.at(policy, `A compacted topic cannot use remote storage, ${REFUSED}. Choose one of the two.`),
    );
  return findings;
}

export const checkConfig = (config: Field, setting: Setting): Finding[] =>
  config.fields
    .flatMap((field) => checkEntry(field, setting) ?? [])
    .concat(checkCompactionLag(config), checkTiering(config, setting));
