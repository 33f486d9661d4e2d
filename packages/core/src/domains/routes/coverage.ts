import { agree, brokersNamed, capitalised, code, listOf, rangesOf } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { BOOTSTRAP_ROW, rowSubject } from '../../model/subject.ts';
import { addRoutes } from './add-routes.ts';
import { isInClusterHost } from './hosts.ts';
import type { Link } from './links.ts';
import type { Endpoint, ListenerContext } from './listener-context.ts';
import type { Parents, RouteKind } from './read.ts';
import { brokerWithoutRoute } from './rules.ts';
import { aboutOf, idsOf, listenerNamed } from './words.ts';

/** Such as ` on ports 9006 and 9007`. Nothing where the addresses are not yet those of a Gateway. */
function whereAt(kind: RouteKind, brokers: readonly Endpoint[]): string {
  const ports = new Set(brokers.flatMap(({ port }) => port ?? []));
  const hosts = brokers.flatMap(({ host }) => (host === null || isInClusterHost(host) ? [] : code(host)));
  if (kind === 'TLSRoute') return hosts.length === brokers.length ? ` at ${listOf(hosts, 'and', 3)}` : '';
  return ports.size === brokers.length ? ` on ${agree(brokers, 'port', 'ports')} ${rangesOf(ports)}` : '';
}

/** Reports the endpoints that no route leads to. `sibling` is a route of the same listener, which new ones follow. */
export function checkCoverage(
  context: ListenerContext,
  unrouted: readonly Endpoint[],
  sibling: Link,
  parents: Parents,
): Finding[] {
  const { kind } = sibling.backend.route;
  const { span } = context.listener.detail;
  const brokers = unrouted.filter(({ id }) => id !== null);
  const findings: Finding[] = [];
  if (brokers.length < unrouted.length) {
    const message = `The bootstrap of ${listenerNamed(context)} has no route, so clients must start from the address of a broker. Add a ${kind} to ${code(context.listener.detail.bootstrapService)}.`;
    findings.push(
      brokerWithoutRoute.at(span, message, {
        severity: 'info',
        about: rowSubject(context.listener.detail.subject, BOOTSTRAP_ROW),
      }),
    );
  }
  if (brokers.length > 0) {
    const targets = brokers.map((endpoint) => ({ context, endpoint }));
    const who = brokersNamed(idsOf(targets));
    const each = agree(brokers, 'it', 'each');
    const remedy =
      kind === 'TLSRoute' && brokers.some(({ host }) => host !== null && isInClusterHost(host))
        ? `Give ${each} an advertised host first, and then a TLSRoute.`
        : `Add a ${kind} for ${each}.`;
    const message = `${capitalised(who)} ${agree(brokers, 'has', 'have')} no route on ${listenerNamed(context)}, so clients cannot reach ${agree(brokers, 'it', 'them')}${whereAt(kind, brokers)}. ${remedy}`;
    const fix = suggestion(
      `Add ${agree(brokers, 'a route', 'routes')} for ${who}`,
      addRoutes(brokers, sibling, parents),
    );
    findings.push(brokerWithoutRoute.at(span, message, { fixes: [fix], about: aboutOf(context, targets) }));
  }
  return findings;
}
