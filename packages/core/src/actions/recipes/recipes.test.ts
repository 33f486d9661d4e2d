import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BY_HOST, cluster, gateway, tlsRoute } from '../../domains/routes/samples.ts';
import { documents, kafka, pool } from '../../model/samples.ts';
import { errorsOf, study } from '../../testing/index.ts';
import { BY_PORT, objectsIn, problemsFrom, withListener } from '../../testing/recipes.ts';
import { listenerGuide } from './guide.ts';
import { nginxTcp } from './nginx.ts';
import { listenerPath } from './path/draw.ts';
import { tcpRoutes, tlsRoutes } from './routes.ts';

const byHost = study(cluster([...BY_HOST, 'advertisedPortTemplate: "443"'], 2));
const byPort = study(cluster(BY_PORT, 2));
const backendOf = ({ spec }) => spec.rules[0].backendRefs[0];
const portsOf = ({ spec }) => spec.listeners.map(({ port }) => port);

describe('tls-routes', () => {
  test('leads each advertised host to its Service, on the listener’s own port', () => {
    const [made, ...routes] = objectsIn(tlsRoutes(byHost, {}));
    expect(made.spec.listeners).toEqual([
      {
        name: 'kafka-443',
        protocol: 'TLS',
        port: 443,
        tls: { mode: 'Passthrough' },
        allowedRoutes: { kinds: [{ kind: 'TLSRoute' }], namespaces: { from: 'Same' } },
      },
    ]);
    expect(routes.map((route) => [route.apiVersion, route.spec.hostnames, backendOf(route)])).toEqual([
      ['gateway.networking.k8s.io/v1', ['kafka.example.com'], { name: 'main-kafka-edge-bootstrap', port: 9094 }],
      ['gateway.networking.k8s.io/v1', ['broker-0.example.com'], { name: 'main-nodes-edge-0', port: 9094 }],
      ['gateway.networking.k8s.io/v1', ['broker-1.example.com'], { name: 'main-nodes-edge-1', port: 9094 }],
    ]);
  });

  test('takes every option, and keeps values that look like booleans or numbers as strings', () => {
    const options = {
      gatewayName: 'on',
      gatewayClass: '1.10',
      gatewayNamespace: '010',
      bootstrapHost: 'Start.example.org.',
    };
    const generated = tlsRoutes(byHost, { ...options, bootstrapPort: 8443, apiVersion: 'v1alpha2' });
    const [made, bootstrap] = objectsIn(generated);
    expect(made).toMatchObject({ metadata: { name: 'on', namespace: '010' }, spec: { gatewayClassName: '1.10' } });
    expect(portsOf(made)).toEqual([8443, 443]);
    expect(made.spec.listeners[0].allowedRoutes.namespaces.selector.matchLabels).toEqual({
      'kubernetes.io/metadata.name': 'default',
    });
    expect(bootstrap).toMatchObject({
      apiVersion: 'gateway.networking.k8s.io/v1alpha2',
      metadata: { namespace: 'default' },
      spec: {
        hostnames: ['start.example.org'],
        parentRefs: [{ name: 'on', namespace: '010', sectionName: 'kafka-8443' }],
      },
    });
    expect(generated.text).not.toContain('Placeholder');
  });

  test('names each placeholder and assumption in a comment', () => {
    const { text } = tlsRoutes(
      study(
        '- { name: edge, port: 9094, type: cluster-ip, tls: true, configuration: { advertisedHostTemplate: "b{nodeId}.k.test" } }',
      ),
      {},
    );
    expect(text).toContain('# Placeholder: replace my-gateway-class with your gateway class.');
    expect(text).toContain('# Placeholder: replace bootstrap.example.com with your bootstrap host.');
    expect(text).toMatch(
      /# Assumed.*cluster name my-cluster, the namespace default, the pool name kafka and the broker IDs/,
    );
  });

  test('still names the placeholders when its own output is in the workspace', () => {
    const text = cluster(BY_HOST.slice(0, 1));
    const first = tlsRoutes(study(text), {}).text;
    expect(tlsRoutes(study(documents(text, first)), {}).text).toBe(first);
  });

  test('follows the routes and Gateway that the workspace has', () => {
    const analysis = study(documents(cluster(BY_HOST, 2), tlsRoute('bootstrap'), tlsRoute(0), gateway()));
    const generated = tlsRoutes(analysis, {});
    const [made, ...routes] = objectsIn(generated);
    expect(made).toMatchObject({
      metadata: { name: 'public' },
      spec: { gatewayClassName: 'envoy', listeners: [{ name: 'kafka' }] },
    });
    expect(routes.map(({ metadata }) => metadata.name)).toEqual(['kafka-bootstrap', 'kafka-0', 'main-nodes-edge-1']);
    expect(problemsFrom(analysis, generated)).toEqual([]);
  });

  test('warns that applying would drop the other listeners of a Gateway', () => {
    const shared = `${gateway()}    - { name: web, protocol: HTTP, port: 80 }\n`;
    const { notes } = tlsRoutes(study(documents(cluster(), shared)), { gatewayName: 'public' });
    expect(notes.join()).toContain('Gateway `public` with other listeners');
  });

  test.each([
    [{ gatewayName: 'My Gateway' }, '`My Gateway` is no gateway name'],
    [{ gatewayNamespace: 'a.b' }, 'is no gateway namespace'],
    [{ bootstrapHost: 'kafka.example.com:443' }, 'a host with no port'],
    [{ bootstrapHost: '10.0.0.1' }, 'only DNS names'],
    [{ bootstrapHost: 'broker-1.example.com' }, 'Broker 1 already has the address'],
    [{ bootstrapPort: 70000 }, 'a number from 1 to 65535'],
    [{ apiVersion: 'v2' }, '`v1` or `v1alpha2`'],
    [{ listener: 'nope' }, 'There is no listener `nope`. The files hold `edge`.'],
    [{ cluster: 'other' }, 'The files hold `default/main`.'],
  ])('refuses %j', (args, reason) => expect(tlsRoutes(byHost, args).reason).toContain(reason));

  test('refuses a host with a placeholder until it has a value', () => {
    const text = cluster(['advertisedHostTemplate: b-{nodeId}.${DOMAIN}']);
    expect(tlsRoutes(study(text), {}).reason).toContain('`b-0.${DOMAIN}` is not known yet');
    expect(tlsRoutes(study(text, { variables: { DOMAIN: 'k.test' } }), {}).text).toContain('- b-0.k.test');
  });

  test('offers a new broker a host like the others', () => {
    const listed = ['brokers:', ...[0, 1].map((id) => `  - { broker: ${id}, advertisedHost: b${id}.k.test }`)];
    const analysis = study(cluster(listed, 3));
    const fixed = analysis.withChanges(tlsRoutes(analysis, {}).fixes[0]);
    expect(fixed.report.clusters[0].listeners[0].brokers[2].host).toBe('b2.k.test');
  });
});

