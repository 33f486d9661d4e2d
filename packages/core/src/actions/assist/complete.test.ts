import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { RELEASES } from '../../model/releases/table.ts';
import { at, KAFKA, POOL, SIDECARS } from '../../testing/cursor.ts';
import { errorsOf, study } from '../../testing/index.ts';
import { complete, definition, hover } from './queries.ts';

const offers = (text, others = {}, settings = {}) => complete(...at(text, others, settings));
const labels = (text, others = {}, settings = {}) => offers(text, others, settings).map(({ label }) => label);

/** A snippet as it stands when each tab stop keeps its first value. */
const expand = (insert) =>
  insert.replace(
    /\\(.)|\$\{\d+\|([^,|]*)[^}]*\}|\$\{\d+:?([^}]*)\}|\$0/g,
    (_, ...parts) => parts[0] ?? parts[1] ?? parts[2] ?? '',
  );

function accept(text, label, others = {}, settings = {}) {
  const offer = offers(text, others, settings).find((candidate) => candidate.label === label);
  if (!offer) throw new Error(`No ${label} among: ${labels(text, others, settings)}`);
  const plain = text.replace('‸', '');
  return plain.slice(0, offer.start) + expand(offer.insert) + plain.slice(offer.end);
}

const configured = (rest) => `${KAFKA}        configuration:\n          ${rest}`;

describe('keys', () => {
  test('those that are missing and required come first, and those written are left out', () => {
    const found = labels(KAFKA.replace('tls: true', '‸'));
    expect(found).toEqual(['tls', 'authentication', 'configuration', 'networkPolicyPeers']);
  });

  test('they follow the release and the type of the listener', () => {
    expect(labels(configured('‸'))).toContain('advertisedPortTemplate');
    expect(labels(configured('‸'))).not.toContain('hostTemplate');
    expect(labels(configured('‸').replace('cluster-ip', 'route'))).toContain('hostTemplate');
    expect(labels(configured('‸'), {}, { strimzi: '0.51' })).not.toContain('advertisedPortTemplate');
  });

  test('a half-typed key does not change the release that `auto` chose', () => {
    const found = labels(`${KAFKA.replace('/v1', '/v1beta2')}  zook‸\n  clusterCa: {}\n`, { 'a.yaml': KAFKA });
    expect(found).toContain('zookeeper');
  });

  test.each([
    [`${KAFKA}        conf‸`, 'configuration', '        configuration:\n          '],
    [configured('bro‸'), 'brokers', 'brokers:\n            - '],
    [configured('max‸Conections: 5'), 'maxConnections', 'maxConnections: 5'],
    [`${KAFKA}        authentication: {‸}`, 'type', '{type: }'],
    [`${KAFKA}  entityOperator:\n    ‸`, 'userOperator', 'userOperator: {}'],
    [`${KAFKA}      ‸`, 'New listener', '      - name: \n        port: \n        type: internal\n        tls: true'],
    [`${KAFKA}      - ‸`, 'New listener', '      - name: \n        port: \n        type: internal\n        tls: true'],
    ['listeners:\n  - name: a\n    po‸', 'port', '    port: '],
    [`\uFEFF${KAFKA.replaceAll('\n', '\r\n')}    ver‸`, 'version', '\r\n    version: '],
    ['name: logs\ncontainers:\n  - ima‸', 'image', '  - image: '],
    ['kind: ConfigMap\ndata:\n  logs: |\n    name: logs\n    hostP‸', 'hostPID', '    hostPID: '],
    ['kind: List\nitems:\n- kind: KafkaUser\n  spec:\n    quo‸', 'quotas', 'quotas:\n      '],
    ['kind: Pod\nmetadata:\n  annotations:\n    ‸', 'injector.tumblr.com/request', 'request: '],
    ['kind: KafkaNodePool\nmetadata:\n  labels:\n    ‸', 'strimzi.io/cluster', 'cluster: '],
    ['apiVersion: kafka.strimzi.io/v1\n‸', 'kind', 'kind: '],
  ])('%# inserts its key', (text, label, ending) => {
    expect(accept(text, label).slice(-ending.length)).toBe(ending);
  });

  test.each([
    `${KAFKA}        # ‸`,
    `${KAFKA}    version: 4.1.0 # ‸`,
    'kind: Service\nspec:\n  ‸',
    `${KAFKA}    jvmOptions:\n      -XX:\n        ‸`,
  ])('%# gets none', (text) => expect(labels(text)).toEqual([]));
});

