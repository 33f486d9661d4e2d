/** A topic's numbers, each with where it came from. */
import { code, plural } from '../../base/words.ts';
import type { Field } from '../../source/field.ts';
import { DEFAULT_FACTOR, MIN_ISR } from '../kafka/config/replication.ts';
import { configNumber, configOf, isPartial } from '../kafka/config/text.ts';
import { capsMinIsr } from '../kafka/config/versions.ts';
import type { Host } from './host.ts';
import type { Declared } from './read.ts';
import type { Figure, TopicDetail, TopicSetting } from './types.ts';

export type Figures = Pick<TopicDetail, 'partitions' | 'replicas' | 'minInsyncReplicas' | 'tolerance'>;

function written(field: Field, source: 'topic' | 'cluster', owner: string): TopicSetting {
  const value = configNumber(field);
  const { span, name } = field;
  if (value !== undefined && value >= 1) return { value, source, reason: `${owner} sets ${code(name)}.`, span };
  const fault = field.unknown ? 'holds a placeholder' : 'is not a whole number above zero';
  return { value: null, source: 'unknown', reason: `${code(name)} ${fault}.`, span };
}

/** Kafka's default for all three is 1. */
function settingOf(own: Field, brokerKey: string, host: Host | undefined): TopicSetting {
  if (own.exists) return written(own, 'topic', 'The KafkaTopic');
  const inherited = host && configOf(host.kafka).get(brokerKey);
  if (host && inherited?.exists) return written(inherited, 'cluster', `The Kafka ${code(host.kafka.name)}`);
  const opaque = [own.parent, own.root.get('spec')].some((map) => map?.exists && !map.isMap);
  if (!host || isPartial(host.kafka) || opaque) {
    const reason = `It is left to the brokers' ${code(brokerKey)}, which the files do not show.`;
    return { value: null, source: 'unknown', reason, span: null };
  }
  const reason = `Neither the topic nor the Kafka's ${code(brokerKey)} sets it, so Kafka's default holds.`;
  return { value: 1, source: 'default', reason, span: null };
}

function toleranceOf(replicas: TopicSetting, minIsr: TopicSetting, host: Host | undefined): Figure {
  if (replicas.value === null) return { value: null, reason: 'Its replicas are not known.', span: replicas.span };
  if (replicas.value > (host?.brokers ?? replicas.value))
    return { value: null, reason: 'It has more replicas than there are brokers.', span: replicas.span };
  if (replicas.value === 1 && minIsr.value === null)
    return { value: 0, reason: 'Each partition is on one broker only.', span: replicas.span };
  if (minIsr.value === null) return { value: null, reason: `Its \`${MIN_ISR}\` is not known.`, span: minIsr.span };
  const span = minIsr.span ?? replicas.span;
  const needs = `It has ${plural(replicas.value, 'replica')}, and a write with \`acks=all\` needs ${minIsr.value}`;
  if (minIsr.value > replicas.value) {
    const capped = !host || capsMinIsr(host.versions.likely);
    const outcome = capped
      ? 'From Kafka 3.7 it needs all that there are'
      : 'Such writes fail even with every broker up';
    return { value: 0, reason: `${needs}. ${outcome}.`, span };
  }
  const spare = replicas.value - minIsr.value;
  const spareVotes = Math.floor(((host?.controllers ?? 0) - 1) / 2);
  if (!host || host.combined === 0 || Math.min(spare, host.combined) <= spareVotes)
    return { value: spare, reason: `${needs}.`, span };
  const reason = `${needs}. But brokers are also controllers, and the quorum of ${host.controllers} can lose only ${spareVotes}.`;
  return { value: spareVotes, reason, span };
}

export function figuresOf({ spec }: Declared, host: Host | undefined): Figures {
  const partitions = settingOf(spec.get('partitions'), 'num.partitions', host);
  const replicas = settingOf(spec.get('replicas'), DEFAULT_FACTOR, host);
  const minInsyncReplicas = settingOf(spec.get('config', MIN_ISR), MIN_ISR, host);
  return { partitions, replicas, minInsyncReplicas, tolerance: toleranceOf(replicas, minInsyncReplicas, host) };
}