describe('tls-routes for a tlsroute listener', () => {
  const listener = (refs, { tls = true, more = '' } = {}) =>
    study(
      withListener(
        'tlsroute',
        `tls: ${tls}, configuration: { bootstrap: { host: k.test }, hostTemplate: "b{nodeId}.k.test", ${more} parentRefs: [${refs}] }`,
      ),
    );

  test('gives only the Gateway that parentRefs names', () => {
    const analysis = listener('{ name: public, namespace: infra, sectionName: kafka }');
    const generated = tlsRoutes(analysis, {});
    expect(objectsIn(generated)).toMatchObject([
      {
        kind: 'Gateway',
        metadata: { name: 'public', namespace: 'infra' },
        spec: { listeners: [{ name: 'kafka', port: 443 }] },
      },
    ]);
    expect(problemsFrom(analysis, generated)).toEqual([]);
  });

  test('ends TLS at the Gateway where the listener has none', () => {
    const generated = tlsRoutes(listener('{ name: public }', { tls: false }), {});
    expect(objectsIn(generated)[0].spec.listeners[0].tls).toEqual({
      mode: 'Terminate',
      certificateRefs: [{ name: 'my-gateway-certificate' }],
    });
    expect(generated.text).toContain('# Placeholder: replace my-gateway-certificate');
  });

  test.each([
    ['no parent', listener(''), {}, [443]],
    ['another Gateway', listener('{ name: public }'), { gatewayName: 'other' }, [443]],
    [
      'one section for many ports',
      listener('{ name: public, sectionName: kafka }', { more: 'advertisedPortTemplate: "9000 + {nodeId}",' }),
      {},
      [443, 9000, 9001],
    ],
  ])('refuses %s, and its fix mends that', (_, analysis, args, ports) => {
    const refusal = tlsRoutes(analysis, args);
    expect(refusal.ok).toBe(false);
    expect(objectsIn(tlsRoutes(analysis.withChanges(refusal.fixes[0]), args)).map(portsOf)).toEqual([ports]);
  });
});

