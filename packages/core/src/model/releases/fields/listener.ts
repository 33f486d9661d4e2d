import {
  all,
  atLeast,
  type Entries,
  FLAG,
  INTEGER,
  kubernetes,
  listOf,
  mapOf,
  matching,
  object,
  oneOf,
  REQUIRED,
  TEXT,
  TEXT_MAP,
  TEXTS,
} from './build.ts';
import { IP_FAMILIES } from './common.ts';
import { AUTHENTICATION } from './security.ts';

const ROUTED = ['route', 'ingress', 'tlsroute'];
const ON_NODE_PORTS = ['nodeport', 'loadbalancer'];
const WITH_SERVICES = [...ROUTED, ...ON_NODE_PORTS, 'cluster-ip'];

/** What the bootstrap Service and each broker's Service can be given. */
const SERVICE: Entries = {
  nodePort: [
    INTEGER,
    'A fixed node port, unique in the Kubernetes cluster. Without it, Kubernetes picks one at run time.',
    { types: ON_NODE_PORTS },
  ],
  loadBalancerIP: [
    TEXT,
    'An address to ask the cloud for. It is only a request: the address that is granted gets advertised.',
    { types: ['loadbalancer'] },
  ],
  externalIPs: [
    TEXTS,
    'Further addresses on which the nodes accept traffic for the Service.',
    { since: '0.41', types: ['nodeport'] },
  ],
  annotations: [
    TEXT_MAP,
    'Annotations for the Service and its Route or Ingress, as for external-dns.',
    { types: WITH_SERVICES },
  ],
  labels: [TEXT_MAP, 'Labels for the Service and its Route or Ingress.', { types: WITH_SERVICES }],
};

const BOOTSTRAP = object('`bootstrap`', {
  host: [
    TEXT,
    'The host that clients contact first. `ingress` and `tlsroute` need it; a `route` without it gets one from OpenShift.',
    { types: ROUTED },
  ],
  alternativeNames: [
    TEXTS,
    "Further names for the brokers' certificates, such as the bootstrap host of a gateway. They change no address.",
  ],
  ...SERVICE,
});

const BROKER = object('a `brokers` entry', {
  broker: [
    INTEGER,
    'The node ID that this entry is for. An ID that is no broker is ignored, so check these after scaling.',
    REQUIRED,
  ],
  advertisedHost: [
    TEXT,
    'The host that this broker tells clients to use. It beats `advertisedHostTemplate`, goes into the certificate, and is taken as written: `{nodeId}` is not filled in.',
  ],
  advertisedPort: [
    INTEGER,
    'The port that this broker tells clients to use. It beats `advertisedPortTemplate`, and does not change the port that the broker listens on.',
  ],
  host: [
    TEXT,
    "The host of this broker's Route, Ingress or TLSRoute. It beats `hostTemplate`, and is advertised unless an advertised host is set.",
    { types: ROUTED },
  ],
  ...SERVICE,
});

const PARENT_REFERENCE = object('a parent reference', {
  name: [TEXT, 'The name of the Gateway.'],
  namespace: [TEXT, 'Its namespace, if not that of the Kafka.'],
  sectionName: [TEXT, 'Attach only to the Gateway listener of this name.'],
  port: [INTEGER, 'Attach only to Gateway listeners on this port.'],
  kind: [TEXT, 'The kind of the parent, if it is no Gateway.'],
  group: [TEXT, 'Its API group, if not that of Gateway API.'],
});

const OWN_CERTIFICATE = object('`brokerCertChainAndKey`', {
  secretName: [TEXT, 'The Secret, in the same namespace.', REQUIRED],
  certificate: [TEXT, 'The entry with the certificate chain, such as `tls.crt`.', REQUIRED],
  key: [TEXT, 'The entry with the private key, such as `tls.key`.', REQUIRED],
});

