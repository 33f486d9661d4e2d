import { describe, expect, test } from 'vitest';
import { BY_HOST, cluster } from '../../domains/routes/samples.ts';
import { study } from '../../testing/index.ts';
import { BY_PORT, withListener } from '../../testing/recipes.ts';
import { listenerGuide } from './guide.ts';
import { listenerPath } from './path/draw.ts';

const guideOf = (text, args = {}) => listenerGuide(study(text), args);
const HOSTED = 'tls: true, configuration: { bootstrap: { host: kafka.k.test }, hostTemplate: "b{nodeId}.k.test" }';

function propertiesOf(text) {
  const lines = guideOf(text)
    .client.text.split('\n')
    .filter((line) => line !== '' && !line.startsWith('#'));
  return Object.fromEntries(lines.map((line) => line.split(/=(.*)/)));
}

test.each([
  ['tls-routes', cluster(BY_HOST, 3)],
  ['tcp-routes', cluster(BY_PORT, 3)],
  ['tls-routes', cluster([], 3)],
  ['tcp-routes', withListener('cluster-ip', 'tls: false')],
  ['tls-routes', withListener('tlsroute')],
  ['direct', withListener('loadbalancer')],
])('suggests %s where it suits the listener', (recipe, text) => expect(guideOf(text).recipe).toBe(recipe));

test('does not say that clients connect while something is in the way', () => {
  const analysis = study(cluster(BY_HOST, 2));
  expect(listenerGuide(analysis, {}).summary).toBe(
    'Clients start at `kafka.example.com:9094`, and reach 2 brokers through the Gateway, by host.',
  );
  expect(listenerGuide(analysis, { recipe: 'tcp-routes' }).summary).toMatch(/^The listener must change/);
  expect(listenerPath(analysis, { recipe: 'tcp-routes' }).svg).toContain('does not work yet');
});

describe('client properties', () => {
  test('of a plain listener', () => {
    expect(propertiesOf(withListener('internal', 'tls: false'))).toEqual({
      'bootstrap.servers': 'main-kafka-bootstrap.default.svc:9094',
      'security.protocol': 'PLAINTEXT',
    });
  });

  test.each([
    [
      'tls: true, authentication: { type: tls }',
      { 'security.protocol': 'SSL', 'ssl.keystore.password': 'YOUR_PASSWORD' },
    ],
    [
      'tls: true, authentication: { type: scram-sha-512 }',
      { 'security.protocol': 'SASL_SSL', 'sasl.mechanism': 'SCRAM-SHA-512', 'ssl.truststore.type': 'PEM' },
    ],
    [
      'tls: false, authentication: { type: oauth }',
      { 'security.protocol': 'SASL_PLAINTEXT', 'sasl.mechanism': 'OAUTHBEARER' },
    ],
    [
      'tls: true, authentication: { type: custom, sasl: true, listenerConfig: { sasl.enabled.mechanisms: gssapi } }',
      { 'security.protocol': 'SASL_SSL', 'sasl.mechanism': 'GSSAPI' },
    ],
    ['tls: true, authentication: { type: custom }', { 'security.protocol': 'SSL' }],
  ])('with %s', (more, expected) => expect(propertiesOf(withListener('internal', more))).toMatchObject(expected));

  test('use TLS where only the Gateway has it', () => {
    expect(propertiesOf(withListener('tlsroute', HOSTED.replace('true', 'false')))).toMatchObject({
      'bootstrap.servers': 'kafka.k.test:443',
      'security.protocol': 'SSL',
    });
  });

  test('say how to find an address that is assigned at run time', () => {
    const { text } = guideOf(withListener('loadbalancer')).client;
    expect(text).toContain('# Placeholder: replace bootstrap.example.com:9094');
    expect(text).toContain(
      `kubectl -n default get kafka main -o jsonpath='{.status.listeners[?(@.name=="edge")].bootstrapServers}'`,
    );
  });

  test('let no name add a property or a command', () => {
    const text = withListener('loadbalancer').replace('name: main', 'name: "x; id\\nssl.protocol=none"');
    expect(Object.keys(propertiesOf(text))).not.toContain('ssl.protocol');
    expect(guideOf(text).client.text).not.toMatch(/kubectl.*; id/);
  });
});

