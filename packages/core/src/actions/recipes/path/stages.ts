/** What a listener's drawing shows: a row for the bootstrap and for each broker, from the client inwards. */
import { plural } from '../../../base/words.ts';
import { addressOf } from '../../../domains/routes/hosts.ts';
import { type Endpoint, hasAssumedNodes } from '../../../domains/routes/listener-context.ts';
import { type Access, hasBootstrapService } from '../access.ts';

export interface Label {
  readonly text: string;
  /** A quieter second line. */
  readonly note?: string;
  /** It stands for a value that the files do not determine. */
  readonly unknown?: boolean;
}

export interface Row {
  readonly bootstrap: boolean;
  readonly address: Label;
  /** Its own load balancer or node, where it shares none. */
  readonly front?: Label;
  readonly service: Label;
  readonly broker: Label;
}

export interface Stages {
  /** A text stands for the brokers that are left out. */
  readonly rows: readonly (Row | string)[];
  /** What all rows pass through. */
  readonly sharedFront: Label | undefined;
}

const MAX_BROKERS = 8;
const FIRST_BROKERS = 3;

function sharedFront({ listener, plan }: Access): Label | undefined {
  if (plan?.recipe === 'nginx-tcp') return { text: 'ingress-nginx', note: 'by port' };
  if (plan?.recipe === 'tcp-routes') return { text: 'Gateway', note: 'TCPRoutes' };
  if (plan || listener.type === 'tlsroute') return { text: 'Gateway', note: 'TLSRoutes' };
  if (listener.type === 'route') return { text: 'Router', note: 'Routes' };
  return listener.type === 'ingress' ? { text: 'Ingress', note: 'controller' } : undefined;
}

function ownFront({ listener }: Access, { id }: Endpoint): Label | undefined {
  if (listener.type === 'loadbalancer') return { text: 'Load balancer' };
  return listener.type === 'nodeport' ? { text: id === null ? 'Any node' : 'Its node' } : undefined;
}

function addressLabel({ listener, plan }: Access, { id, host, port }: Endpoint): Label {
  const own = listener.brokers.find((broker) => broker.id === id)?.detail;
  const hostDetail = own?.host ?? listener.detail.bootstrapHost;
  const portDetail = own?.port ?? listener.detail.bootstrapPort;
  const placeholder = id === null && plan?.options.bootstrapHost.from === 'placeholder';
  const [shownHost, shownPort] = [host ?? hostDetail.unfilled, port ?? portDetail.unfilled];
  if (shownHost !== undefined && shownPort !== undefined) {
    return { text: addressOf(shownHost, shownPort), ...(placeholder && { note: 'placeholder', unknown: true }) };
  }
  const why = (shownHost === undefined ? hostDetail : portDetail).assignedBy ? 'at run time' : 'not computable';
  if (shownHost !== undefined) return { text: shownHost, note: `port ${why}` };
  if (shownPort !== undefined) return { text: `port ${shownPort}`, note: `host ${why}` };
  return { text: `host and port ${why}`, unknown: true };
}

function rowOf(access: Access, endpoint: Endpoint): Row {
  const { cluster, listener } = access;
  const { id, service } = endpoint;
  const headless = listener.type === 'internal' && id !== null;
  const pool = listener.brokers.find((broker) => broker.id === id)?.detail.pool;
  return {
    bootstrap: id === null,
    address: addressLabel(access, endpoint),
    front: ownFront(access, endpoint),
    service: { text: service, note: headless ? 'headless: DNS only' : `port ${listener.detail.port ?? 'unknown'}` },
    broker:
      id === null
        ? { text: 'Any broker', note: 'bootstrap' }
        : { text: `Broker ${id}`, note: hasAssumedNodes(cluster) ? 'assumed ID' : `pool ${pool}` },
  };
}

export function stagesOf(access: Access): Stages {
  const [bootstrap, brokers] = [access.endpoints.slice(0, 1), access.endpoints.slice(1)];
  const rows = (endpoints: readonly Endpoint[]): Row[] => endpoints.map((endpoint) => rowOf(access, endpoint));
  const shown =
    brokers.length <= MAX_BROKERS
      ? rows(brokers)
      : [
          ...rows(brokers.slice(0, FIRST_BROKERS)),
          plural(brokers.length - FIRST_BROKERS - 1, 'more broker'),
          ...rows(brokers.slice(-1)),
        ];
  return {
    rows: [...(hasBootstrapService(access) ? rows(bootstrap) : []), ...shown],
    sharedFront: sharedFront(access),
  };
}
