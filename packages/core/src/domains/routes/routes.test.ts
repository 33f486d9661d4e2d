import { describe, expect, test } from 'vitest';
import { tcpRoutes } from '../../actions/recipes/routes.ts';
import { documents, kafka } from '../../model/samples.ts';
import { createEngine } from '../../report/engine.ts';
import { edited, study } from '../../testing/index.ts';
import { BY_PORT, withListener } from '../../testing/recipes.ts';
import * as rules from './rules.ts';
import { BY_HOST, cluster, gateway, tlsRoute } from './samples.ts';

const CODES = Object.values(rules).map(({ code }) => code);
const problemsIn = ({ report }) =>
  report.problems.filter(({ code, area }) => CODES.includes(code) || area === 'internal');
const THREE = cluster(BY_HOST, 3);
const BOOTSTRAP = tlsRoute('bootstrap');
const routes = (options = (_id) => ({})) => documents(BOOTSTRAP, ...[0, 1, 2].map((id) => tlsRoute(id, options(id))));
const inNamespace = (text, namespace) => text.replaceAll('\nmetadata:\n', `\nmetadata:\n  namespace: ${namespace}\n`);
const TWO_ROUTED = documents(THREE, BOOTSTRAP, tlsRoute(0), tlsRoute(1));

/** The cluster with its generated TCPRoutes. */
const overTcp = (replicas) =>
  documents(cluster(BY_PORT, replicas), tcpRoutes(study(cluster(BY_PORT, replicas)), { gatewayName: 'public' }).text);

/** Expects one problem, with this many fixes, each of which leaves none. */
function expectOne(text, code, message, fixes) {
  const analysis = study(text);
  const problems = problemsIn(analysis);
  expect(problems).toMatchObject([{ code, message: expect.stringContaining(message) }]);
  expect(problems[0].fixes.map((fix) => problemsIn(analysis.withChanges(fix)))).toEqual(Array(fixes).fill([]));
}

describe('a broker with no route', () => {
  test('after scaling, by port', () => {
    const message =
      'Brokers 6 and 7 have no route on listener `edge`, so clients cannot reach them on ports 9006 and 9007. Add a TCPRoute for each.';
    expectOne(overTcp(6).replace('replicas: 6', 'replicas: 8'), 'broker-without-route', message, 1);
  });

  test('after scaling, by host', () => {
    const message = 'Broker 2 has no route on listener `edge`, so clients cannot reach it at `broker-2.example.com`.';
    expectOne(documents(TWO_ROUTED, gateway()), 'broker-without-route', message, 1);
  });

  test('has no fix where the Gateway is full', () => {
    expectOne(overTcp(63).replace('replicas: 63', 'replicas: 64'), 'broker-without-route', 'Broker 63', 0);
  });

  test('gets a route with the line ends of its file', () => {
    const analysis = study(TWO_ROUTED.trimEnd().replaceAll('\n', '\r\n'));
    const text = edited(analysis, problemsIn(analysis)[0].fixes[0].edits);
    expect(text).not.toMatch(/[^\r]\n/);
    expect(problemsIn(study(text))).toEqual([]);
  });

  test('is only a note for the bootstrap', () => {
    expect(problemsIn(study(documents(cluster(), tlsRoute(0))))).toMatchObject([{ severity: 'info' }]);
  });
});