describe('names', () => {
  const rowsOf = (text, args) =>
    guideOf(text, args).names.rows.map(({ host, usedBy, pointsTo, certificate }) => [
      host,
      usedBy,
      pointsTo,
      certificate,
    ]);

  test('behind a Gateway, with the wildcard that covers them', () => {
    expect(rowsOf(cluster())).toEqual([
      ['kafka.example.com', 'Bootstrap', 'The Gateway', 'issued'],
      ['broker-0.example.com', 'Broker 0', 'The Gateway', 'issued'],
    ]);
    expect(guideOf(cluster()).names.notes[0]).toContain('`*.example.com`');
  });

  test('a shared host is listed once, and is in every certificate', () => {
    expect(rowsOf(cluster(BY_PORT, 3))).toEqual([
      ['kafka.example.com', 'Bootstrap, brokers 0–2', 'The Gateway', 'issued'],
    ]);
  });

  test('a bootstrap host that no certificate holds comes with its fix', () => {
    const analysis = study(cluster());
    const args = { bootstrapHost: 'start.k.test' };
    const { names, advice } = listenerGuide(analysis, args);
    expect(names.rows[0].certificate).toBe('missing');
    const after = listenerGuide(analysis.withChanges(advice[0].fixes[0]), args);
    expect([after.names.rows[0].certificate, after.advice]).toEqual(['issued', []]);
  });

  test('in-cluster names need no record, and run-time ones are not made up', () => {
    expect(rowsOf(withListener('internal', 'tls: false', 1)).map((row) => row.slice(2))).toEqual([
      [null, null],
      [null, null],
    ]);
    expect(guideOf(withListener('nodeport')).names).toEqual({
      rows: [],
      notes: ['Bootstrap, brokers 0 and 1: the host is assigned at run time, so it is not listed.'],
    });
  });

  test('a certificate of the user’s own must hold them all', () => {
    const own = cluster([...BY_HOST, 'brokerCertChainAndKey: { secretName: mine, certificate: a, key: b }']);
    expect(rowsOf(own).map((row) => row[3])).toEqual(['own', 'own']);
  });
});

describe('the path', () => {
  const draw = (text, args = {}) => listenerPath(study(text), args);
  const wordsIn = ({ svg }) => [...svg.matchAll(/<text[^>]*>([^<]*)/g)].map((match) => match[1]).join('');

  test.each([
    ['internal', '', ['main-kafka-brokers', 'headless', 'main-nodes-1.main-kafka-brokers.default.svc:9094']],
    ['cluster-ip', '', ['Gateway', 'main-nodes-edge-1']],
    ['loadbalancer', '', ['Load balancer', 'port 9094', 'host at run time']],
    ['nodeport', '', ['Its node', 'host and port at run time']],
    ['route', HOSTED, ['Router', 'b1.k.test:443']],
    ['ingress', HOSTED, ['Ingress', 'kafka.k.test:443', 'main-kafka-edge-bootstrap']],
    ['tlsroute', HOSTED, ['Gateway', 'TLSRoutes', 'b0.k.test:443']],
  ])('of a listener of type %s', (type, more, expected) => {
    const words = wordsIn(draw(withListener(type, more)));
    for (const word of ['Client', 'Broker 1', ...expected]) expect(words).toContain(word);
  });

  test('of 1,000 brokers shows the first and last, and counts the rest', () => {
    const drawing = draw(cluster(BY_PORT, 1000), { recipe: 'nginx-tcp' });
    for (const word of ['ingress-nginx', 'Broker 2', '996 more brokers', 'kafka.example.com:9999'])
      expect(wordsIn(drawing)).toContain(word);
    expect(drawing.height).toBeLessThan(400);
  });

  test('leaves out a bootstrap Service that is not made', () => {
    expect(
      draw(withListener('loadbalancer', 'tls: true, configuration: { createBootstrapService: false }')).svg,
    ).not.toContain('edge-bootstrap');
  });

  test('keeps markup as text, and holds nothing that XML forbids', () => {
    const { svg, fileName } = draw(
      cluster([String.raw`advertisedHostTemplate: "<a href='x'>&\x01\ud800"`]).replace(
        'name: edge',
        'name: "</text><script>../"',
      ),
    );
    expect(new Set([...svg.matchAll(/<\/?([^\s/>]+)/g)].map((match) => match[1]))).toEqual(
      new Set(['svg', 'title', 'desc', 'rect', 'text', 'g', 'path']),
    );
    expect(svg).toContain('&lt;a href=&#39;x&#39;&gt;&amp;\ufffd\ufffd');
    expect(fileName).toMatch(/^[\w-]+\.svg$/);
  });
});
