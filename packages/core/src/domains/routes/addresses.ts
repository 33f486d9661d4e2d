/** Routes that lead to the right Service, but with the wrong port or host. */

import { agree, code, listOf, rangesOf } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { combine, setValue } from '../../source/edit.ts';
import { hasPlaceholder } from '../../source/placeholders.ts';
import { hostKey } from '../kafka/listeners/hosts.ts';
import { addAlternativeName, advertiseHosts } from './advertise.ts';
import { isInClusterHost, isServerName, matchesHost } from './hosts.ts';
import type { Link } from './links.ts';
import { isInEveryCertificate, type ListenerContext, ownCertificate } from './listener-context.ts';
import { backendPort, wrongHost } from './rules.ts';
import { aboutOf, listenerNamed, routesOf } from './words.ts';

export function checkBackendPorts(context: ListenerContext, links: readonly Link[]): Finding[] {
  const { port } = context.spec;
  const portOf = ({ backend }: Link) => backend.field.get('port');
  const wrong = links.filter(
    (link) => !portOf(link).unknown && portOf(link).text !== String(port) && portOf(link).int !== port,
  );
  const [first] = wrong;
  if (!first || port === undefined) return [];
  const written = new Set(wrong.flatMap((link) => portOf(link).int ?? []));
  const what = written.size === 0 ? 'no port' : `${agree([...written], 'port', 'ports')} ${rangesOf(written)}`;
  const message = `${routesOf(wrong)} ${agree(wrong, 'forwards', 'forward')} to ${what}, but the Services of ${listenerNamed(context)} have only port ${port}, so connections are refused. Use ${port}.`;
  const fix = suggestion(`Forward to port ${port}`, combine(...wrong.map((link) => setValue(portOf(link), port))));
  return [backendPort.at(portOf(first), message, { fixes: [fix], about: aboutOf(context, wrong) })];
}

/** A route with no hostnames matches every host. */
const mayMatch = ({ backend: { route }, endpoint: { host } }: Link): boolean =>
  host === null ||
  route.hostnames.length === 0 ||
  route.hostnames.some((hostname) => hostname.unknown || matchesHost(hostname.text ?? '', host));

const hostnameOf = ({ backend }: Link): string => backend.route.hostnames[0]?.text ?? '';

export function checkBrokerHosts(context: ListenerContext, links: readonly Link[]): Finding[] {
  const reached = new Set(links.filter(mayMatch).map(({ endpoint }) => endpoint.id));
  const invalid = new Set(context.listener.brokers.filter(({ detail }) => detail.hostInvalid).map(({ id }) => id));
  const wrong = links.filter(({ endpoint: { id } }) => id !== null && !reached.has(id) && !invalid.has(id));
  const [first] = wrong;
  if (!first) return [];
  const advertised = wrong.map(({ endpoint }) => hostKey(endpoint.host ?? ''));
  const shown = (hosts: readonly string[]): string => listOf([...new Set(hosts)].map(code), 'and', 3);
  const message = `${routesOf(wrong)} ${agree(wrong, 'matches', 'match')} ${shown(wrong.map(hostnameOf))}, but clients ask for ${shown(advertised)}, as ${listenerNamed(context)} advertises, and so cannot connect. Make the two agree.`;

  const simple = wrong.every(({ backend: { route } }) => route.hostnames.length === 1 && route.backends.length === 1);
  const areUsable = (hosts: readonly string[]): boolean =>
    simple &&
    new Set(hosts).size === hosts.length &&
    hosts.every((host) => isServerName(host) && !isInClusterHost(host));
  const inRoutes = wrong.map(({ backend }, at) => {
    const [hostname] = backend.route.hostnames;
    return hostname && setValue(hostname, advertised[at] ?? '');
  });
  const inKafka = new Map(wrong.map((link) => [link.endpoint.id ?? -1, hostnameOf(link)]));
  const fixes = [
    areUsable(advertised) ? suggestion('Use the advertised hosts in the routes', combine(...inRoutes)) : undefined,
    areUsable(wrong.map(hostnameOf))
      ? suggestion('Advertise the hosts of the routes', advertiseHosts(context, inKafka))
      : undefined,
  ];
  return [
    wrongHost.at(first.backend.route.hostnames[0] ?? first.backend.field, message, {
      fixes,
      about: aboutOf(context, wrong),
    }),
  ];
}

/** Where the listener has no alternative names at all, another rule says so. */
export function checkBootstrapHost(context: ListenerContext, links: readonly Link[]): Finding[] {
  const { tls, alternativeNames } = context.listener.detail;
  const named = alternativeNames.filter((name) => isServerName(name) && !isInClusterHost(name));
  if (!tls || ownCertificate(context).exists || named.length === 0 || alternativeNames.some(hasPlaceholder)) return [];
  const own = links.filter(({ endpoint }) => endpoint.id === null);
  const hostnames = own.flatMap(({ backend }) => backend.route.hostnames);
  const [first] = hostnames;
  if (!first || hostnames.some(({ text = '' }) => !isServerName(text) || isInEveryCertificate(context, text)))
    return [];
  const host = first.text ?? '';
  const message = `${routesOf(own)} ${agree(own, 'matches', 'match')} ${code(host)}, which the brokers’ certificates do not hold, so clients refuse them. Use ${listOf(named.map(code), 'or', 3)}, or add it to \`bootstrap.alternativeNames\`.`;
  const fixes = [
    suggestion(`Add ${code(host)} to the alternative names`, addAlternativeName(context, host)),
    suggestion(`Use ${code(named[0] ?? '')}`, setValue(first, hostKey(named[0] ?? ''))),
  ];
  return [wrongHost.at(first, message, { fixes, about: aboutOf(context, own) })];
}