const CONFIGURATION = object("a listener's `configuration`", {
  advertisedHostTemplate: [
    TEXT,
    'The host that each broker tells clients to use, with `{nodeId}` and `{nodePodName}` filled in. `brokers[].advertisedHost` beats it, and the bootstrap address is not affected. Quote it if it starts with `{`.',
    { since: '0.44' },
  ],
  advertisedPortTemplate: [
    TEXT,
    'The port that each broker tells clients to use: a formula of numbers, `{nodeId}`, `+`, `-`, `*` and brackets, such as `"9000 + {nodeId}"`. One port for all must be quoted: `"8443"`. `brokers[].advertisedPort` beats it, and the bootstrap address is not affected.',
    { since: '1.0' },
  ],
  hostTemplate: [
    TEXT,
    "The host of each broker's Route, Ingress or TLSRoute, with `{nodeId}` and `{nodePodName}` filled in. `brokers[].host` beats it. It is also advertised, unless an advertised host is set.",
    { since: '0.44', types: ROUTED },
  ],
  bootstrap: [BOOTSTRAP, 'The address that clients contact first, to learn those of the brokers.'],
  brokers: [
    listOf(BROKER),
    'Settings for single brokers, by node ID. They beat the templates, but do not follow when the cluster scales.',
  ],
  brokerCertChainAndKey: [
    OWN_CERTIFICATE,
    'Your own server certificate, in place of one from the cluster CA. It must cover every advertised host, and needs `tls: true`.',
  ],
  useServiceDnsDomain: [
    FLAG,
    'End the default addresses in the DNS domain of the cluster (`.svc.cluster.local`) instead of `.svc`.',
    { types: ['internal', 'cluster-ip'] },
  ],
  parentRefs: [
    listOf(PARENT_REFERENCE),
    'The Gateways that the TLSRoutes attach to. A `tlsroute` listener needs at least one.',
    { since: '1.1', types: ['tlsroute'] },
  ],
  class: [TEXT, 'The IngressClass, or the load balancer class.', { types: ['ingress', 'loadbalancer'] }],
  externalTrafficPolicy: [
    oneOf(
      { value: 'Local', doc: "Only the pod's own node takes the traffic, and the client's address is kept." },
      { value: 'Cluster', doc: 'Any node takes the traffic and passes it on.' },
    ),
    'Which nodes take traffic from outside.',
    { types: ON_NODE_PORTS },
  ],
  preferredNodePortAddressType: [
    oneOf('ExternalDNS', 'ExternalIP', 'InternalDNS', 'InternalIP', 'Hostname'),
    'Which address of its Kubernetes node a broker advertises, if the node has one of that type.',
    { types: ['nodeport'] },
  ],
  ...all(
    { types: ['loadbalancer'] },
    {
      createBootstrapService: [
        FLAG,
        '`false` saves the load balancer for the bootstrap; clients then start from those of the brokers.',
      ],
      loadBalancerSourceRanges: [TEXTS, 'Let in only clients from these CIDR ranges.'],
      allocateLoadBalancerNodePorts: [
        FLAG,
        '`false` if the load balancers reach the pods without node ports.',
        { since: '0.45' },
      ],
      finalizers: [TEXTS, 'Finalizers for the Services, so that the cloud can clean up first.'],
    },
  ),
  ...all(
    { types: WITH_SERVICES },
    {
      ...IP_FAMILIES,
      publishNotReadyAddresses: [FLAG, 'Route to a broker even before it is ready.', { since: '0.42' }],
      perBrokerLabelsTemplate: [
        mapOf(TEXT),
        "Labels for each broker's objects, with `{nodeId}` and `{nodePodName}` filled in.",
        { since: '1.1' },
      ],
      perBrokerAnnotationsTemplate: [
        mapOf(TEXT),
        "Annotations for each broker's objects, with `{nodeId}` and `{nodePodName}` filled in.",
        { since: '1.1' },
      ],
    },
  ),
  maxConnections: [INTEGER, 'The most connections that each broker holds on this listener.'],
  maxConnectionCreationRate: [INTEGER, 'The most new connections that each broker takes on it in a second.'],
});

const TYPE = oneOf(
  { value: 'internal', doc: 'For clients inside Kubernetes. Brokers are reached by the DNS names of their pods.' },
  { value: 'cluster-ip', doc: 'A ClusterIP Service for each broker: the backends for your own gateway or TCP proxy.' },
  {
    value: 'tlsroute',
    doc: 'Strimzi makes a Gateway API TLSRoute for each broker. Clients connect on port 443.',
    since: '1.1',
  },
  {
    value: 'loadbalancer',
    doc: 'A load balancer for each broker and one for the bootstrap. The cloud assigns the hosts.',
  },
  { value: 'nodeport', doc: 'A port on the Kubernetes nodes for each broker. Hosts are known only at run time.' },
  { value: 'route', doc: 'An OpenShift Route for each broker, on port 443. It needs `tls: true`.' },
  {
    value: 'ingress',
    doc: 'An Ingress with TLS passthrough for each broker, on port 443. It needs `tls: true` and hosts.',
    deprecated: { since: '0.51', advice: 'Move to `tlsroute`, or to `cluster-ip` behind a gateway.' },
  },
);

export const LISTENER = object('a listener', {
  name: [
    matching(/^[a-z0-9]{1,11}$/, '1 to 11 lower-case letters and digits'),
    'Unique in the cluster. It is part of the names of its Services, so a new name means new Services.',
    REQUIRED,
  ],
  port: [
    atLeast(9092),
    'The port that the brokers listen on: unique, and neither 9404 nor 9999. Clients behind a proxy may be told another one.',
    REQUIRED,
  ],
  type: [
    TYPE,
    'How clients reach the brokers. It decides the default addresses, and which fields `configuration` may have.',
    REQUIRED,
  ],
  tls: [
    FLAG,
    'Encrypt the traffic. Routing by host name needs it, since the name comes from the TLS handshake.',
    REQUIRED,
  ],
  authentication: [AUTHENTICATION, 'How clients prove who they are. Without it, anyone who can connect is let in.'],
  configuration: [CONFIGURATION, 'Addresses, certificates and Service settings.'],
  networkPolicyPeers: [
    listOf(kubernetes('NetworkPolicyPeer')),
    'Who may connect. Without it, the NetworkPolicy lets everyone in.',
  ],
});
