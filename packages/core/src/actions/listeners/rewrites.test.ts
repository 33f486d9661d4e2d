import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { listenerMarkdown } from '../../domains/kafka/cluster/listener-summary.ts';
import { documents, kafka, pool } from '../../model/samples.ts';
import { renderYaml } from '../../source/render.ts';
import { addressesOf, clusterWith, firstCluster, listenerWith } from '../../testing/clusters.ts';
import { codesOf, edited, errorsOf, study } from '../../testing/index.ts';
import { listenerGuide } from '../recipes/guide.ts';
import { tryScale } from '../whatif/scale.ts';
import { addListener } from './add.ts';
import { collapseBrokers } from './collapse.ts';
import { expandTemplates } from './expand.ts';

const run = (rewrite, analysis) => rewrite(analysis, { item: firstCluster(analysis), listener: 0 });

test('collapsing keeps comments, and the odd broker as an override', () => {
  const analysis = study(
    clusterWith(
      'loadbalancer',
      `brokers:
  # rack A
  - broker: 0
    advertisedHost: b0.eu1.test
    advertisedPort: 9000
  - broker: 1
    advertisedHost: b1.eu1.test
    advertisedPort: 9010
  - broker: 2
    advertisedHost: legacy.test # do not move
    advertisedPort: 9020`,
    ),
  );
  expect(edited(analysis, run(collapseBrokers, analysis).edits)).toContain(`
          brokers:
            # rack A
            - broker: 2
              advertisedHost: legacy.test # do not move
          advertisedHostTemplate: "b{nodeId}.eu1.test"
          advertisedPortTemplate: "9000 + {nodeId} * 10"
`);
});

test.each([
  [
    'brokers: [{ broker: 0, advertisedHost: a.test }, { broker: 1, advertisedHost: b.test }, { broker: 2, advertisedHost: c.test }]',
    'no pattern',
  ],
  [
    'brokers: [{ broker: 0, advertisedHost: 10.0.0.0 }, { broker: 1, advertisedHost: 10.0.0.1 }, { broker: 2, advertisedHost: 10.0.0.2 }]',
    'no pattern',
  ],
  [
    'brokers: [{ broker: 0, advertisedHost: b0.test }, { broker: 1, advertisedHost: b1.test }]',
    'would change broker 2',
  ],
  ['brokers: [{ broker: 0, loadBalancerIP: 10.0.0.1 }]', 'nothing to collapse'],
])('collapsing %s is refused: %s', (configuration, reason) => {
  expect(run(collapseBrokers, study(clusterWith('loadbalancer', configuration))).reason).toContain(reason);
});

test('a fragment whose IDs stand only in `brokers[]` is collapsed once preview IDs are set', () => {
  const text = listenerWith(
    'loadbalancer',
    'brokers: [{ broker: 7, advertisedPort: 9007 }, { broker: 8, advertisedPort: 9008 }]',
  );
  expect(run(collapseBrokers, study(text)).reason).toContain('preview IDs');
  expect(run(collapseBrokers, study(text, { previewNodeIds: [7, 8] })).ok).toBe(true);
});

test('expanding takes only the templates that the release lacks', () => {
  const analysis = study(
    clusterWith('loadbalancer', 'advertisedHostTemplate: b{nodeId}.test\nadvertisedPortTemplate: "443"'),
    { strimzi: '0.51' },
  );
  const after = analysis.withChanges(run(expandTemplates, analysis));
  expect(errorsOf(analysis)).toHaveLength(1);
  expect(errorsOf(after)).toEqual([]);
  expect(after.report.clusters[0].listeners[0].brokers[2]).toMatchObject({
    hostSource: 'template',
    port: 443,
    portSource: 'override',
  });
});

