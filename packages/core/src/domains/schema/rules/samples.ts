/** Short texts for the examples of the schema rules. */

export const listener = (rest = '', { name = 'gateway', port = '9094', type = 'cluster-ip' } = {}): string =>
  `name: ${name}\nport: ${port}\ntype: ${type}\ntls: false\n${rest}`;

export const user = (
  spec = ' {}',
  { version = 'v1', kind = 'KafkaUser', name = 'billing', labels = '' } = {},
): string =>
  `apiVersion: kafka.strimzi.io/${version}
kind: ${kind}
metadata:
  name: ${name}
  labels:
    strimzi.io/cluster: main
${labels}spec:${spec}
`;

export const pool = (storage: string, replicas = '3'): string => `apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: brokers
  labels:
    strimzi.io/cluster: main
spec:
  replicas: ${replicas}
  roles: [broker]
  storage:
    ${storage}
`;