describe('values', () => {
  test('of an enum, for the release', () => {
    const text = KAFKA.replace('cluster-ip', '‸');
    expect(labels(text)).toContain('tlsroute');
    expect(labels(text, {}, { strimzi: '1.0' })).toEqual([
      'internal',
      'cluster-ip',
      'loadbalancer',
      'nodeport',
      'route',
      'ingress',
    ]);
  });

  test.each([
    [KAFKA.replace('tls: true\n', 'tls: ‸'), 'false', 'tls: false'],
    ['kind: KafkaNodePool\nspec:\n  roles: [broker, con‸]', 'controller', '[broker, controller]'],
    ['kind: KafkaNodePool\nspec:\n  roles: ‸', 'broker', 'roles: [broker]'],
    ['kind: KafkaNodePool\nspec:\n  roles:\n    - ‸', 'broker', '- broker'],
    ['apiVersion: ‸', 'kafka.strimzi.io/v1', 'apiVersion: kafka.strimzi.io/v1'],
    [configured('advertisedHostTemplate: b-{no‸}.example.com'), '{nodeId}', 'b-{nodeId}.example.com'],
    [configured('advertisedHostTemplate: {‸}.example.com'), '{nodePodName}', ' "{nodePodName}.example.com"'],
    [configured('advertisedPortTemplate: "9000 + {‸"'), '{nodeId}', '"9000 + {nodeId}"'],
    [configured('advertisedPortTemplate: ‸'), '443', ': "443"'],
    [configured('class: ${ZONE}\n          advertisedHostTemplate: a.${‸}'), '${ZONE}', 'a.${ZONE}'],
  ])('%# inserts its value', (text, label, ending) => {
    expect(accept(text, label).slice(-ending.length)).toBe(ending);
  });

  test('a port has no pod name', () => {
    expect(labels(configured('advertisedPortTemplate: "{‸}"'))).toEqual(['{nodeId}']);
  });

  test('of an annotation that the release reads', () => {
    const text = KAFKA.replace('spec:', '  annotations:\n    strimzi.io/kraft: ‸\nspec:');
    expect(labels(text, {}, { strimzi: '0.45' })).toEqual(['enabled', 'disabled', 'migration', 'rollback']);
  });

  test('broker IDs, less controllers and those that have an entry', () => {
    const controllers = POOL.replace('brokers', 'control').replace('[broker]', '[controller]');
    const text = configured('brokers:\n            - broker: 1\n            - broker: ‸');
    expect(offers(text, { 'pools.yaml': `${POOL}---\n${controllers}` })).toMatchObject([
      { insert: '0', summary: 'main-brokers-0' },
      { insert: '2' },
    ]);
  });

  test('cluster names, quoted where they must be', () => {
    const others = { 'a.yaml': `${KAFKA}---\n${KAFKA.replace('name: main', 'name: "on"')}` };
    expect(offers(POOL.replace('main', '‸'), others).map(({ insert }) => insert)).toEqual(['main', '"on"']);
  });

  test('`inherits` paths that lead neither upwards nor round in a circle', () => {
    const others = { ...SIDECARS, 'child.yaml': 'name: child\ninherits: example.yaml\n' };
    expect(labels('name: mine\ninherits: ‸', others)).toEqual(['base.yaml', 'more/logs.yaml']);
    expect(
      complete(study({ ...SIDECARS, 'more/new.yaml': 'name: new\ninherits: ' }), { file: 'more/new.yaml', offset: 20 }),
    ).toMatchObject([{ label: 'logs.yaml' }]);
  });

  test('sidecar requests, under the annotation namespace in use', () => {
    const text =
      'kind: Deployment\nspec:\n  template:\n    metadata:\n      annotations:\n        example.com/request: ‸';
    expect(labels(text, SIDECARS, { annotationNamespace: 'example.com' })).toEqual(['base:latest', 'logs:v2']);
    expect(labels(text, SIDECARS)).toEqual([]);
  });
});

describe('snippets', () => {
  test.each(RELEASES.map(({ id }) => id))('each is valid on %s', (strimzi) => {
    const snippets = offers('‸', {}, { strimzi }).filter(({ kind }) => kind === 'snippet');
    expect(snippets.length).toBeGreaterThan(5);
    for (const { label, insert } of snippets) expect(errorsOf(study(expand(insert), { strimzi })), label).toEqual([]);
  });

  test('after a resource, one starts a new document and joins its cluster', () => {
    expect(accept(`${KAFKA}Kafk‸`, 'KafkaUser')).toMatch(/tls: true\n---\napiVersion.*strimzi.io\/cluster: main\n/s);
  });
});

test('any cursor in any damaged text gets ranges that hold it, on its own line', () => {
  const whole = `${configured('brokers: [{broker: 0, host: "a"}]\n')}---\n${POOL}`;
  const position = fc.nat(whole.length);
  const noise = fc.string({ unit: fc.constantFrom(...'{}[]"\':-#| \n$a'), maxLength: 4 });
  fc.assert(
    fc.property(position, noise, position, (cut, inserted, offset) => {
      const text = whole.slice(0, cut) + inserted + whole.slice(cut);
      const analysis = study({ 'a.yaml': text });
      for (const cursor of [offset, cut + inserted.length].map((place) => ({ file: 'a.yaml', offset: place }))) {
        definition(analysis, cursor);
        for (const { start, end } of [...complete(analysis, cursor), hover(analysis, cursor) ?? []].flat()) {
          expect(start <= cursor.offset && cursor.offset <= end).toBe(true);
          expect(text.slice(start, end)).not.toContain('\n');
        }
      }
    }),
    { seed: 3, numRuns: 500 },
  );
});