describe('tcp-routes', () => {
  test('gives each port a Gateway listener and a route', () => {
    const [made, ...routes] = objectsIn(tcpRoutes(byPort, {}));
    expect(portsOf(made)).toEqual([9094, 9000, 9001]);
    expect(made.spec.allowedListeners).toBeUndefined();
    expect(routes.map((route) => [route.kind, route.spec.parentRefs[0].sectionName, backendOf(route)])).toEqual([
      ['TCPRoute', 'kafka-9094', { name: 'main-kafka-edge-bootstrap', port: 9094 }],
      ['TCPRoute', 'kafka-9000', { name: 'main-nodes-edge-0', port: 9094 }],
      ['TCPRoute', 'kafka-9001', { name: 'main-nodes-edge-1', port: 9094 }],
    ]);
  });

  test.each([
    [63, [64]],
    [64, [64, 1]],
    [130, [64, 64, 3]],
  ])('holds %i brokers and the bootstrap in parents of %j listeners', (replicas, sizes) => {
    const analysis = study(cluster(BY_PORT, replicas));
    const generated = tcpRoutes(analysis, { gatewayNamespace: 'infra' });
    const parents = objectsIn(generated).filter(({ kind }) => kind !== 'TCPRoute');
    expect(parents.map((parent) => portsOf(parent).length)).toEqual(sizes);
    expect(new Set(parents.flatMap(portsOf)).size).toBe(replicas + 1);
    expect(objectsIn(generated).at(-1).spec.parentRefs[0].kind).toBe(sizes.length > 1 ? 'ListenerSet' : 'Gateway');
    expect(problemsFrom(analysis, generated)).toEqual([]);
  });

  test('starts from the round port that a formula leaves free', () => {
    const analysis = study(cluster(['advertisedPortTemplate: "19001 + {nodeId}"'], 2));
    expect(portsOf(objectsIn(tcpRoutes(analysis, {}))[0])).toEqual([19000, 19001, 19002]);
  });

  test('refuses a port that is shared', () => {
    expect(tcpRoutes(byHost, {}).reason).toContain('Brokers 0 and 1 share the advertised port 443');
    expect(tcpRoutes(byPort, { bootstrapPort: '9001' }).reason).toContain('Broker 1 already has port 9001');
  });
});

