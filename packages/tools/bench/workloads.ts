/** The texts that the benchmarks run on. All are valid under Strimzi 1.2. */
export type Files = Record<string, string>;

const times = <Item>(count: number, make: (at: number) => Item): Item[] =>
  Array.from({ length: count }, (_, at) => make(at));

/** 40 lines. */
const kafka = (team: number): string => `---
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: events-${team}
  namespace: team-${team}
spec:
  kafka:
    listeners:
      - name: plain
        port: 9092
        type: internal
        tls: false
      - name: gateway
        port: 9094
        type: cluster-ip
        tls: true
        authentication:
          type: tls
        configuration:
          advertisedHostTemplate: edge-{nodeId}.team-${team}.example.com
          advertisedPortTemplate: "9000 + {nodeId}"
          brokers:
            - broker: 1
              advertisedPort: 8443
    config:
      offsets.topic.replication.factor: 3
      transaction.state.log.replication.factor: 3
      transaction.state.log.min.isr: 2
      default.replication.factor: 3
      min.insync.replicas: 2
      log.retention.hours: ${24 + (team % 100)}
  entityOperator:
    topicOperator: {}
    userOperator: {}
    template:
      userOperatorContainer:
        env:
          - name: STRIMZI_LABELS_EXCLUSION_PATTERN
            value: ^argocd.argoproj.io/.*$
`;

const resource = (kind: string, name: string, team: number): string => `---
apiVersion: kafka.strimzi.io/v1
kind: ${kind}
metadata:
  name: ${name}
  namespace: team-${team}
  labels:
    strimzi.io/cluster: events-${team}`;

/** 15 lines. */
const pool = (team: number, role: string, replicas: number): string => `${resource('KafkaNodePool', `${role}s`, team)}
spec:
  replicas: ${replicas}
  roles:
    - ${role}
  storage:
    type: persistent-claim
    size: 100Gi
`;

/** 16 lines. */
const user = (team: number, number: number): string => `${resource('KafkaUser', `client-${number}`, team)}
    argocd.argoproj.io/instance: shop
spec:
  authentication:
    type: tls
  template:
    secret:
      metadata:
        labels: { owner: client-${number} }
`;

/** 12 lines. Each version but the first inherits the one before. */
const sidecar = (chain: number, version: number): string => `name: logger-${chain}:v${version}
${version > 0 ? `inherits: v${version - 1}.yaml` : 'hostNetwork: false'}
containers:
  - name: shipper
    image: example.com/shipper:${version}
    ports:
      - containerPort: 5140
env:
  - name: LEVEL
    value: info
  - name: SINCE_${version}
    value: chain-${chain}
`;

/** 14 lines. */
const deployment = (team: number): string => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: team-${team}
spec:
  template:
    metadata:
      annotations:
        injector.tumblr.com/request: logger-${team}:v2
    spec:
      containers:
        - name: web
          image: example.com/web:1
`;

const folder = (number: number): string => `team-${String(number).padStart(5, '0')}`;

const chain = (number: number, length: number): Files =>
  Object.fromEntries(
    times(length, (version) => [`${folder(number)}/sidecars/v${version}.yaml`, sidecar(number, version)]),
  );

const cluster = (team: number, brokers: number): Files => ({
  [`${folder(team)}/kafka.yaml`]: kafka(team),
  [`${folder(team)}/pools.yaml`]: pool(team, 'broker', brokers) + pool(team, 'controller', 3),
});

const usersOf = (team: number, count: number): Files => ({
  [`${folder(team)}/users.yaml`]: times(count, (number) => user(team, number)).join(''),
});

const merged = (parts: readonly Files[]): Files => Object.fromEntries(parts.flatMap((part) => Object.entries(part)));

export const largeFile = (lines: number): Files => ({ 'kafka.yaml': times(lines / 40, kafka).join('') });

const asItem = (document: string): string => document.replace(/^(?=.)/gm, '  ').replace('  ---\n  ', '- ');

/** As `kubectl get -o yaml` prints them. */
const listOf = (documents: readonly string[]): string =>
  `apiVersion: v1\nitems:\n${documents.map(asItem).join('')}kind: List\nmetadata:\n  resourceVersion: ""\n`;

/** Each team has 200 lines in seven files: a Kafka, two pools, five users, three sidecars in a chain, and a Deployment. */
export const fleet = (lines: number): Files =>
  merged(
    times(lines / 200, (team) => ({
      ...cluster(team, 3),
      ...usersOf(team, 5),
      ...chain(team, 3),
      [`${folder(team)}/web.yaml`]: deployment(team),
    })),
  );

export const manyBrokers = (count: number): Files => cluster(0, count);
export const manyUsers = (count: number): Files => ({ ...cluster(0, 3), ...usersOf(0, count) });
export const manySidecars = (count: number): Files => merged(times(count / 5, (number) => chain(number, 5)));

export interface Planted {
  readonly files: Files;
  readonly file: string;
  /** From 1. */
  readonly line: number;
}

/** Spoils one character of a port in the middle of the workspace, with another letter for each `turn`. */
export function plantError(files: Files, turn: number): Planted {
  const PORT = 'port: 9092';
  const places = Object.entries(files).flatMap(([file, text]) =>
    [...text.matchAll(new RegExp(PORT, 'g'))].map(({ index }) => ({ file, text, at: index + PORT.length - 1 })),
  );
  const place = places[places.length >> 1];
  if (!place) throw new Error('The workload has no port to spoil.');
  const { file, text, at } = place;
  // Joining makes a flat string, so that neither tool pays for flattening it.
  const spoiled = [text.slice(0, at), 'ghijklmnpqrstuvw'[turn % 16], text.slice(at + 1)].join('');
  return { files: { ...files, [file]: spoiled }, file, line: text.slice(0, at).split('\n').length };
}

const topic = (number: number): string => `${resource('KafkaTopic', `topic-${number}`, 0)}
spec:
  partitions: 6
  replicas: 3
  config:
    retention.ms: 86400000
