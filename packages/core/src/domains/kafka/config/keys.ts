import { distance } from 'fastest-levenshtein';
import { addTo } from '../../../base/collections.ts';
import { compareMinors } from '../../../model/releases/kafka.ts';
import { BROKER_TABLE, type KeyTable, TOPIC_TABLE } from './table.ts';

/**
 * Kafka's types, and four narrower ones. `name`: text that is not empty. `word`: one of its values, in any case.
 * `version`: a Kafka version. `replicas`: `*`, or a list of `partition:broker`.
 */
export type KeyType =
  'boolean' | 'short' | 'int' | 'long' | 'double' | 'string' | 'list' | 'name' | 'word' | 'version' | 'replicas';

/** What a key takes in one span of Kafka's minor versions. */
export interface KeyDefinition {
  readonly type: KeyType;
  readonly min?: number;
  readonly max?: number;
  readonly values?: readonly string[];
  readonly since?: string;
  readonly until?: string;
}

/** Each key's definitions, oldest first. */
export type Keys = ReadonlyMap<string, readonly KeyDefinition[]>;

function parse(table: KeyTable): Keys {
  const keys = new Map<string, KeyDefinition[]>();
  for (const [takes, names] of Object.entries(table)) {
    const [type, limits = ''] = takes.split(' ') as [KeyType, string?];
    const [min, max] = limits.includes('..') ? limits.split('..').map((end) => (end ? Number(end) : undefined)) : [];
    const values = limits.includes('|') ? limits.split('|') : undefined;
    for (const [, name = '', since, until] of names.matchAll(/([\w.]+)(?:>([\d.]+))?(?:<([\d.]+))?/g))
      addTo(keys, name, { type, min, max, values, since, until });
  }
  for (const definitions of keys.values())
    definitions.sort((a, b) => compareMinors(a.since ?? '0.0', b.since ?? '0.0'));
  return keys;
}

export const BROKER_KEYS = parse(BROKER_TABLE);
export const TOPIC_KEYS = parse(TOPIC_TABLE);

export const definitionIn = (keys: Keys, key: string, version: string): KeyDefinition | undefined =>
  keys
    .get(key)
    ?.find(
      ({ since, until }) =>
        !(since && compareMinors(version, since) < 0) && !(until && compareMinors(version, until) > 0),
    );

/** Completes "Kafka …" for a key that only some versions have. */
export function lifetimeOf(keys: Keys, key: string): string | undefined {
  const [since, until] = [keys.get(key)?.[0]?.since, keys.get(key)?.at(-1)?.until];
  if (since && until) return `has it from ${since} to ${until}`;
  return since ? `has it from ${since}` : until && `has it up to ${until}`;
}

/** Where a broker's key is not just the topic's, or that with `log.` in front. */
const RENAMED: Readonly<Record<string, string>> = {
  'delete.retention.ms': 'log.cleaner.delete.retention.ms',
  'file.delete.delay.ms': 'log.segment.delete.delay.ms',
  'flush.messages': 'log.flush.interval.messages',
  'flush.ms': 'log.flush.interval.ms',
  'max.compaction.lag.ms': 'log.cleaner.max.compaction.lag.ms',
  'max.message.bytes': 'message.max.bytes',
  'min.cleanable.dirty.ratio': 'log.cleaner.min.cleanable.ratio',
  'min.compaction.lag.ms': 'log.cleaner.min.compaction.lag.ms',
  'segment.index.bytes': 'log.index.size.max.bytes',
  'segment.jitter.ms': 'log.roll.jitter.ms',
  'segment.ms': 'log.roll.ms',
};

/** For a topic's key, the broker's key that gives its default. */
export const BROKER_KEY_OF: ReadonlyMap<string, string> = new Map(
  [...TOPIC_KEYS.keys()].flatMap((key) => {
    const broker = RENAMED[key] ?? [key, `log.${key}`].find((name) => BROKER_KEYS.has(name));
    return broker ? [[key, broker] as const] : [];
  }),
);

export const TOPIC_KEY_OF: ReadonlyMap<string, string> = new Map([...BROKER_KEY_OF].map(([own, key]) => [key, own]));

const letters = (key: string): string => key.toLowerCase().replace(/[^a-z\d]/g, '');

/** The key that is at most two letters away. Anything further may be a plugin's key, or a newer Kafka's. */
export function misspeltKey(keys: Keys, written: string, version: string): string | undefined {
  if (written.length > 100) return undefined;
  const own = letters(written);
  let [best, least]: [string | undefined, number] = [undefined, 3];
  for (const key of keys.keys()) {
    if (Math.abs(key.length - written.length) > 6) continue;
    const edits = distance(own, letters(key));
    if (edits < least && definitionIn(keys, key, version)) [best, least] = [key, edits];
  }
  return best;
}