describe('nginx-tcp', () => {
  test('maps each port to a Service, and lists the ports for the controller', () => {
    const [configMap, service] = objectsIn(
      nginxTcp(byPort, { controllerNamespace: 'edge', controllerService: 'nginx' }),
    );
    expect(configMap).toMatchObject({ metadata: { name: 'tcp-services', namespace: 'edge' } });
    expect(configMap.data).toEqual({
      9000: 'default/main-nodes-edge-0:9094',
      9001: 'default/main-nodes-edge-1:9094',
      9094: 'default/main-kafka-edge-bootstrap:9094',
    });
    expect(service.metadata).toEqual({ name: 'nginx', namespace: 'edge' });
    expect(service.spec.ports[1]).toEqual({ name: 'kafka-9000', protocol: 'TCP', port: 9000, targetPort: 9000 });
  });

  test('refuses the ports that the controller keeps', () => {
    expect(nginxTcp(byPort, { bootstrapPort: 443 }).reason).toContain('keeps port 443');
    expect(nginxTcp(study(cluster(['advertisedPortTemplate: "8180 + {nodeId}"'], 2)), {}).reason).toContain(
      'Broker 1 advertises port 8181',
    );
  });
});

describe('the choice of listener', () => {
  const extra = (name, port, template) =>
    `      - { name: ${name}, port: ${port}, type: cluster-ip, tls: true, configuration: { ${template} } }\n`;
  const tls = extra('sni', 9094, 'advertisedHostTemplate: "b{nodeId}.k.test"');
  const tcp = (name, port) => extra(name, port, `advertisedPortTemplate: "${port} + {nodeId}"`);

  test('falls on the only one that the recipe can serve', () => {
    const analysis = study(documents(kafka() + tls + tcp('ports', 9200), pool()));
    expect(tlsRoutes(analysis, {}).fileName).toBe('main-sni-tls-routes.yaml');
    expect(tcpRoutes(analysis, {}).fileName).toBe('main-ports-tcp-routes.yaml');
  });

  test('is left to the user among equals', () => {
    const analysis = study(documents(kafka() + tcp('one', 9200) + tcp('two', 9300), pool()));
    expect(tcpRoutes(analysis, {}).reason).toContain('`one` and `two`. Name the listener.');
    expect(tcpRoutes(analysis, { listener: 'two' }).fileName).toBe('main-two-tcp-routes.yaml');
  });
});

test('from any listener, the fixes lead to YAML that raises no problem', () => {
  const recipes = { 'tls-routes': tlsRoutes, 'tcp-routes': tcpRoutes, 'nginx-tcp': nginxTcp };
  const shapes = fc.record({
    recipe: fc.constantFrom(...Object.keys(recipes)),
    strimzi: fc.constantFrom('0.43', '0.51', '1.2'),
    type: fc.constantFrom('internal', 'cluster-ip', 'cluster-ip', 'loadbalancer', 'nodeport'),
    tls: fc.boolean(),
    replicas: fc.integer({ min: 1, max: 4 }),
    entries: fc.array(
      fc.constantFrom('', 'advertisedHost: same.k.test', 'advertisedHost: 10.0.0.1', 'advertisedPort: 443'),
      { maxLength: 3 },
    ),
  });
  fc.assert(
    fc.property(shapes, ({ recipe, strimzi, type, tls, replicas, entries }) => {
      const brokers = entries.map((entry, broker) => `{ broker: ${broker}, ${entry} }`);
      const common = {
        version: strimzi === '0.43' ? 'v1beta2' : 'v1',
        annotations: { 'strimzi.io/kraft': 'enabled', 'strimzi.io/node-pools': 'enabled' },
      };
      const listener = `name: edge\nport: 9094\ntype: ${type}\ntls: ${tls}\nconfiguration:\n  brokers: [${brokers}]`;
      let analysis = study(documents(kafka({ listener, ...common }), pool({ replicas, version: common.version })), {
        strimzi,
      });
      const args = () => ({ recipe, listener: analysis.report.clusters[0].listeners.at(-1).name });
      const nextFix = () =>
        (recipes[recipe](analysis, args()).fixes ?? listenerGuide(analysis, args()).advice[0]?.fixes)?.[0];
      for (let step = 0; step < 6 && nextFix(); step++) analysis = analysis.withChanges(nextFix());
      const generated = recipes[recipe](analysis, args());
      expect(generated.reason).toBeUndefined();
      expect(nextFix()).toBeUndefined();
      expect(errorsOf(analysis)).toEqual([]);
      expect(problemsFrom(analysis, generated)).toEqual([]);
    }),
    { seed: 4, numRuns: 120 },
  );
});

