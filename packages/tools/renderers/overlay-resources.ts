/** Resources for generated overlays. Few names are used, so that patches, selectors and references often meet. */

export type Data = string | number | boolean | null | Data[] | Fields;
export interface Fields {
  [key: string]: Data | undefined;
}

export interface Manifest extends Fields {
  apiVersion: string;
  kind: string;
  metadata: Fields & { name: string; namespace: string | undefined };
}

/** Seeded choices. */
export class Dice {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
  }

  below(count: number): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.state / 2 ** 32) * count);
  }

  chance(percent: number): boolean {
    return this.below(100) < percent;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)] as Item;
  }

  maybe<Item>(percent: number, make: () => Item): Item | undefined {
    return this.chance(percent) ? make() : undefined;
  }

  some<Item>(items: readonly Item[], percent = 50): Item[] {
    return items.filter(() => this.chance(percent));
  }

  times<Item>(most: number, make: () => Item): Item[] {
    return Array.from({ length: 1 + this.below(most) }, make);
  }
}

export const NAMES = ['app', 'main', 'edge'];
export const NAMESPACES = ['default', 'dev', 'prod'];
export const IMAGES = ['nginx', 'nginx:1.27', 'quay.io/team/app:2', 'localhost:5000/app', 'nginx@sha256:abc123'];
/** Among them, texts that some reader of YAML takes for another type. */
export const TEXTS = [
  'a',
  'b',
  'x y',
  '1',
  '1.10',
  '010',
  'true',
  'yes',
  'null',
  '',
  'a: b',
  '2024-01-02',
  'é<&>',
  'a\nb\n',
];

export const scalarOf = (dice: Dice): Data => dice.pick([...TEXTS, 0, 7, 104857600, 1.5, true, false]);

export const pairsOf = (dice: Dice, texts = ['a', 'b', '1', 'true']): Fields =>
  Object.fromEntries(dice.times(2, () => [dice.pick(['team', 'tier', 'example.com/zone']), dice.pick(texts)]));

function containerOf(dice: Dice, name: string): Fields {
  const ref = (): Fields => ({ name: dice.pick(NAMES) });
  return {
    name,
    image: dice.pick(IMAGES),
    args: dice.maybe(30, () => dice.some(TEXTS, 20)),
    env: dice.maybe(60, () => [
      ...dice.some(['A', 'B']).map((key) => ({ name: key, value: dice.pick(TEXTS) })),
      ...dice.some(['configMapKeyRef', 'secretKeyRef']).map((key) => ({ name: key, valueFrom: { [key]: ref() } })),
    ]),
    envFrom: dice.maybe(30, () => [{ configMapRef: ref() }, { secretRef: ref() }]),
    ports: dice.maybe(40, () =>
      dice
        .some([80, 53, 443])
        .map((port) => ({ containerPort: port, protocol: dice.maybe(50, () => dice.pick(['TCP', 'UDP'])) })),
    ),
  };
}

const podOf = (dice: Dice): Fields => ({
  metadata: dice.maybe(60, () => ({ labels: pairsOf(dice) })),
  spec: {
    serviceAccountName: dice.maybe(40, () => dice.pick(NAMES)),
    containers: ['app', ...dice.some(['proxy', 'logs'], 40)].map((name) => containerOf(dice, name)),
    initContainers: dice.maybe(20, () => [containerOf(dice, 'init')]),
    volumes: dice.maybe(50, () =>
      dice.some([
        { name: 'config', configMap: { name: dice.pick(NAMES) } },
        { name: 'keys', secret: { secretName: dice.pick(NAMES) } },
        { name: 'scratch', emptyDir: {} },
      ]),
    ),
  },
});

const workloadOf = (dice: Dice): Fields => ({
  spec: {
    replicas: dice.maybe(60, () => dice.below(4)),
    selector: dice.maybe(60, () => ({ matchLabels: pairsOf(dice) })),
    template: podOf(dice),
  },
});

