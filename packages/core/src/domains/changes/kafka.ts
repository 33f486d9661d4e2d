/** Edits to a Kafka. */
import { valueAt } from '../../base/json.ts';
import { code } from '../../base/words.ts';
import { compareMinors } from '../../model/releases/kafka.ts';
import { type Difference, lostIn } from './differences.ts';
import {
  cutsOff,
  type Edit,
  type Effect,
  integerOf,
  type Judge,
  refused,
  restarts,
  unjudged,
  weakens,
} from './effect.ts';
import type { Side } from './inventory.ts';
import { judgeListener } from './listeners.ts';
import { judgeBrokerCount } from './pools.ts';
import { isPodField, judgeSharedPodField, poolsInUse, restartsBrokers, restartsNodes } from './restarts.ts';
import { judgeSetting } from './settings.ts';
import { judgeStorage } from './storage.ts';

/** Common settings that a broker reads only when it starts. */
const READ_ONLY = new Set(
  `auto.create.topics.enable auto.leader.rebalance.enable delete.topic.enable group.initial.rebalance.delay.ms
  log.retention.check.interval.ms log.retention.hours log.retention.minutes offsets.retention.minutes
  offsets.topic.replication.factor replica.selector.class transaction.state.log.min.isr
  transaction.state.log.replication.factor`.split(/\s+/),
);

const configOf = ({ content }: Side): unknown => valueAt(content, 'spec', 'kafka', 'config');

function judgeConfig(difference: Difference, edit: Edit): Effect | undefined {
  const key = difference.path[3] ?? '';
  if (key === 'allow.everyone.if.no.acl.found') {
    if (difference.after === 'true') return weakens('so everyone may use whatever has no ACL');
    return difference.before === 'true'
      ? cutsOff('so whatever has no ACL is closed to all', 'Give each user its ACLs first.')
      : undefined;
  }
  const [before, after] = [{ broker: configOf(edit.before) }, { broker: configOf(edit.after) }];
  const replicas = integerOf(valueAt(after.broker, 'default.replication.factor'));
  const effect = judgeSetting(difference, before, after, { replicas, isAssumed: false });
  // The operator compares with the running value, which an unset key does not show.
  const rolls = READ_ONLY.has(key) && difference.before !== undefined && difference.after !== undefined;
  return rolls && (effect?.consequence ?? 'safe') === 'safe' ? restartsBrokers(edit) : effect;
}

function judgeVersion({ before, after }: Difference, edit: Edit): Effect | undefined {
  if (before === undefined || after === undefined) return undefined;
  const metadata = String(valueAt(edit.before.content, 'spec', 'kafka', 'metadataVersion') ?? before);
  if (edit.before.cluster?.kraft.released === 'kraft' && compareMinors(String(after), metadata) < 0)
    return refused(
      `but the metadata is at version ${code(metadata)} already, so the operator refuses to go back`,
      'Stay on this version, or restore into a new cluster.',
    );
  return restartsNodes(edit, 'every Kafka pod');
}

function judgeAuthorization(difference: Difference): Effect | undefined {
  const { field, before, after } = difference;
  if (field.endsWith('.superUsers')) {
    return lostIn(difference).length > 0
      ? cutsOff('so a former super user may do only what its ACLs allow', 'Give it the ACLs that it needs first.')
      : weakens('and a super user may do anything');
  }
  if (field !== 'spec.kafka.authorization') return undefined;
  if (after === undefined) return weakens('so every client may do anything');
  return cutsOff(
    before === undefined
      ? 'so clients may do only what they are granted'
      : 'so the grants of the old authorizer no longer count',
    'Name the clients in `superUsers` until each has its grants.',
  );
}

const COMPONENTS: Readonly<Record<string, string>> = {
  entityOperator: 'the Entity Operator',
  cruiseControl: 'Cruise Control',
  kafkaExporter: 'Kafka Exporter',
  zookeeper: 'the ZooKeeper pods',
};

function judgeComponent(difference: Difference, edit: Edit): Effect | undefined {
  const { field, path } = difference;
  const component = path[1] ?? '';
  if (!Object.hasOwn(COMPONENTS, component)) return undefined;
  if (component === 'zookeeper' && edit.after.cluster?.kraft.released !== 'zookeeper') return undefined;
  const restart = restarts(`which restarts ${COMPONENTS[component]}`);
  if (field.startsWith('spec.zookeeper.storage')) return judgeStorage(difference, edit, restart);
  return isPodField(field.replace(/^spec\.\w+\.(?:(?:topic|user)Operator\.)?/, '')) ? restart : undefined;
}

export const judgeKafka: Judge = (difference, edit) => {
  const { field, path } = difference;
  if (path[0] !== 'spec') return undefined;
  if (path[1] !== 'kafka') return judgeComponent(difference, edit);
  const hasPools = poolsInUse(edit.before) || poolsInUse(edit.after);
  switch (path[2]) {
    case 'listeners':
      return field.startsWith('spec.kafka.listeners[]') ? judgeListener(difference, edit) : undefined;
    case 'config':
      return judgeConfig(difference, edit);
    case 'version':
      return judgeVersion(difference, edit);
    case 'metadataVersion':
      return compareMinors(String(difference.after), String(difference.before)) > 0
        ? unjudged('after which Kafka cannot be downgraded')
        : undefined;
    case 'authorization':
      return judgeAuthorization(difference);
    case 'rack':
      return restartsBrokers(edit);
    case 'replicas':
      return hasPools ? undefined : judgeBrokerCount(difference, edit);
    case 'storage':
      return hasPools ? undefined : judgeStorage(difference, edit, restartsBrokers(edit));
    default:
      return isPodField(field.slice('spec.kafka.'.length)) ? judgeSharedPodField(difference, edit) : undefined;
  }
};