test('no odd value in a cluster, route or Gateway makes a check or a recipe throw', () => {
  const lines = documents(cluster(BY_HOST, 2), tlsRoute('bootstrap'), tlsRoute(0), gateway()).split('\n');
  const odd = fc.constantFrom(
    '',
    '[]',
    '{}',
    '[~, 1]',
    '-1',
    'true',
    '__proto__',
    '"${X}"',
    'tlsroute',
    '"a b"',
    '{ a: [',
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(lines.length - 1), odd), { minLength: 1, maxLength: 3 }), (changes) => {
      const values = new Map(changes);
      const analysis = study(
        lines.map((line, at) => (values.has(at) ? line.replace(/:.*/, () => `: ${values.get(at)}`) : line)).join('\n'),
      );
      expect(analysis.report.problems.filter(({ area }) => area === 'internal')).toEqual([]);
      for (const query of [tlsRoutes, tcpRoutes, nginxTcp, listenerGuide, listenerPath]) {
        expect(JSON.stringify(query(analysis, {}))).not.toMatch(/undefined|NaN/);
      }
    }),
    { seed: 5, numRuns: 150 },
  );
});

describe('generating again for routes that are in the files', () => {
  const routes = documents(tlsRoute('bootstrap'), tlsRoute(0));
  const again = (text, args = {}) => objectsIn(tlsRoutes(study(documents(cluster(), text)), args));
  const versionsOf = (objects) => objects.map(({ apiVersion }) => apiVersion.split('/')[1]);

  test.each(['v1alpha2', 'v1alpha3'])('keeps %s, unless another version is chosen', (version) => {
    const old = documents(routes.replaceAll('/v1', `/${version}`), gateway().replace('/v1', '/v1beta1'));
    expect(versionsOf(again(old))).toEqual(['v1beta1', version, version]);
    expect(versionsOf(again(old, { apiVersion: 'v1' }))).toEqual(['v1beta1', 'v1', 'v1']);
  });

  test('takes the version from other routes of the kind, where the listener has none', () => {
    const other = tlsRoute(0, { service: 'web', host: 'web.test' }).replace('/v1', '/v1alpha2');
    expect(versionsOf(again(other))).toEqual(['v1', 'v1alpha2', 'v1alpha2']);
  });

  test('keeps them in their own namespace, with a ReferenceGrant', () => {
    const moved = routes
      .replaceAll('metadata:\n', 'metadata:\n  namespace: edge\n')
      .replaceAll('port: 9094', 'namespace: default, port: 9094');
    const [made, bootstrap, , grant] = again(moved);
    expect(made.metadata).toEqual({ name: 'public', namespace: 'edge' });
    expect(made.spec.listeners[0].allowedRoutes.namespaces).toEqual({ from: 'Same' });
    expect(bootstrap.metadata).toEqual({ name: 'kafka-bootstrap', namespace: 'edge' });
    expect(backendOf(bootstrap).namespace).toBe('default');
    expect(grant).toMatchObject({
      kind: 'ReferenceGrant',
      metadata: { namespace: 'default' },
      spec: { from: [{ kind: 'TLSRoute', namespace: 'edge' }] },
    });
  });
});

test('nginx-tcp says that ingress-nginx is retired, and keeps off the port of its webhook', () => {
  const generated = nginxTcp(byPort, {});
  expect(generated.notes.join()).toContain('retired');
  expect(nginxTcp(byPort, { bootstrapPort: 8443 }).reason).toContain('keeps port 8443');
  expect(nginxTcp(study(cluster(['advertisedPortTemplate: "8442 + {nodeId}"'], 2)), {}).reason).toContain('8443');
});
