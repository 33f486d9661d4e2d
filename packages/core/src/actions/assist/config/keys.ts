/** Kafka's own keys, as fields that completion and hover can describe. */
import { code } from '../../../base/words.ts';
import { droppedPrefix, fieldInstead } from '../../../domains/kafka/config/dropped.ts';
import {
  BROKER_KEY_OF,
  BROKER_KEYS,
  definitionIn,
  type KeyDefinition,
  type Keys,
  lifetimeOf,
  TOPIC_KEY_OF,
  TOPIC_KEYS,
} from '../../../domains/kafka/config/keys.ts';
import { expectation } from '../../../domains/kafka/config/values.ts';
import { kafkaVersionsOf } from '../../../domains/kafka/config/versions.ts';
import { resolveTopics } from '../../../domains/topics/index.ts';
import { FLAG, INTEGER, oneOf, TEXT } from '../../../model/releases/fields/build.ts';
import type { FieldSpec, ResolvedShape } from '../../../model/releases/fields/shape.ts';
import { minorOf } from '../../../model/releases/kafka.ts';
import type { Context } from '../context.ts';
import { isAt, type Place } from '../place.ts';
import { BROKER_WORDS } from './broker-words.ts';
import { TOPIC_WORDS } from './topic-words.ts';

interface Words {
  readonly does: string;
  readonly byDefault: string | undefined;
}

const parse = (rows: string): ReadonlyMap<string, Words> =>
  new Map(
    rows.split('\n').map((row) => {
      const [key = '', does = '', byDefault] = row.split(' | ');
      return [key, { does, byDefault }];
    }),
  );

const [OF_BROKER, OF_TOPIC] = [parse(BROKER_WORDS), parse(TOPIC_WORDS)];

function wordsFor(keys: Keys, name: string): string[] {
  const topicKey = keys === TOPIC_KEYS ? name : TOPIC_KEY_OF.get(name);
  const { does, byDefault } = (topicKey ? OF_TOPIC.get(topicKey) : OF_BROKER.get(name)) ?? {};
  const brokerKey = BROKER_KEY_OF.get(name);
  const inherited =
    keys === TOPIC_KEYS
      ? brokerKey && `Without it, the brokers' ${code(brokerKey)} counts.`
      : topicKey && `It holds for topics that do not set ${code(topicKey)}.`;
  return [does, inherited, byDefault && `Kafka's default: ${byDefault}.`].filter((part): part is string =>
    Boolean(part),
  );
}

function shapeOf({ type, values }: KeyDefinition): ResolvedShape {
  if (type === 'boolean') return FLAG;
  if (type === 'short' || type === 'int' || type === 'long') return INTEGER;
  if (type === 'double') return { type: 'number' };
  if (!values) return TEXT;
  return type === 'list' ? oneOf(...values, values.join(',')) : oneOf(...values);
}

function tableAt(place: Place): Keys | undefined {
  const { kind } = place.subject;
  if (kind === 'Kafka' && isAt(place, 'spec', 'kafka', 'config')) return BROKER_KEYS;
  return kind === 'KafkaTopic' && isAt(place, 'spec', 'config') ? TOPIC_KEYS : undefined;
}

function kafkaVersionAt({ target }: Place, { analysis: { index }, resource }: Context): string {
  if (!resource) return minorOf(target.release.kafkaVersions.at(-1) ?? '');
  const { declared, kafkas } = resolveTopics(index);
  const owner = kafkas[declared.findIndex((topic) => topic.resource === resource)] ?? resource;
  return kafkaVersionsOf(owner, index.releaseOf(owner)).likely;
}

function describe(keys: Keys, name: string, version: string, dropped: string | undefined): FieldSpec | undefined {
  const present = definitionIn(keys, name, version);
  const definition = present ?? keys.get(name)?.at(-1);
  if (!definition) return dropped ? { name, shape: { type: 'any' }, doc: dropped } : undefined;
  const shape = shapeOf(definition);
  const lifetime = lifetimeOf(keys, name);
  const plain = shape.type === 'boolean' || definition.type === 'string' || definition.type === 'word';
  const parts = [
    dropped,
    !present && `**Not in Kafka ${version}.**`,
    wordsFor(keys, name).join(' '),
    !plain && `It takes ${expectation(definition)}.`,
    lifetime && `Kafka ${lifetime}.`,
  ];
  return { name, shape, doc: parts.filter(Boolean).join('\n\n') };
}

function droppedNote(keys: Keys, name: string, { target: { release } }: Place): string | undefined {
  const prefix = keys === BROKER_KEYS ? droppedPrefix(name, release) : undefined;
  const instead = fieldInstead(name);
  return (
    prefix &&
    `**Strimzi ${release.id} drops this key**, like others that start with ${code(prefix)}.${instead ? ` Use ${code(instead)}.` : ''}`
  );
}

/** The keys that have an effect at a place. Undefined unless it is a Kafka's or a topic's `config`. */
export function configKeys(place: Place, context: Context): FieldSpec[] | undefined {
  const keys = tableAt(place);
  if (!keys) return undefined;
  const version = kafkaVersionAt(place, context);
  return [...keys.keys()]
    .filter(
      (name) => definitionIn(keys, name, version) && !name.startsWith('internal.') && !droppedNote(keys, name, place),
    )
    .sort()
    .flatMap((name) => describe(keys, name, version, undefined) ?? []);
}

/** One key of a `config`, also where it is dropped or belongs to another Kafka version. */
export function configKey(place: Place, context: Context, name: string): FieldSpec | undefined {
  const keys = tableAt(place);
  return keys && describe(keys, name, kafkaVersionAt(place, context), droppedNote(keys, name, place));
}