describe('one cause is one problem', () => {
  test.each([
    [
      'a renamed pool',
      documents(
        THREE,
        routes((id) => ({ service: `main-old-edge-${id}` })),
      ),
      'route-backend-unknown',
      'The routes of brokers 0–2 lead to `main-old-edge-0`',
      1,
    ],
    [
      'a renamed cluster',
      documents(
        THREE,
        routes((id) => ({ service: `old-nodes-edge-${id}` })),
      ),
      'route-backend-unknown',
      'Use `main-nodes-edge-0`',
      1,
    ],
    [
      'a renamed TCP backend',
      overTcp(2).replace('- name: main-nodes-edge-1', '- name: main-nodes-1'),
      'route-backend-unknown',
      'Use `main-nodes-edge-1`',
      1,
    ],
    [
      'the internal bootstrap',
      documents(cluster(), tlsRoute(0), tlsRoute('bootstrap', { service: 'main-kafka-bootstrap' })),
      'route-backend-unknown',
      'Use `main-kafka-edge-bootstrap`',
      1,
    ],
    [
      'scaling down',
      documents(cluster(), routes()),
      'route-backend-unknown',
      '`main` has no brokers 1 and 2. Delete the routes.',
      1,
    ],
    [
      'other IDs',
      documents(cluster(), BOOTSTRAP, tlsRoute(10)),
      'route-backend-unknown',
      'no route leads to its broker 0. The IDs are only predicted',
      0,
    ],
    [
      'another namespace',
      documents(inNamespace(THREE, 'kafka'), inNamespace(routes(), 'infra')),
      'route-backend-unknown',
      'the Services are in `kafka`',
      0,
    ],
    [
      'the advertised port in backends',
      documents(
        THREE,
        routes(() => ({ port: 443 })),
      ),
      'route-backend-port',
      'forward to port 443',
      1,
    ],
    [
      'other hosts',
      documents(
        THREE,
        routes((id) => ({ host: `b${id}.k.test` })),
      ),
      'route-host-mismatch',
      'but clients ask for `broker-0.example.com`',
      2,
    ],
    [
      'hosts never advertised',
      documents(cluster([], 3), routes()),
      'route-host-mismatch',
      'main-nodes-edge-0.default.svc',
      1,
    ],
    [
      'a bootstrap host in no certificate',
      documents(cluster(), tlsRoute(0), tlsRoute('bootstrap', { host: 'k.test' })),
      'route-host-mismatch',
      'certificates do not hold',
      2,
    ],
    [
      'a renamed section',
      documents(THREE, routes(), gateway().replace('name: kafka', 'name: sni')),
      'route-not-attached',
      'has no listener `kafka`',
      1,
    ],
    [
      'an HTTPS section',
      documents(THREE, routes(), gateway().replace('TLS', 'HTTPS')),
      'route-not-attached',
      'takes no TLSRoute',
      0,
    ],
    [
      'a narrow hostname',
      documents(THREE, routes(), `${gateway()}      hostname: "*.k.test"\n`),
      'route-not-attached',
      'takes only `*.k.test`',
      0,
    ],
    [
      'a Gateway elsewhere',
      documents(
        inNamespace(documents(THREE, routes()), 'kafka').replaceAll('name: public', 'name: public, namespace: infra'),
        inNamespace(gateway(), 'infra'),
      ),
      'route-not-attached',
      'only from the namespace `infra`',
      1,
    ],
    [
      'ListenerSets not allowed',
      overTcp(130).replace(/ {2}allowedListeners:\n.*\n.*\n/, ''),
      'route-not-attached',
      'does not allow ListenerSet',
      1,
    ],
    [
      'another Gateway port',
      documents(THREE, routes(), gateway({ port: 443 })),
      'gateway-port-mismatch',
      'are on port 443 of Gateway `public`',
      2,
    ],
    [
      'a moved formula',
      overTcp(3).replace('9000 +', '9100 +'),
      'gateway-port-mismatch',
      'advertises ports 9100–9102',
      1,
    ],
    [
      'a bootstrap on a broker’s port',
      overTcp(3).replace('sectionName: kafka-9094', 'sectionName: kafka-9000'),
      'gateway-port-mismatch',
      'a port of its own',
      0,
    ],
    [
      'passthrough to plain brokers',
      documents(THREE.replace('tls: true', 'tls: false'), routes(), gateway()),
      'gateway-tls-mode',
      'has none',
      1,
    ],
    [
      'a tlsroute listener on a closed port',
      documents(
        withListener('tlsroute', 'tls: true, configuration: { parentRefs: [{ name: public }] }'),
        gateway({ port: 8443 }),
      ),
      'gateway-port-mismatch',
      'advertises port 443',
      2,
    ],
    [
      '65 listeners',
      gateway() +
        Array.from({ length: 64 }, (_, at) => `    - { name: p${at}, protocol: TCP, port: ${at + 1} }\n`).join(''),
      'gateway-too-many-listeners',
      'has 65 listeners',
      0,
    ],
  ])('%s', (_, ...expected) => expectOne(...expected));
});

