/** Edits to a listener. Those that move an address are told by the comparison of the address tables. */
import { valueAt } from '../../base/json.ts';
import type { BrokerAddress, Listener } from '../kafka/listeners/types.ts';
import { type Difference, lostIn } from './differences.ts';
import { cutsOff, type Edit, type Effect, PREVIEWED, safe, weakens } from './effect.ts';
import type { Side } from './inventory.ts';
import { itemsIn } from './normalize.ts';
import { restartsBrokers } from './restarts.ts';

export const SECOND_LISTENER =
  'Add a second listener with the new settings, move the clients to it, and then remove this one.';

const NO_ADDRESS = safe('which moves the address of no broker that there is');

const tableOf = ({ cluster }: Side, step = ''): Listener | undefined =>
  cluster?.listeners.find(({ name }) => `[${name}]` === step);

/** An `ingress` or `route` host, whether or not it is the one that is advertised. */
function hostOf({ content, cluster }: Side, listener: string, id: number): unknown {
  const configuration = valueAt(content, 'spec', 'kafka', 'listeners', listener, 'configuration');
  const pod = cluster?.nodes.find((node) => node.id === id)?.pod ?? '';
  const template = valueAt(configuration, 'hostTemplate')?.toString();
  return (
    valueAt(configuration, 'brokers', `[${id}]`, 'host') ??
    template?.replaceAll('{nodeId}', String(id)).replaceAll('{nodePodName}', pod)
  );
}

function judgeAddress(difference: Difference, key: string, edit: Edit): Effect | undefined {
  const [, , , listener = '', , , broker] = difference.path;
  const [was, now] = [tableOf(edit.before, listener), tableOf(edit.after, listener)];
  if (!was || !now) return undefined;
  const rowsIn = ({ brokers }: Listener): BrokerAddress[] =>
    brokers.filter(({ id }) => broker === undefined || `[${id}]` === broker);
  const written = [difference.before !== undefined && was, difference.after !== undefined && now].filter(
    (table) => table !== false,
  );
  const feeds = (test: (row: BrokerAddress) => boolean): boolean => written.every((table) => rowsIn(table).some(test));
  if (key === 'advertisedHostTemplate')
    return feeds(({ hostSource }) => hostSource === 'template') ? PREVIEWED : NO_ADDRESS;
  if (key === 'advertisedPortTemplate')
    return feeds(({ portSource }) => portSource === 'template') ? PREVIEWED : NO_ADDRESS;
  if (key.startsWith('bootstrap.')) {
    const isMoved = was.bootstrap.host !== now.bootstrap.host || was.bootstrap.port !== now.bootstrap.port;
    return isMoved ? PREVIEWED : undefined;
  }
  if (!feeds(() => true)) return NO_ADDRESS;
  if (key.startsWith('brokers[].advertised')) return PREVIEWED;
  const present = new Map(now.brokers.map((row) => [row.id, row]));
  const unseen = rowsIn(was).filter(({ id, host, port }) => {
    const row = present.get(id);
    if (key.endsWith('nodePort')) return row?.port === port;
    return row?.host === host && hostOf(edit.before, listener, id) !== hostOf(edit.after, listener, id);
  });
  if (unseen.length === 0) return PREVIEWED;
  return difference.before === undefined
    ? undefined
    : cutsOff('while the advertised address stays, so whatever forwards that address must follow', SECOND_LISTENER);
}

/** A list of who may connect. With none, everyone may. */
function judgeAllowList(difference: Difference, guard: string): Effect {
  if (difference.after === undefined) return weakens(`so ${guard} lets everyone in`);
  if (difference.before !== undefined && lostIn(difference).length === 0)
    return weakens(`so ${guard} lets more clients in`);
  return cutsOff(
    `so ${guard} shuts out every client that the list does not match`,
    'Check that the list matches each client of this listener.',
  );
}