test('collapsing and expanding leave every address as it was', () => {
  const part = fc.constantFrom('pattern', 'pattern', 'pattern', 'pattern', 'odd', 'absent');
  const design = fc.record({
    type: fc.constantFrom('cluster-ip', 'loadbalancer', 'route'),
    ids: fc.uniqueArray(fc.nat(120), { minLength: 1, maxLength: 7 }),
    parts: fc.array(fc.tuple(part, part), { minLength: 7, maxLength: 7 }),
    step: fc.constantFrom(0, 1, 10, -1),
    templates: fc.subarray([
      ['advertisedHostTemplate', '{nodePodName}.old.test'],
      ['advertisedPortTemplate', '7000 + {nodeId}'],
    ]),
    stray: fc.boolean(),
    flow: fc.boolean(),
    crlf: fc.boolean(),
  });
  let made = 0;
  fc.assert(
    fc.property(design, ({ type, ids, parts, step, templates, stray, flow, crlf }) => {
      const brokers = [...ids, ...(stray ? [500] : [])].map((id, at) => {
        const [host, port] = parts[at % 7];
        return {
          ...(host !== 'absent' && {
            [type === 'route' ? 'host' : 'advertisedHost']: host === 'odd' ? 'odd.test' : `b${id}.eu1.test`,
          }),
          broker: id,
          ...(port !== 'absent' && { advertisedPort: port === 'odd' ? 1234 : 9000 + step * id }),
        };
      });
      const configuration = renderYaml({ brokers, ...Object.fromEntries(templates) }, { flow });
      const nodes = pool({ replicas: ids.length, annotations: { 'strimzi.io/next-node-ids': `[${ids}]` } });
      const text = documents(kafka({ listener: listenerWith(type, configuration) }), nodes);
      let analysis = study(crlf ? text.replaceAll('\n', '\r\n') : text);
      const [addresses, errors] = [addressesOf(analysis), errorsOf(analysis).length];
      for (const rewrite of [collapseBrokers, expandTemplates, collapseBrokers]) {
        const result = run(rewrite, analysis);
        // The check inside a rewrite must never be what saves it.
        if (!result.ok) expect(result.reason).toMatch(/no pattern|would change|nothing to collapse|no template/);
        else [analysis, made] = [analysis.withChanges(result), made + 1];
        expect(addressesOf(analysis)).toEqual(addresses);
        expect(errorsOf(analysis).length).toBeLessThanOrEqual(errors);
      }
    }),
    { seed: 135, numRuns: 150 },
  );
  expect(made).toBeGreaterThan(300);
});

describe.each(['1.2', '0.51', '0.43'])('adding a listener on %s', (strimzi) => {
  const version = strimzi === '0.43' ? 'v1beta2' : 'v1';
  const annotations = { 'strimzi.io/kraft': 'enabled', 'strimzi.io/node-pools': 'enabled' };
  const analysis = study(documents(kafka({ version, annotations }), pool({ version })), { strimzi });
  const add = (form) => addListener(analysis, { item: firstCluster(analysis), form });

  test.each([
    ['gateway-tls', 'k-2.corp.test:443'],
    ['gateway-tcp', 'k.corp.test:19003'],
    ['ingress', 'k-2.corp.test:443'],
    ['route', 'k-2.corp.test:443'],
    ['loadbalancer', 'k-2.corp.test:9094'],
    ['nodeport', 'k.corp.test:null'],
  ])('%s', (kind, address) => {
    const { rewrite, listener } = add({ kind, host: 'k.corp.test', authentication: 'tls' });
    const after = analysis.withChanges(rewrite);
    expect(addressesOf(after, -1)[2]).toBe(`2 ${address}`);
    expect(listener).toEqual(after.report.clusters[0].listeners[1]);
    expect(codesOf(after).filter((code) => code !== 'ingress-deprecated')).toEqual([]);
  });

  test('a host that is not set is a placeholder, named in a comment', () => {
    expect(edited(analysis, add({ kind: 'gateway-tls' }).rewrite.edits)).toContain(
      '- kafka.example.com # example.com is a placeholder\n',
    );
  });

  test.each([1, 3])('TCP routes and the Gateway port are kept in the files, with %i brokers', (replicas) => {
    const start = study(documents(kafka({ version, annotations }), pool({ version, replicas })), { strimzi });
    const form = { kind: 'gateway-tcp', host: 'k.corp.test', gatewayPort: 9192 };
    const { rewrite, choices } = addListener(start, { item: firstCluster(start), form });
    expect(choices).toEqual({});
    const guide = listenerGuide(study(edited(start, rewrite.edits), { strimzi }), { listener: 'gateway' });
    expect(guide.recipe).toBe('tcp-routes');
    expect(guide.client.text).toContain('bootstrap.servers=k.corp.test:9192\n');
  });

  test.each([
    ['acme.co.uk', 'broker-0.acme.co.uk'],
    ['acme.gouv.fr', 'broker-0.acme.gouv.fr'],
    ['Acme.com.', 'broker-0.acme.com'],
    ['10.0.0.1.nip.io', 'broker-0.10.0.0.1.nip.io'],
    ['kafka.acme.co.uk', 'kafka-0.acme.co.uk'],
  ])('the brokers of %s stay in its domain', (host, first) => {
    expect(add({ kind: 'ingress', host }).listener.brokers[0].host).toBe(first);
  });

  test('the brokers take the hosts that are typed for them', () => {
    expect(add({ kind: 'gateway-tls', brokerHosts: 'b{nodeId}.k.test' }).listener.brokers[1].host).toBe('b1.k.test');
    expect(add({ kind: 'gateway-tls', brokerHosts: 'b.k.test' }).rewrite.reason).toContain('the same host');
  });

  test('an IP address is shared, requested or refused, and never made into a name', () => {
    const host = '192.168.1.50';
    const hostsOf = (kind) => add({ kind, host }).listener.brokers.map((broker) => broker.host);
    expect(['gateway-tcp', 'nodeport', 'loadbalancer'].map((kind) => hostsOf(kind)[1])).toEqual([host, host, null]);
    expect(add({ kind: 'loadbalancer', host }).listener.detail.bootstrapHost.requested.ip).toBe(host);
    for (const kind of ['gateway-tls', 'ingress', 'route']) {
      expect(add({ kind, host }).rewrite.reason).toContain('is an IP address');
    }
    expect(add({ kind: 'nodeport', host: 'k.test:9092' }).rewrite.reason).toContain('no port');
  });

  test('a port that is taken is reported before anything changes', () => {
    expect(add({ kind: 'route', port: 9092 }).problems.map(({ code }) => code)).toEqual(['listener-port-taken']);
  });
});

