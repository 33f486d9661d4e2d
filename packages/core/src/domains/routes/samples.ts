/** A small cluster behind a Gateway, from which the rules' examples and the tests are built. */
import { documents, kafka, pool } from '../../model/samples.ts';

const API = 'apiVersion: gateway.networking.k8s.io/v1';

export const BY_HOST = [
  'advertisedHostTemplate: broker-{nodeId}.example.com',
  'bootstrap: { alternativeNames: [kafka.example.com] }',
];

/** The cluster `main`, with a `cluster-ip` listener `edge` on 9094. Each of `lines` goes under its `configuration`. */
export function cluster(lines: readonly string[] = BY_HOST, replicas = 1): string {
  const configuration = lines.length > 0 ? ['configuration:', ...lines.map((line) => `  ${line}`)] : [];
  const listener = ['name: edge', 'port: 9094', 'type: cluster-ip', 'tls: true', ...configuration].join('\n');
  return documents(kafka({ listener }), pool({ replicas }));
}

interface RouteOptions {
  readonly host?: string;
  readonly service?: string;
  readonly port?: number;
  readonly section?: string;
}

export function tlsRoute(id: number | 'bootstrap', options: RouteOptions = {}): string {
  const {
    host = id === 'bootstrap' ? 'kafka.example.com' : `broker-${id}.example.com`,
    service = id === 'bootstrap' ? 'main-kafka-edge-bootstrap' : `main-nodes-edge-${id}`,
    port = 9094,
    section = 'kafka',
  } = options;
  return `${API}
kind: TLSRoute
metadata:
  name: kafka-${id}
spec:
  parentRefs: [{ name: public, sectionName: ${section} }]
  hostnames: [${host}]
  rules:
    - backendRefs: [{ name: ${service}, port: ${port} }]
`;
}

export const gateway = ({ port = 9094, tls = 'mode: Passthrough' } = {}): string => `${API}
kind: Gateway
metadata:
  name: public
spec:
  gatewayClassName: envoy
  listeners:
    - name: kafka
      protocol: TLS
      port: ${port}
      tls: { ${tls} }
`;
