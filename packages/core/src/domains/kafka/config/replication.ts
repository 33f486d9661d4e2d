/** The replication settings of `spec.kafka.config`, against the brokers and against each other. */
import { code, listOf, plural } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import { suggestion } from '../../../model/rule.ts';
import { setEntries, setValue } from '../../../source/edit.ts';
import type { Field } from '../../../source/field.ts';
import * as rules from './rules.ts';
import { configNumber } from './text.ts';
import { capsMinIsr, minIsrOutcome } from './versions.ts';

export const MIN_ISR = 'min.insync.replicas';
export const DEFAULT_FACTOR = 'default.replication.factor';
const OFFSETS_FACTOR = 'offsets.topic.replication.factor';
const TRANSACTIONS_FACTOR = 'transaction.state.log.replication.factor';
const TRANSACTIONS_MIN_ISR = 'transaction.state.log.min.isr';

/** Kafka's defaults. */
const DEFAULTS: Readonly<Record<string, number>> = {
  [MIN_ISR]: 1,
  [DEFAULT_FACTOR]: 1,
  [OFFSETS_FACTOR]: 3,
  [TRANSACTIONS_FACTOR]: 3,
  [TRANSACTIONS_MIN_ISR]: 2,
};

const HELD_TO_BROKERS = [DEFAULT_FACTOR, OFFSETS_FACTOR, TRANSACTIONS_FACTOR, TRANSACTIONS_MIN_ISR];

function checkFactor(field: Field, brokers: number): Finding | [] {
  const value = configNumber(field) ?? 0;
  if (value <= brokers) return [];
  const message = `${code(field.name)} is ${value} and the cluster has ${plural(brokers, 'broker')}, so the operator refuses it. Lower it, or add brokers.`;
  return rules.factorAboveBrokers.at(field, message, {
    fixes: [suggestion(`Lower it to ${brokers}`, setValue(field, brokers))],
  });
}

function checkOffsets(config: Field, brokers: number): Finding | [] {
  if (brokers >= 3 || config.get(OFFSETS_FACTOR).exists) return [];
  const message = `\`${OFFSETS_FACTOR}\` is 3 unless it is set, and the cluster has ${plural(brokers, 'broker')}, so on a new cluster no consumer group works. Set it to ${brokers}.`;
  const fix = suggestion(`Set it to ${brokers}`, setValue(config.get(OFFSETS_FACTOR), brokers));
  return rules.offsetsNeedBrokers.at(config, message, { fixes: [fix] });
}

function checkUnset(config: Field, brokers: number): Finding | [] {
  const unset = [DEFAULT_FACTOR, MIN_ISR].filter((key) => !config.get(key).exists);
  if (brokers < 2 || unset.length === 0) return [];
  const factor = configNumber(config.get(DEFAULT_FACTOR)) ?? Math.min(brokers, 3);
  const values = Object.fromEntries(unset.map((key) => [key, key === MIN_ISR ? (factor > 2 ? 2 : 1) : factor]));
  const message = `Without ${listOf(unset.map(code))}, Kafka's default of 1 holds, so losing one of the ${brokers} brokers can lose records. The operator says so in the status.`;
  const title = `Set ${listOf(Object.entries(values).map(([key, value]) => code(`${key}: ${value}`)))}`;
  return rules.replicationUnset.at(config, message, {
    fixes: [suggestion(title, setEntries(config, values))],
  });
}

/** `partial`: a key that is not written may be set elsewhere. */
export function checkMinIsr(config: Field, partial: boolean, version: string): Finding[] {
  const numberOf = (key: string): number | undefined =>
    config.get(key).exists ? configNumber(config.get(key)) : partial ? undefined : DEFAULTS[key];
  const pairs = [
    [MIN_ISR, [DEFAULT_FACTOR, OFFSETS_FACTOR]],
    [TRANSACTIONS_MIN_ISR, [TRANSACTIONS_FACTOR]],
  ] as const;
  return pairs.flatMap(([key, factors]) => {
    const least = numberOf(key) ?? 0;
    const below = factors.filter((factor) => {
      const value = numberOf(factor) ?? 0;
      return value > 0 && value < least;
    });
    const field = [key, ...below].map((name) => config.get(name)).find(({ exists }) => exists);
    if (below.length === 0 || !field) return [];
    const those = listOf(below.map((factor) => `${code(factor)} is ${numberOf(factor)}`));
    const message = `${code(key)} is ${least}, but ${those}. For the topics made so, ${minIsrOutcome(version)}. Keep it below the replication factor.`;
    return rules.minIsrAboveReplicas.at(field, message, { severity: capsMinIsr(version) ? 'info' : 'warning' });
  });
}

export function checkAgainstBrokers(config: Field, partial: boolean, brokers: number): Finding[] {
  const written = HELD_TO_BROKERS.flatMap((key) => checkFactor(config.get(key), brokers));
  if (partial) return written;
  // A Kafka with no `config` at all is a sketch: it hears what will not work, and gets no advice.
  return written.concat(checkOffsets(config, brokers), config.isMap ? checkUnset(config, brokers) : []);
}
