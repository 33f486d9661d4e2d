/** The names, labels and hosts of what the operator makes, and how clients log in to it. */
import { defineRule } from '../../../../model/rule.ts';
import { documents, kafka, operator, pool } from '../../../../model/samples.ts';
import { CLAIM, inKafka, inPool, withListener, withStorage } from './samples.ts';

const edge = (type: string, rest: string, version = 'v1'): string =>
  withListener(`name: edge\nport: 9094\ntype: ${type}\ntls: true\n${rest}`, version);

const bootstrap = (type: string, entry: string, more = ''): string =>
  edge(type, `configuration:\n  bootstrap: { ${entry} }\n${more}`);

const labelled = (text: string, label: string): string => text.replace('  labels:\n', `  labels:\n    ${label}\n`);

export const invalidGeneratedName = defineRule({
  code: 'invalid-generated-name',
  area: 'cluster',
  severity: 'error',
  blocks: 'cluster',
  title: 'Kubernetes refuses a name that the operator puts together',
  explanation:
    'Services and pods are named after the cluster, the pool, the listener and the node ID. Each name may have 63 characters and no dot, and that of a Service starts with a letter. The operator does not check, so the cluster just never starts.',
  example: { bad: documents(kafka(), pool({ name: 'zone.a' })), good: documents(kafka(), pool({ name: 'zone-a' })) },
});

const named = (name: string): string => withListener(`{ name: ${name}, port: 9092, type: internal, tls: false }`);

export const portNameTaken = defineRule({
  code: 'port-name-taken',
  area: 'listener',
  severity: 'error',
  blocks: 'cluster',
  title: 'A listener’s name gives a port name that is in use',
  explanation:
    'Its port is named `tcp-NAME`. `replication` and `kafkaagent` are always taken, `prometheus` with metrics on, and `ctrlplane` for an internal listener or on nodes with both roles. An internal `plain` on 9092 takes `clients`, and an internal `tls` on 9093 takes `clientstls`.',
  example: { bad: named('replication'), good: named('mirror') },
});

const twoClusters = (name: string): string =>
  documents(kafka(), pool(), kafka({ name: 'audit' }), pool({ name, cluster: 'audit' }));

export const sharedPoolName = defineRule({
  code: 'pool-name-shared',
  area: 'nodes',
  severity: 'warning',
  title: 'Two clusters have a pool of one name',
  explanation:
    'A pool’s name is unique in its namespace, not in its cluster. Applying the second pool takes the first away from its Kafka. Where the two lie in different folders and name no namespace, this is a note.',
  example: { bad: twoClusters('nodes'), good: twoClusters('audit-nodes') },
});

const HOSTS = '  hostTemplate: kafka-{nodeId}.example.com';

export const invalidExposedHost = defineRule({
  code: 'invalid-exposed-host',
  fixable: true,
  area: 'listener',
  severity: 'error',
  blocks: 'cluster',
  title: 'An Ingress or a route cannot have this host',
  explanation:
    '`bootstrap.host`, `brokers[].host` and `hostTemplate` must give a lower-case DNS name, with no scheme or port, and no IP address.',
  example: {
    bad: bootstrap('ingress', 'host: Kafka.example.com', HOSTS),
    good: bootstrap('ingress', 'host: kafka.example.com', HOSTS),
  },
});

export const invalidAlternativeName = defineRule({
  code: 'invalid-alternative-name',
  fixable: true,
  area: 'listener',
  severity: 'error',
  blocks: 'cluster',
  title: 'An alternative name cannot go into a certificate',
  explanation:
    'Each is an IP address or a DNS name, which may start with `*.`. With any other, no broker gets a certificate, even where this listener has no TLS.',
  example: {
    bad: bootstrap('loadbalancer', 'alternativeNames: ["kafka.example.com:9094"]'),
    good: bootstrap('loadbalancer', 'alternativeNames: [kafka.example.com]'),
  },
});

export const nodePortOutsideRange = defineRule({
  code: 'node-port-outside-range',
  area: 'listener',
  severity: 'warning',
  title: 'A node port is outside the usual range',
  explanation:
    'Kubernetes gives out 30000 to 32767, unless its API server is set otherwise. If yours is, suppress this with a comment.',
  example: { bad: bootstrap('nodeport', 'nodePort: 9094'), good: bootstrap('nodeport', 'nodePort: 32094') },
});

export const reservedKey = defineRule({
  code: 'reserved-strimzi-key',
  fixable: true,
  area: 'cluster',
  severity: 'error',
  blocks: 'cluster',
  title: 'A label or annotation is one that only Strimzi may set',
  explanation:
    'A Kafka or a pool may have no `strimzi.io/` label but `strimzi.io/cluster`. The same goes for the labels in templates and listeners. The templates of pods and Services may have no such label or annotation at all.',
  example: { bad: labelled(withStorage(CLAIM), 'strimzi.io/kind: Kafka'), good: withStorage(CLAIM) },
});

const podLabel = (key: string): string =>
  inPool(`template:\n    pod:\n      metadata:\n        labels: { ${key}: queue }`);

export const droppedLabel = defineRule({
  code: 'dropped-template-label',
  area: 'cluster',
  severity: 'info',
  title: 'The operator drops this label of a template',
  explanation:
    'Labels that start `app.kubernetes.io/` do not get from a template onto a pod or a Service, and nothing says so. A selector must not rely on them.',
  example: { bad: podLabel('app.kubernetes.io/component'), good: podLabel('example.com/component') },
});

const tracked = (storage: string): string =>
  documents(labelled(withStorage(storage), 'argocd.argoproj.io/instance: kafka'), operator('1.2.0', ''));

export const trackedClaims = defineRule({
  code: 'claims-tracked-by-argo',
  fixable: true,
  area: 'cluster',
  severity: 'warning',
  title: 'Argo CD may prune the volume claims',
  explanation:
    'Claims get the labels of their pool or Kafka, and have an owner only with `deleteClaim: true`. Argo CD takes one with its tracking label and no owner for a leftover. Extend the Cluster Operator’s `STRIMZI_LABELS_EXCLUSION_PATTERN`, or annotate the claims with `Prune=false`. Where that operator is not in the files, this is a note.',
  example: { bad: tracked(CLAIM), good: tracked(CLAIM.replace(' }', ', deleteClaim: true }')) },
});

const oauth = (more: string): string =>
  edge(
    'internal',
    `authentication:\n  type: oauth\n  jwksEndpointUri: https://sso.example.com/keys\n${more}`,
    'v1beta2',
  );

export const invalidOauth = defineRule({
  code: 'invalid-oauth-listener',
  area: 'listener',
  severity: 'error',
  blocks: 'cluster',
  title: 'The settings of an `oauth` listener do not go together',
  explanation:
    'It needs a SASL mechanism, an issuer, and either a JWKS endpoint or introspection with a client ID and secret. Each way of checking tokens has settings that the other refuses. The message names the pair.',
  example: { bad: oauth(''), good: oauth('  validIssuerUri: https://sso.example.com') },
});

export const incompleteKeycloak = defineRule({
  code: 'incomplete-keycloak-authorization',
  area: 'cluster',
  severity: 'error',
  blocks: 'cluster',
  title: '`keycloak` authorization lacks what it needs',
  explanation: 'It needs `clientId`, `tokenEndpointUri`, and a listener with `oauth` authentication.',
  example: {
    bad: inKafka('authorization: { type: keycloak }', 'v1beta2'),
    good: inKafka('authorization: { type: simple }', 'v1beta2'),
  },
});
