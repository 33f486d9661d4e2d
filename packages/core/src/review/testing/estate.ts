import { analyze, compare } from '../../index.ts';
import { yamlOf } from './designs.ts';

const resource = (kind: string, name: string, spec: object, cluster = 'main') => ({
  apiVersion: 'kafka.strimzi.io/v1',
  kind,
  metadata: { name, namespace: 'kafka', labels: cluster ? { 'strimzi.io/cluster': cluster } : { team: 'data' } },
  spec,
});

const claim = (id: number) => ({ id, type: 'persistent-claim', size: '100Gi', class: 'standard' });

/** A sound cluster with a resource of each kind, by short names. Each call makes a fresh one to edit. */
export const estate = () => ({
  kafka: resource(
    'Kafka',
    'main',
    {
      kafka: {
        version: '4.3.0',
        listeners: [
          {
            name: 'tls',
            port: 9093,
            type: 'internal',
            tls: true,
            authentication: { type: 'tls' },
            networkPolicyPeers: [{ podSelector: { matchLabels: { app: 'shop' } } }],
          },
          {
            name: 'edge',
            port: 9094,
            type: 'ingress',
            tls: true,
            authentication: { type: 'scram-sha-512' },
            configuration: {
              class: 'nginx',
              hostTemplate: 'in{nodeId}.example.com',
              advertisedHostTemplate: 'b{nodeId}.example.com',
              bootstrap: { host: 'kafka.example.com', alternativeNames: ['old.example.com'] },
              brokers: [{ broker: 0, advertisedPort: 8443 }],
            },
          },
        ],
        authorization: { type: 'simple', superUsers: ['CN=admin'] },
        config: { 'default.replication.factor': 3, 'min.insync.replicas': 2, 'log.retention.hours': 72 },
        jvmOptions: { '-Xmx': '2g' },
      },
      entityOperator: { topicOperator: {}, userOperator: { reconciliationIntervalMs: 60_000 } },
    },
    '',
  ),
  brokers: resource('KafkaNodePool', 'brokers', {
    replicas: 3,
    roles: ['broker'],
    storage: { type: 'jbod', volumes: [claim(0), claim(1)] },
    resources: { requests: { cpu: '500m', memory: '4Gi' } },
  }),
  controllers: resource('KafkaNodePool', 'controllers', {
    replicas: 3,
    roles: ['controller'],
    storage: { type: 'persistent-claim', size: '10Gi' },
    jvmOptions: { '-Xmx': '1g' },
  }),
  topic: resource('KafkaTopic', 'orders', { partitions: 12, replicas: 3, config: { 'segment.bytes': 1_073_741_824 } }),
  user: resource('KafkaUser', 'shop', {
    authentication: { type: 'tls' },
    authorization: {
      type: 'simple',
      acls: [{ resource: { type: 'topic', name: 'orders' }, operations: ['Read', 'Write'] }],
    },
    quotas: { producerByteRate: 1024 },
  }),
  connect: resource(
    'KafkaConnect',
    'pipes',
    {
      replicas: 2,
      bootstrapServers: 'elsewhere.example.com:9092',
      groupId: 'pipes',
      configStorageTopic: 'pipes-configs',
      offsetStorageTopic: 'pipes-offsets',
      statusStorageTopic: 'pipes-status',
    },
    '',
  ),
  connector: resource(
    'KafkaConnector',
    'sink',
    { class: 'org.example.Sink', tasksMax: 2, config: { topics: 'orders' } },
    'pipes',
  ),
  rebalance: resource('KafkaRebalance', 'even', { goals: ['RackAwareGoal', 'DiskCapacityGoal'] }),
});

export const reportOn = (resources: object) => analyze({ files: { 'kafka.yaml': yamlOf(Object.values(resources)) } });

/** Sets or, with undefined, deletes the field at a path whose steps are parted by spaces. */
export function withFields(fields: Record<string, unknown>): object {
  const edited = estate();
  for (const [path, value] of Object.entries(fields)) {
    const steps = path.split(' ');
    const key = steps.pop() ?? '';
    let parent: Record<string, unknown> = edited;
    for (const step of steps) {
      parent[step] ??= {};
      parent = parent[step] as Record<string, unknown>;
    }
    if (value !== undefined) parent[key] = value;
    else if (Array.isArray(parent)) parent.splice(Number(key), 1);
    else delete parent[key];
  }
  return edited;
}

const START = reportOn(estate());

/** The changes that some fields make, where both sides have the fields of `shared`. */
export const changesFrom = (fields: Record<string, unknown>, shared?: Record<string, unknown>) =>
  compare(
    shared ? reportOn(withFields(shared)) : START,
    reportOn(withFields({ ...structuredClone(shared), ...fields })),
  ).changes;