describe('no false alarm for', () => {
  const service = 'apiVersion: v1\nkind: Service\nmetadata:\n  name: main-own-edge-2\n';
  test.each([
    ['a listener with no routes at all', documents(THREE, gateway({ port: 1 }))],
    ['routes with no cluster', documents(routes(), gateway())],
    ['a cluster with no pools', documents(THREE.split('---')[0], routes())],
    ['a fragment', documents('listeners: [{ name: edge, port: 9094, type: cluster-ip, tls: true }]\n', routes())],
    ['routes that get their namespace later', documents(inNamespace(THREE, 'kafka'), routes())],
    [
      'wildcards and capitals',
      documents(
        THREE.replace('broker-{', 'Broker-{'),
        routes((id) => (id === 0 ? { host: '"*.example.com"' } : {})),
      ),
    ],
    [
      'placeholders',
      documents(
        TWO_ROUTED,
        tlsRoute(2, { host: '"b.${DOMAIN}"', port: '"${PORT}"', section: '"${SECTION}"' }),
        gateway(),
      ),
    ],
    ['a backend with a placeholder', documents(TWO_ROUTED, tlsRoute(2, { host: 'k.test', service: '"${NAME}-2"' }))],
    ['a half-typed route', documents(TWO_ROUTED, `${tlsRoute(2)}  a: [`)],
    ['a Service of the user’s own', documents(TWO_ROUTED, tlsRoute(2, { service: 'main-own-edge-2' }), service)],
    ['a proxy', documents(TWO_ROUTED, tlsRoute(2, { service: 'audit-proxy' }))],
    [
      'one broker behind the bootstrap Service',
      documents(cluster(), tlsRoute('bootstrap', { host: 'broker-0.example.com' })),
    ],
    [
      'an old route beside the right one',
      documents(THREE, routes(), tlsRoute(0, { host: 'old.k.test', section: 'old' }), gateway()),
    ],
    [
      'other programs and clusters',
      documents(
        THREE,
        routes(),
        ...['main-registry', 'main-eu-nodes-edge-7'].map((name) => tlsRoute(9, { service: name })),
      ),
    ],
    [
      'the internal bootstrap on its own port',
      documents(kafka(), tlsRoute('bootstrap', { service: 'main-kafka-bootstrap', port: 9092 })),
    ],
    [
      'another kind of Gateway',
      documents(THREE, routes(), gateway({ port: 1 }).replace('gateway.networking.k8s.io', 'networking.istio.io')),
    ],
    [
      'environments in folders',
      { 'dev/all.yaml': documents(cluster(), BOOTSTRAP, tlsRoute(0)), 'prod/all.yaml': documents(THREE, routes()) },
    ],
  ])('%s', (_, files) => expect(problemsIn(study(files))).toEqual([]));
});

test('an edit to a Gateway alone is seen by the next analysis', () => {
  const engine = createEngine();
  const codes = (port) =>
    problemsIn(engine.analyze({ files: { 'a.yaml': documents(THREE, routes()), 'b.yaml': gateway({ port }) } })).map(
      ({ code }) => code,
    );
  expect([codes(9094), codes(443), codes(9094)]).toEqual([[], ['gateway-port-mismatch'], []]);
});

describe('a backend in another namespace', () => {
  const across = inNamespace(routes(), 'edge').replaceAll('port: 9094', 'namespace: streams, port: 9094');
  const both = documents(inNamespace(THREE, 'streams'), across);
  const grant = ({ namespace = 'streams', kind = 'TLSRoute', from = 'edge', to = '' } = {}) => `
apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrant
metadata: { name: edge, namespace: ${namespace} }
spec:
  from: [{ group: gateway.networking.k8s.io, kind: ${kind}, namespace: ${from} }]
  to: [{ group: "", kind: Service, ${to} }]
`;

  test.each([
    ['', 'the bootstrap and brokers 0–2'],
    [grant({ namespace: 'edge' }), 'the bootstrap and brokers 0–2'],
    [grant({ kind: 'TCPRoute' }), 'the bootstrap and brokers 0–2'],
    [grant({ from: 'other' }), 'the bootstrap and brokers 0–2'],
    [grant({ to: 'name: main-kafka-edge-bootstrap' }), 'routes of brokers 0–2'],
  ])('needs a ReferenceGrant that covers it (%#)', (text, who) => {
    expectOne(documents(both, text), 'reference-grant-missing', who, 1);
  });

  test.each([grant(), grant({ from: '"${EDGE}"' })])('is fine with one (%#)', (text) => {
    expect(problemsIn(study(documents(both, text)))).toEqual([]);
  });
});
