/** A small overlay repository and a small chart, each with a `dev` and a `prod`. */

export const KAFKA = `apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: main
spec:
  kafka:
    listeners:
      - name: edge
        port: 9094
        type: cluster-ip
        tls: false
        configuration:
          advertisedHostTemplate: b{nodeId}.dev.example.com
          advertisedPortTemplate: 9000 + {nodeId}
`;

export const POOL = `apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: nodes
  labels:
    strimzi.io/cluster: main
spec:
  replicas: 3
  roles: [broker, controller]
  storage:
    type: ephemeral
`;

export const OVERLAYS = {
  'base/kustomization.yaml': 'resources:\n  - kafka.yaml\n  - pool.yaml\n',
  'base/kafka.yaml': KAFKA,
  'base/pool.yaml': POOL,
  'overlays/dev/kustomization.yaml': 'namespace: dev\nresources:\n  - ../../base\n',
  'overlays/prod/kustomization.yaml': `namespace: prod
resources:
  - ../../base
patches:
  - target: { kind: Kafka }
    path: host.yaml
`,
  'overlays/prod/host.yaml': `- op: replace
  path: /spec/kafka/listeners/0/configuration/advertisedHostTemplate
  value: b{nodeId}.prod.example.com
`,
};

export const CHART = {
  'kafka/Chart.yaml': 'apiVersion: v2\nname: kafka\nversion: 1.0.0\n',
  'kafka/values.yaml': 'domain: example.com\nreplicas: 3\nport: 9094\nconfig:\n  log.retention.hours: 24\n',
  'kafka/values-dev.yaml': 'domain: dev.example.com\n',
  'kafka/values-prod.yaml': '# Production\ndomain: prod.example.com\n',
  'kafka/templates/kafka.yaml': `${KAFKA.replace('9094', '{{ .Values.port }}').replace('dev.example.com', '{{ .Values.domain }}')}    config:
      {{- toYaml .Values.config | nindent 6 }}
`,
  'kafka/templates/pool.yaml': POOL.replace('3', '{{ .Values.replicas }}'),
};

export const replaced = (files: Record<string, string>, file: string, from: string, to: string) => {
  if (!files[file]?.includes(from)) throw new Error(`${file} does not hold ${from}`);
  return { ...files, [file]: files[file].replace(from, to) };
};