/** Annotations by which a provider gives a load balancer its address, or DNS its name. */
const ADDRESS_ANNOTATION =
  /loadbalancerips|lb-?ipam.*ips|load-balancer-(?:ipv[46]|internal|scheme|type|eip-allocations)$|external-dns.*hostname/i;

function judgeConfiguration(difference: Difference, key: string, edit: Edit): Effect | undefined {
  const { before, after } = difference;
  if (key === 'brokers[].broker') return PREVIEWED;
  if (
    /^(?:advertised\w+Template|hostTemplate|(?:brokers\[\]|bootstrap)\.(?:host|nodePort|advertisedHost|advertisedPort))$/.test(
      key,
    )
  )
    return judgeAddress(difference, key, edit);
  const [, , , listener, , part, broker] = difference.path;
  const isRunning =
    part !== 'brokers' ||
    [edit.before, edit.after].every((side) => tableOf(side, listener)?.brokers.some(({ id }) => `[${id}]` === broker));
  if (!isRunning) return safe('which is for a broker that does not run on both sides');
  if (
    key.endsWith('loadBalancerIP') ||
    (before !== undefined && key.includes('annotations.') && ADDRESS_ANNOTATION.test(key))
  )
    return cutsOff(
      'so the load balancer’s address can change under its clients',
      'Have clients use a DNS name, and move that with the address.',
    );
  if (key === 'loadBalancerSourceRanges') return judgeAllowList(difference, 'the load balancer');
  if (key === 'createBootstrapService' && after === false)
    return cutsOff('so the bootstrap load balancer goes', 'Give clients the brokers’ addresses first.');
  if (key === 'class' && before !== undefined)
    return cutsOff('so another controller serves the listener, at an address of its own', SECOND_LISTENER);
  if (key === 'bootstrap.alternativeNames')
    return lostIn(difference).length > 0
      ? cutsOff(
          'so clients that connect by a lost name fail to verify the certificate',
          'Move those clients to another name first.',
        )
      : undefined;
  if (key === 'brokerCertChainAndKey')
    return cutsOff(
      'so the brokers show a certificate from another CA, which clients may not trust',
      'Have clients trust both CAs first.',
    );
  return undefined;
}

function judgeNewListener(listener: unknown, edit: Edit): Effect {
  const others = itemsIn(valueAt(edit.before.content, 'spec', 'kafka', 'listeners'));
  const isOpen = (one: unknown): boolean => valueAt(one, 'authentication') === undefined;
  const authorizes = valueAt(edit.after.content, 'spec', 'kafka', 'authorization') !== undefined;
  return isOpen(listener) && !authorizes && others.length > 0 && !others.some(isOpen)
    ? weakens('so whoever reaches it may do anything, with no authentication')
    : restartsBrokers(edit);
}

export function judgeListener(difference: Difference, edit: Edit): Effect | undefined {
  const { field, before, after } = difference;
  const key = field.slice('spec.kafka.listeners[].'.length);
  if (key.startsWith('configuration.')) return judgeConfiguration(difference, key.slice('configuration.'.length), edit);
  const isShown = [edit.before, edit.after].every((side) => tableOf(side, difference.path[3]));
  switch (key) {
    case '':
      if (before === undefined) return judgeNewListener(after, edit);
      return after === undefined && tableOf(edit.before, difference.path[3]) ? PREVIEWED : undefined;
    case 'port':
      return judgeAddress(difference, 'bootstrap.port', edit) ?? restartsBrokers(edit);
    case 'type':
      return isShown && before !== undefined && after !== undefined ? PREVIEWED : undefined;
    case 'tls':
      if (before === true) return weakens('so its traffic is no longer encrypted');
      return isShown && after === true ? PREVIEWED : undefined;
    case 'authentication':
      if (after === undefined) return weakens('so anyone may connect, as `ANONYMOUS`');
      return isShown && Object.keys(after ?? {}).join() === 'type' ? PREVIEWED : undefined;
    case 'networkPolicyPeers':
      return judgeAllowList(difference, 'the network policy');
    default:
      return undefined;
  }
}