test('where a flow list leaves no room for a comment, the choices are handed on', () => {
  const analysis = study('listeners: [{ name: a, port: 9092, type: internal, tls: false }]\n');
  const form = { kind: 'gateway-tcp', gatewayPort: 9192 };
  const { choices } = addListener(analysis, { item: firstCluster(analysis), form });
  expect(choices).toEqual({ recipe: 'tcp-routes', bootstrapPort: 9192 });
});

describe('scaling after a collapse', () => {
  function collapsedAndScaled(type, entry, extend = false) {
    const analysis = study(clusterWith(type, `brokers: [${[0, 1, 2].map((id) => `{ broker: ${id}, ${entry(id)} }`)}]`));
    const collapsed = analysis.withChanges(run(collapseBrokers, analysis));
    expect(codesOf(collapsed)).not.toContain('advertised-address-unbacked');
    const trial = tryScale(collapsed, { item: firstCluster(collapsed), replicas: [['nodes', 5]], extend });
    return { ...trial, text: edited(collapsed, trial.rewrite.edits) };
  }

  test.each([31_000, 9100])('finds and pins the node ports behind the ports from %i', (base) => {
    const entry = (id) => `nodePort: ${31_000 + id}, advertisedPort: ${base + id}`;
    expect(collapsedAndScaled('nodeport', entry).problems).toMatchObject([
      { severity: 'warning', message: expect.stringContaining(`ports ${base + 3} and ${base + 4} with no`) },
    ]);
    const { problems, text } = collapsedAndScaled('nodeport', entry, true);
    expect(problems).toEqual([]);
    expect(text).toContain('broker: 4, nodePort: 31004');
  });

  test.each([
    ['loadBalancerIP', (id) => `loadBalancerIP: 10.0.0.${id}`],
    ['dns.test/hostname', (id) => `annotations: { dns.test/hostname: b${id}.k.test. }`],
  ])('finds a host that lacks the %s of the others', (key, tie) => {
    const { problems } = collapsedAndScaled('loadbalancer', (id) => `advertisedHost: b${id}.k.test, ${tie(id)}`);
    expect(problems).toMatchObject([{ message: expect.stringContaining(`have no \`${key}\``) }]);
  });
});

test('a pinned `loadBalancerIP` is shown as a request, and the host stays unknown', () => {
  const [cluster] = study(clusterWith('loadbalancer', 'brokers: [{ broker: 1, loadBalancerIP: 10.0.0.1 }]')).report
    .clusters;
  expect(cluster.listeners[0].brokers[1]).toMatchObject({ host: null, hostSource: 'runtime' });
  expect(listenerMarkdown(cluster, cluster.listeners[0])).toMatch(/^\| 1 .*10\\?\.0\\?\.0\\?\.1 requested/m);
});
