/** The DNS names and certificate names that a listener needs. */

import { groupBy } from '../../base/collections.ts';
import { brokersNamed, capitalised, code } from '../../base/words.ts';
import { hostKey } from '../../domains/kafka/listeners/hosts.ts';
import { isInClusterHost, isIpAddress, isServerName } from '../../domains/routes/hosts.ts';
import { type Endpoint, isInEveryCertificate, ownCertificate } from '../../domains/routes/listener-context.ts';
import { type Access, clientsUseTls } from './access.ts';
import { onlyValue } from './options.ts';
import type { NameNeeded, Names } from './types.ts';

function usedBy(endpoints: readonly Endpoint[]): string {
  const ids = endpoints.flatMap(({ id }) => id ?? []);
  const parts = [ids.length < endpoints.length && 'bootstrap', ids.length > 0 && brokersNamed(ids)];
  return capitalised(parts.filter(Boolean).join(', '));
}

function pointsTo({ listener, front }: Access, host: string, endpoints: readonly Endpoint[]): string | null {
  if (isInClusterHost(host) || isIpAddress(host)) return null;
  if (listener.type === 'nodeport') return 'A Kubernetes node';
  const service = onlyValue(endpoints.map((endpoint) => endpoint.service));
  if (listener.type === 'loadbalancer' && service) {
    const broker = listener.brokers.find(({ detail }) => detail.service === service);
    const { requested } = broker?.detail.host ?? listener.detail.bootstrapHost;
    return `The load balancer of ${code(service)}${requested ? `, with ${code(requested.ip)} requested` : ''}`;
  }
  return front?.startsWith('ingress-nginx') ? front : capitalised(front ?? 'your own proxy');
}

function certificate(access: Access, host: string, endpoints: readonly Endpoint[]): NameNeeded['certificate'] {
  if (!clientsUseTls(access)) return null;
  if (ownCertificate(access).exists || !access.listener.detail.tls) return 'own';
  const forBootstrap = endpoints.some(({ id }) => id === null);
  return !forBootstrap || isInEveryCertificate(access, host) ? 'issued' : 'missing';
}

function wildcardNote(rows: readonly NameNeeded[]): string[] {
  const hosts = rows.filter((row) => row.pointsTo !== null && !row.placeholder);
  const domain = onlyValue(hosts.map(({ host }) => (isServerName(host) ? host.replace(/^[^.]+/, '') : null)));
  if (hosts.length < 2 || !domain?.slice(1).includes('.') || !onlyValue(hosts.map((row) => row.pointsTo))) return [];
  const where = hosts[0]?.certificate === 'own' ? 'in DNS and in the certificate' : 'in DNS';
  return [`One wildcard, ${code(`*${domain}`)}, covers these ${where}, and brokers that are added later too.`];
}

function certificateNote(access: Access): string[] {
  if (!clientsUseTls(access)) return ['The listener has no TLS, so it needs no certificate.'];
  if (!access.listener.detail.tls) return ['The Gateway ends TLS, so its certificate must hold every name.'];
  const own = ownCertificate(access);
  if (!own.exists) return [];
  return [
    `The listener has its own certificate, in the Secret ${code(own.get('secretName').text ?? '')}, which must hold every name.`,
  ];
}

export function namesNeeded(access: Access): Names {
  const { listener, plan, endpoints } = access;
  // Without a plan, alternative names are the only sign of the hosts that clients start from.
  const alternatives = plan ? [] : listener.detail.alternativeNames;
  const all = [
    ...endpoints.slice(0, 1),
    ...alternatives.map((host) => ({ id: null, service: listener.detail.bootstrapService, host, port: null })),
    ...endpoints.slice(1),
  ];
  const byHost = groupBy(all, ({ host }) => (host === null ? null : hostKey(host)));
  const placeholder = plan?.options.bootstrapHost.from === 'placeholder' ? plan.options.bootstrapHost.value : null;
  const rows = [...byHost].flatMap(([host, users]) =>
    host === null
      ? []
      : {
          host,
          usedBy: usedBy(users),
          pointsTo: pointsTo(access, host, users),
          certificate: certificate(access, host, users),
          placeholder: host === placeholder,
        },
  );
  const unknown = byHost.get(null);
  const why = ['loadbalancer', 'nodeport', 'route'].includes(listener.type)
    ? 'assigned at run time'
    : 'not known from the files';
  const unknownNote = unknown ? [`${usedBy(unknown)}: the host is ${why}, so it is not listed.`] : [];
  return { rows, notes: [...wildcardNote(rows), ...certificateNote(access), ...unknownNote] };
}