const bindingOf = (dice: Dice): Fields => ({
  roleRef: { apiGroup: RBAC, kind: dice.pick(['Role', 'ClusterRole']), name: dice.pick(NAMES) },
  subjects: dice.times(2, () => ({
    kind: dice.pick(['ServiceAccount', 'ServiceAccount', 'User']),
    name: dice.pick([...NAMES, 'default']),
    namespace: dice.maybe(60, () => dice.pick(NAMESPACES)),
  })),
});

const kafkaOf = (dice: Dice): Fields => ({
  spec: {
    kafka: {
      listeners: dice
        .some(['plain', 'tls', 'edge'], 70)
        .map((name, at) => ({ name, port: 9092 + at, type: 'internal', tls: dice.chance(50) })),
      config: Object.fromEntries(dice.some(['num.partitions', 'log.retention.ms']).map((key) => [key, scalarOf(dice)])),
    },
    entityOperator: dice.maybe(60, () => ({ userOperator: {}, topicOperator: dice.pick([{}, null]) })),
  },
});

const RBAC = 'rbac.authorization.k8s.io';
const STRIMZI = 'kafka.strimzi.io/v1';

const KINDS: Readonly<Record<string, readonly [string, (dice: Dice) => Fields]>> = {
  Deployment: ['apps/v1', workloadOf],
  StatefulSet: ['apps/v1', workloadOf],
  CronJob: ['batch/v1', (dice) => ({ spec: { jobTemplate: { spec: { template: podOf(dice) } } } })],
  Service: [
    'v1',
    (dice) => ({
      spec: {
        selector: dice.maybe(60, () => pairsOf(dice)),
        ports: dice
          .some([80, 53])
          .map((port) => ({ port, name: dice.pick(NAMES), protocol: dice.maybe(50, () => 'TCP') })),
      },
    }),
  ],
  Ingress: ['networking.k8s.io/v1', (dice) => ({ spec: { defaultBackend: { service: { name: dice.pick(NAMES) } } } })],
  ConfigMap: ['v1', (dice) => ({ data: pairsOf(dice, TEXTS) })],
  ServiceAccount: ['v1', () => ({})],
  Namespace: ['v1', () => ({})],
  Role: [`${RBAC}/v1`, (dice) => ({ rules: [{ resources: ['secrets'], resourceNames: dice.some(NAMES) }] })],
  ClusterRole: [`${RBAC}/v1`, () => ({ rules: [] })],
  RoleBinding: [`${RBAC}/v1`, bindingOf],
  ClusterRoleBinding: [`${RBAC}/v1`, bindingOf],
  Kafka: [STRIMZI, kafkaOf],
  KafkaNodePool: [
    STRIMZI,
    (dice) => ({ spec: { replicas: dice.below(4), roles: dice.some(['broker', 'controller']) } }),
  ],
  KafkaTopic: [
    STRIMZI,
    (dice) => ({ spec: { partitions: 1 + dice.below(9), config: { 'retention.ms': scalarOf(dice) } } }),
  ],
};

const COMMON_KINDS = [...Object.keys(KINDS), 'Deployment', 'Deployment', 'Kafka', 'Kafka'];

export function manifestOf(dice: Dice, kind = dice.pick(COMMON_KINDS)): Manifest {
  const [apiVersion, body] = KINDS[kind] ?? ['v1', () => ({})];
  const member = /^Kafka./.test(kind) ? { 'strimzi.io/cluster': dice.pick(NAMES) } : undefined;
  const metadata = {
    name: dice.pick(NAMES),
    namespace: dice.maybe(/^(?:Cluster|Namespace)/.test(kind) ? 0 : 25, () => dice.pick(NAMESPACES)),
    labels: dice.maybe(50, () => ({ ...pairsOf(dice), ...member })) ?? member,
    annotations: dice.maybe(25, () => pairsOf(dice, TEXTS)),
  };
  return { apiVersion, kind, metadata, ...body(dice) };
}