`;

export const manyTopics = (count: number): Files => ({ ...cluster(0, 3), 'topics.yaml': times(count, topic).join('') });

const acl = (
  number: number,
): string => `      - resource: { type: topic, name: topic-${number}, patternType: ${number % 5 ? 'literal' : 'prefix'} }
        operations: [Describe, Write]
`;

/** Ten ACLs to a user, and a topic for each ACL. */
export function manyAcls(count: number): Files {
  const writer = (number: number): string =>
    `${user(0, number)}  authorization:\n    type: simple\n    acls:\n${times(10, (at) => acl(number * 10 + at)).join('')}`;
  return {
    ...manyTopics(count),
    [`${folder(0)}/kafka.yaml`]: kafka(0).replace('    config:', '    authorization: { type: simple }\n$&'),
    'users.yaml': times(count / 10, writer).join(''),
  };
}

const userOperator = (number: number): string => `---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: user-operator-${number}
  namespace: team-0
spec:
  template:
    spec:
      containers:
        - name: operator
          image: quay.io/strimzi/operator:1.2.0
          args: [/opt/strimzi/bin/user_operator_run.sh]
          env:
            - name: STRIMZI_LABELS
              value: group=g${number}
            - name: STRIMZI_KAFKA_BOOTSTRAP_SERVERS
              value: kafka.example.com:9092
`;

/** Standalone User Operators in one namespace, each of which selects ten users. */
export const manyOperators = (count: number): Files => ({
  'operators.yaml': times(count, userOperator).join(''),
  'users.yaml': times(count * 10, (number) =>
    user(0, number).replace('strimzi.io/cluster: events-0', `group: g${number % count}`),
  ).join(''),
});

const overlay = (site: number): Files => ({
  [`overlays/site-${site}/kustomization.yaml`]: `resources: [../../base]
namespace: site-${site}
labels:
  - pairs: { site: s${site} }
patches:
  - path: hosts.yaml
    target: { kind: Kafka }
  - path: retention.yaml
    target: { kind: KafkaTopic }
`,
  [`overlays/site-${site}/hosts.yaml`]: `- op: replace
  path: /spec/kafka/listeners/1/configuration/advertisedHostTemplate
  value: front-{nodeId}.site-${site}.example.com
`,
  [`overlays/site-${site}/retention.yaml`]: `apiVersion: kafka.strimzi.io/v1
kind: KafkaTopic
metadata: { name: any }
spec:
  config: { retention.ms: 3600000 }
`,
});

/** Overlays on one base, which holds a Kafka and two pools, and for the rest users and topics by halves. */
export function overlays(count: number, resources: number): Files {
  const users = (resources - 3) >> 1;
  return {
    'base/kustomization.yaml': 'resources: [kafka.yaml, users.yaml, topics.yaml]\n',
    'base/kafka.yaml': Object.values(cluster(0, 3)).join(''),
    'base/users.yaml': times(users, (number) => user(0, number)).join(''),
    'base/topics.yaml': times(resources - 3 - users, topic).join(''),
    ...merged(times(count, overlay)),
  };
}

const oneCluster = (): string[] => [kafka(0), pool(0, 'broker', 3), pool(0, 'controller', 3)];

/** A Kafka, its pools and its users in one `kind: List`. */
export const userList = (count: number): string =>
  listOf([...oneCluster(), ...times(count, (number) => user(0, number))]);

/** Some 1,200 characters, with nothing that Slipway checks. */
const service = (number: number): string => `---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: service-${number}
  namespace: shop-${number % 50}
  labels:
    app.kubernetes.io/name: service-${number}
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: service-${number}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: service-${number}
    spec:
      containers:
        - name: service
          image: example.com/service:${number}
          ports:
            - containerPort: 8080
          resources:
            requests: { cpu: 100m, memory: 128Mi }
          env:
${times(10, (at) => `            - name: SETTING_${at}\n              value: "${number}-${at}"\n`).join('')}`;

export interface Bulk {
  readonly files: Files;
  readonly resources: number;
}

/** One `kind: List` of at least so many characters, as `kubectl get -o yaml` prints it. */
export function dump(characters: number): Bulk {
  const group = (number: number): string[] => [user(0, number), topic(number), service(number)];
  const each = listOf([...group(0), ...group(0)]).length - listOf(group(0)).length;
  const items = [...oneCluster(), ...times(Math.ceil(characters / each), group).flat()];
  return { files: { 'dump.yaml': listOf(items) }, resources: items.length };
}

/** Five Deployments to a file, and ten files to a folder. */
export function unrelatedRepository(characters: number): Bulk {
  const count = Math.ceil(characters / service(0).length / 5);
  const file = (number: number): Files => ({
    [`apps/${folder(Math.floor(number / 10))}/${number}.yaml`]: times(5, (at) => service(number * 5 + at)).join(''),
  });
  return { files: merged([cluster(0, 3), ...times(count, file)]), resources: count * 5 + 3 };
}
