/** The smallest valid resources, from which the rules' examples are built. */

interface Common {
  readonly name?: string;
  readonly version?: string;
  readonly annotations?: Readonly<Record<string, string>>;
}

function head(kind: string, { name, version = 'v1', annotations = {} }: Common): string {
  const lines = Object.entries(annotations).map(([key, value]) => `    ${key}: "${value}"\n`);
  const block = lines.length > 0 ? `  annotations:\n${lines.join('')}` : '';
  return `apiVersion: kafka.strimzi.io/${version}\nkind: ${kind}\nmetadata:\n  name: ${name}\n${block}`;
}

const PLAIN = '{ name: plain, port: 9092, type: internal, tls: false }';

/** It ends inside `spec.kafka`, so more of that, or of `spec`, can be appended. */
export const kafka = ({ listener = PLAIN, ...common }: Common & { listener?: string } = {}): string =>
  `${head('Kafka', { name: 'main', ...common })}spec:\n  kafka:\n    listeners:\n      - ${listener.trim().replaceAll('\n', '\n        ')}\n`;

interface PoolOptions extends Common {
  readonly cluster?: string;
  readonly roles?: string;
  readonly replicas?: number;
}

export const pool = ({
  cluster = 'main',
  roles = 'broker, controller',
  replicas = 3,
  ...common
}: PoolOptions = {}): string =>
  `${head('KafkaNodePool', { name: 'nodes', ...common })}  labels:
    strimzi.io/cluster: ${cluster}
spec:
  replicas: ${replicas}
  roles: [${roles}]
  storage: { type: ephemeral }
`;

/** `spec` is one line of it; without one there is no `spec`. */
export const topic = ({
  cluster = 'main',
  spec = 'partitions: 3',
  ...common
}: Common & { cluster?: string; spec?: string } = {}): string =>
  `${head('KafkaTopic', { name: 'orders', ...common })}  labels:\n    strimzi.io/cluster: ${cluster}\n${spec && `spec:\n  ${spec}\n`}`;

export const ZOOKEEPER = '  zookeeper:\n    replicas: 3\n    storage: { type: ephemeral }\n';

export const operator = (tag: string, gates: string): string => `apiVersion: apps/v1
kind: Deployment
metadata:
  name: strimzi-cluster-operator
spec:
  template:
    spec:
      containers:
        - name: operator
          image: quay.io/strimzi/operator:${tag}
          env:
            - name: STRIMZI_FEATURE_GATES
              value: "${gates}"
`;

export const documents = (...texts: string[]): string => texts.join('---\n');

interface SecuredOptions {
  /** The listener's type of authentication. */
  readonly authentication?: string | null;
  /** In flow style. */
  readonly authorization?: string | null;
}

/** A Kafka with ACLs, one listener and both entity operators. */
export function securedKafka({
  authentication = 'tls',
  authorization = '{ type: simple }',
}: SecuredOptions = {}): string {
  const login = authentication === null ? '' : `, authentication: { type: ${authentication} }`;
  const listener = `{ name: secure, port: 9093, type: internal, tls: true${login} }`;
  const section = authorization === null ? '' : `    authorization: ${authorization}\n`;
  return `${kafka({ listener })}${section}  entityOperator: { topicOperator: {}, userOperator: {} }\n`;
}

interface UserOptions extends Common {
  /** In flow style. */
  readonly authentication?: string | null;
  readonly acls?: readonly string[];
}

/** The text ends inside `spec`, so that a caller can append fields. */
export function user({ authentication = '{ type: tls }', acls, ...common }: UserOptions = {}): string {
  const rules = acls?.map((acl) => `      - ${acl.replaceAll('\n', '\n        ')}\n`).join('');
  return [
    `${head('KafkaUser', { name: 'alice', ...common })}  labels:\n    strimzi.io/cluster: main\nspec:\n`,
    authentication === null ? '' : `  authentication: ${authentication}\n`,
    acls ? `  authorization:\n    type: simple\n    acls:${rules ? `\n${rules}` : ' []\n'}` : '',
  ].join('');
}
