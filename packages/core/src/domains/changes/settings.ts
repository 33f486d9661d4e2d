/** Kafka's settings for a topic, and the broker's defaults for them. */
import { valueAt } from '../../base/json.ts';
import { plural } from '../../base/words.ts';
import type { Difference } from './differences.ts';
import { cutsOff, type Effect, integerOf, losesData, safe, unjudged, weakens } from './effect.ts';

/** A topic's own `config`, and its brokers'. For the brokers themselves there is no topic. */
export interface Settings {
  readonly topic?: unknown;
  readonly broker: unknown;
}

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];

/** For each setting of a topic: Kafka's default, and the broker's keys for it with their units, the strongest first. */
const INHERITED = {
  'retention.ms': [7 * DAY, { 'log.retention.ms': 1, 'log.retention.minutes': MINUTE, 'log.retention.hours': HOUR }],
  'retention.bytes': [-1, { 'log.retention.bytes': 1 }],
  'min.insync.replicas': [1, { 'min.insync.replicas': 1 }],
  'max.message.bytes': [1_048_588, { 'message.max.bytes': 1 }],
} as const;

type NumericKey = keyof typeof INHERITED;

/** NaN where it is no number. A negative one sets no limit. */
function numberIn({ topic, broker }: Settings, key: NumericKey): number {
  const [standard, brokerKeys] = INHERITED[key];
  const written = Object.entries(brokerKeys).map(([name, unit]) => [valueAt(broker, name), unit] as const);
  const [value, unit] = [[valueAt(topic, key), 1] as const, ...written].find(([one]) => one !== undefined) ?? [
    standard,
    1,
  ];
  const number = integerOf(value) ?? Number.NaN;
  return number < 0 ? Number.POSITIVE_INFINITY : number * unit;
}

const policiesIn = ({ topic, broker }: Settings): string[] =>
  String(valueAt(topic, 'cleanup.policy') ?? valueAt(broker, 'log.cleanup.policy') ?? 'delete').split(/\W+/);

function duration(ms: number): string {
  if (ms === Number.POSITIVE_INFINITY) return 'ever';
  const [size, name] = (
    [
      [DAY, 'day'],
      [HOUR, 'hour'],
      [MINUTE, 'minute'],
    ] as const
  ).find(([unit]) => ms % unit === 0) ?? [1, 'millisecond'];
  return plural(ms / size, name);
}

const COPY_FIRST = 'Let every consumer catch up first, and copy what must be kept.';

function judgePolicy(before: Settings, after: Settings): Effect {
  const gains = (policy: string): boolean => policiesIn(after).includes(policy) && !policiesIn(before).includes(policy);
  if (gains('compact'))
    return losesData('so only the last record of each key is kept, and records with no key are refused', COPY_FIRST);
  const isEndless = (['retention.ms', 'retention.bytes'] as const).every(
    (key) => numberIn(after, key) === Number.POSITIVE_INFINITY,
  );
  return gains('delete') && !isEndless
    ? losesData('so records past the retention are now deleted', COPY_FIRST)
    : safe();
}

interface Scope {
  /** The topic's replicas, or the brokers' default. */
  readonly replicas: number | undefined;
  /** The Kafka is not in the files, so Kafka's own defaults stand in for its settings. */
  readonly isAssumed: boolean;
}

/** Judges by the value in effect on each side, so a setting that only repeats its default is safe. */
export function judgeSetting(
  difference: Difference,
  before: Settings,
  after: Settings,
  scope: Scope,
): Effect | undefined {
  const name = difference.path.at(-1) ?? '';
  if (name === 'unclean.leader.election.enable')
    return difference.after === 'true'
      ? weakens('so a replica that is behind may become leader, and drop what it lacks')
      : undefined;
  if (name === 'cleanup.policy' || name === 'log.cleanup.policy')
    return String(difference.after).includes('${') ? undefined : judgePolicy(before, after);
  const key = (Object.keys(INHERITED) as NumericKey[]).find(
    (one) => one === name || Object.hasOwn(INHERITED[one][1], name),
  );
  if (!key) return undefined;
  const [was, now] = [numberIn(before, key), numberIn(after, key)];
  if (Number.isNaN(was) || Number.isNaN(now)) return undefined;
  const isGuess = scope.isAssumed && (difference.before === undefined || difference.after === undefined);
  const given = isGuess ? ', if the brokers have Kafka’s default' : '';
  const harmless = (clause?: string): Effect => (isGuess ? unjudged(clause && clause + given) : safe(clause));
  if (was === now) return harmless('which is the value in effect already');
  if (key === 'min.insync.replicas') {
    if (now < was)
      return weakens(`so a write is acknowledged once ${plural(now, 'replica has', 'replicas have')} it${given}`);
    return scope.replicas !== undefined && now >= scope.replicas
      ? weakens(
          `so with ${plural(scope.replicas, 'replica')}, writes with \`acks=all\` fail whenever a broker restarts`,
          'Keep it below the number of replicas.',
        )
      : harmless();
  }
  if (key === 'max.message.bytes') {
    if (now > was) return harmless();
    // Without the old value, a lower limit than Kafka's default is no sign that anything larger is sent.
    return isGuess
      ? undefined
      : cutsOff('so larger batches are refused', 'Check the size of what producers send first.');
  }
  if (!policiesIn(after).includes('delete')) return harmless('which has no effect while the log is only compacted');
  const kept =
    key === 'retention.ms'
      ? `so records are kept for ${duration(now)} in place of ${duration(was).replace(/^ever/, 'for ever')}`
      : undefined;
  if (now > was) return harmless(kept);
  return losesData(
    `${kept ? `${kept}, and older ones are deleted` : 'so the oldest records past that size are deleted'}${given}`,
    COPY_FIRST,
  );
}
