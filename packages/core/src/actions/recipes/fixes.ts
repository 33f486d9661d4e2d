/** The changes to a Kafka that make a listener fit for a recipe. */

import { isPort } from '../../base/names.ts';
import { code } from '../../base/words.ts';
import { clusterModels } from '../../domains/kafka/cluster/resolve.ts';
import { fillHost } from '../../domains/kafka/listeners/hosts.ts';
import { inferHostTemplate } from '../../domains/kafka/listeners/infer.ts';
import type { ClusterNode } from '../../domains/kafka/nodes/types.ts';
import { advertiseHosts, advertisePorts, samplesOf } from '../../domains/routes/advertise.ts';
import type { ListenerContext } from '../../domains/routes/listener-context.ts';
import { refAmong } from '../../model/item.ts';
import type { DocumentFix, Fix } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import type { Analysis } from '../../report/analysis.ts';
import { setValue } from '../../source/edit.ts';
import { addListener } from '../listeners/add.ts';
import { onlyValue } from './options.ts';
import type { ListenerRecipe } from './types.ts';

const HOST_EACH = 'broker-{nodeId}.example.com';
const HOST_SHARED = 'kafka.example.com';

/** Ports that ingress-nginx uses itself by default. Its manifests and chart give 8443 to the admission webhook. */
export const NGINX_PORTS: ReadonlySet<number> = new Set([80, 442, 443, 8181, 8443, 10_245, 10_246, 10_247, 10_254]);

const nodesOf = ({ cluster }: ListenerContext): ClusterNode[] =>
  cluster.nodes.filter(({ roles }) => roles.includes('broker'));

/** Gives hosts to some brokers: like those of the others if there is a pattern, else under `example.com`. */
export function giveHosts(
  context: ListenerContext,
  recipe: ListenerRecipe,
  ids: readonly number[],
): DocumentFix | undefined {
  const chosen = new Set(ids);
  const others = context.listener.brokers.flatMap(({ id, host }) =>
    host && !chosen.has(id) ? [[id, host] as const] : [],
  );
  const followed = inferHostTemplate(samplesOf(context, new Map(others)))?.template;
  const hostEach = recipe === 'tls-routes';
  const usable = hostEach && !followed?.includes('{') ? undefined : followed;
  const template = usable ?? (hostEach ? HOST_EACH : HOST_SHARED);
  const hosts = nodesOf(context).flatMap((node) =>
    chosen.has(node.id) ? [[node.id, fillHost(template, node)] as const] : [],
  );
  const title = `Advertise ${code(template)}${usable ? '' : ', a placeholder to edit'}`;
  return suggestion(title, advertiseHosts(context, new Map(hosts), template));
}

/** The first round number from which every broker gets a port that nothing else in the cluster advertises. */
function freeBase({ cluster, listener }: ListenerContext): number | undefined {
  const others = cluster.listeners.filter((other) => other !== listener);
  const taken = new Set([...NGINX_PORTS, ...others.flatMap(({ brokers }) => brokers.map(({ port }) => port))]);
  const bases = Array.from({ length: 20 }, (_, at) => 10_000 + at * 1000);
  return bases.find((base) => listener.brokers.every(({ id }) => isPort(base + id) && !taken.has(base + id)));
}

export function givePorts(context: ListenerContext): DocumentFix | undefined {
  const { brokers } = context.listener;
  const overridden = brokers.filter(({ portSource }) => portSource === 'override');
  const followed = onlyValue(overridden.map(({ id, port }) => (port === null ? null : port - id)));
  const fits = (base: number): boolean => brokers.every(({ id }) => isPort(base + id) && !NGINX_PORTS.has(base + id));
  const keeps = followed !== undefined && followed >= 0 && fits(followed);
  const base = keeps ? followed : freeBase(context);
  if (base === undefined) return undefined;
  const changed = brokers.filter(({ portSource }) => !keeps || portSource !== 'override');
  const template = `${base} + {nodeId}`;
  const ports = new Map(changed.map(({ id }) => [id, base + id]));
  return suggestion(`Advertise the ports ${code(template)}`, advertisePorts(context, ports, template));
}

export const turnOnTls = ({ field }: ListenerContext): DocumentFix | undefined =>
  suggestion('Turn on TLS', setValue(field.get('tls'), true));

export const makeClusterIp = ({ field }: ListenerContext): DocumentFix | undefined =>
  suggestion('Change its type to `cluster-ip`', setValue(field.get('type'), 'cluster-ip'));

/** Adds a listener beside this one, so that the clients of this one are left alone. */
export function addGatewayListener(
  analysis: Analysis,
  { cluster, listener }: ListenerContext,
  recipe: ListenerRecipe,
): Fix[] {
  const authentication = (['tls', 'scram-sha-512'] as const).find((type) => type === listener.detail.authentication);
  const form = { kind: recipe === 'tls-routes' ? 'gateway-tls' : 'gateway-tcp', authentication } as const;
  const clusters = clusterModels(analysis.index).map((model) => model.cluster);
  const added = addListener(analysis, { item: refAmong(clusters, cluster), form });
  if (!('rewrite' in added) || !added.rewrite.ok) return [];
  const { title, edits } = added.rewrite;
  return [
    { title: `${title}, with placeholder hosts${authentication ? '' : ' and no authentication'}`, safe: false, edits },
  ];
}
