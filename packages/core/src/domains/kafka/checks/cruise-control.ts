/** What Cruise Control needs of its cluster. */

import { code, listOf, plural } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import type { Field } from '../../../source/field.ts';
import type { ClusterModel } from '../cluster/resolve.ts';
import { wholeNumber } from '../nodes/pools.ts';
import { kafkaSpec, REFUSED } from './parts.ts';
import { cruiseControlNeedsBrokers, ignoredCruiseControlSetting } from './rules/components.ts';

const TOPIC = 'cruise.control.metrics.topic';

function checkMetricsTopic(model: ClusterModel, brokers: number | undefined): Finding[] {
  const config = kafkaSpec(model).get('config');
  const [own, inSync] = [config.get(`${TOPIC}.replication.factor`), config.get(`${TOPIC}.min.insync.replicas`)];
  const malformed = [own, inSync, config.get(`${TOPIC}.num.partitions`)].filter(
    (field) => field.text !== undefined && !field.unknown && field.int === undefined && !/^[+-]?\d+$/.test(field.text),
  );
  if (malformed.length > 0) {
    return malformed.map((field) =>
      cruiseControlNeedsBrokers.at(
        field,
        `${code(field.name)} is ${code(field.text ?? '')}, ${REFUSED}. Use a whole number.`,
      ),
    );
  }
  const written = own.exists ? own : config.get('default.replication.factor');
  const factor = written.exists || model.facts.kafka.fragment ? wholeNumber(written) : 1;
  if (factor === undefined) return [];
  // The broker-wide default has a rule of its own.
  if (own.exists && brokers && factor > brokers) {
    const message = `Cruise Control’s metrics topic asks for ${factor} replicas on ${plural(brokers, 'broker')}, ${REFUSED}. Lower it to ${brokers}.`;
    return [cruiseControlNeedsBrokers.at(own, message)];
  }
  if ((wholeNumber(inSync) ?? 0) <= Math.max(factor, 0)) return [];
  const message = `Cruise Control’s metrics topic needs ${inSync.text} replicas in sync and has ${factor}, ${REFUSED}. Lower this, or raise ${code(own.name)}.`;
  return [cruiseControlNeedsBrokers.at(inSync, message)];
}

function checkOverrides({ cluster }: ClusterModel, spec: Field, counted: boolean): Finding[] {
  const brokers = new Set(cluster.nodes.filter(({ roles }) => roles.includes('broker')).map(({ id }) => id));
  const certain =
    counted &&
    brokers.size > 0 &&
    cluster.nodes.every(({ idSource }) => idSource === 'status' || idSource === 'pinned');
  const seen = new Set<number>();
  const ids = spec.get('brokerCapacity', 'overrides').items.flatMap((override) => override.get('brokers').items);
  return ids.flatMap((field) => {
    const id = field.int;
    if (id === undefined) return [];
    const repeated = seen.has(id);
    seen.add(id);
    if (!repeated && (!counted || brokers.has(id))) return [];
    const cause = repeated ? `Broker ${id} already has a capacity override` : `No broker has the ID ${id}`;
    return ignoredCruiseControlSetting.at(field, `${cause}, so the operator ignores this one. Remove or renumber it.`, {
      severity: repeated || certain ? 'warning' : 'info',
    });
  });
}

function checkGoals(config: Field): Finding[] {
  const [anomalies, defaults] = [config.get('anomaly.detection.goals'), config.get('default.goals')];
  if ([anomalies, defaults].some((field) => field.string === undefined || field.unknown)) return [];
  const goalsOf = (field: Field): string[] => (field.string ?? '').split(',').flatMap((goal) => goal.trim() || []);
  const known = new Set(goalsOf(defaults));
  const extra = goalsOf(anomalies).filter((goal) => !known.has(goal));
  const names = extra.map((goal) => code(goal.slice(goal.lastIndexOf('.') + 1)));
  const message = `\`default.goals\` lacks ${listOf(names, 'and', 3)}, so the operator replaces \`anomaly.detection.goals\` with the default goals. Keep to those.`;
  return extra.length > 0 ? [ignoredCruiseControlSetting.at(anomalies, message, { span: anomalies.keySpan })] : [];
}

/** `brokers` is undefined where the files may not show them all. */
export function checkCruiseControl(model: ClusterModel, brokers: number | undefined): Finding[] {
  const spec = model.facts.kafka.root.get('spec', 'cruiseControl');
  if (!spec.isMap) return [];
  const alone = `Cruise Control needs two brokers and the cluster has one, ${REFUSED}. Add a broker, or remove \`cruiseControl\`.`;
  return [
    ...(brokers === 1 ? [cruiseControlNeedsBrokers.at(spec, alone)] : checkMetricsTopic(model, brokers)),
    ...checkOverrides(model, spec, brokers !== undefined && model.cluster.nodes.length > 0),
    ...checkGoals(spec.get('config')),
  ];
}
