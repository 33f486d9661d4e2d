import { expect, test } from 'vitest';
import { runQuery } from '../../queries.ts';
import { study } from '../../testing/index.ts';
import { CHART, KAFKA, OVERLAYS, POOL, replaced } from '../../testing/repositories.ts';
import { cellText, sideBySideCsv, sideBySideMarkdown } from './text.ts';

const tableOf = (files, names = ['a', 'b']) => runQuery(study(files), 'sideBySide', { names });
const linesOf = ({ rows }) =>
  rows.map(({ heading, subject, field, cells }) => [heading, subject, field, ...cells.map(cellText)].join(' | '));

/** An overlay for each list of documents, named `a`, `b` and so on. */
const overlays = (...lists) =>
  Object.fromEntries(
    lists.flatMap((documents, at) => [
      [`${'abc'[at]}/kustomization.yaml`, 'resources: [all.yaml]\n'],
      [`${'abc'[at]}/all.yaml`, documents.join('---\n')],
    ]),
  );

const resource = (kind, name, spec, cluster = 'main') =>
  `${JSON.stringify({ apiVersion: 'kafka.strimzi.io/v1', kind, metadata: { name, labels: { 'strimzi.io/cluster': cluster } }, spec })}\n`;
const user = (...acls) => resource('KafkaUser', 'app', { authorization: { type: 'simple', acls } });
const acl = (name, ...operations) => ({ resource: { type: 'topic', name }, operations });
const disk = (size) => POOL.replace('type: ephemeral', `type: persistent-claim\n    size: ${size}`);

test('only what differs is a row', () => {
  const host = 'Listeners | Kafka main | kafka.listeners[edge].configuration.advertisedHostTemplate';
  const hosts = `${host} | b{nodeId}.dev.example.com | b{nodeId}.prod.example.com`;
  expect(linesOf(tableOf(OVERLAYS, ['overlays/dev', 'overlays/prod']))).toEqual([
    hosts,
    'Configuration | Kafka main | metadata.namespace | dev | prod',
  ]);
  expect(linesOf(tableOf(CHART, ['kafka/values-dev.yaml', 'kafka/values-prod.yaml']))).toEqual([hosts]);
});

test('other spellings do not differ', () => {
  const files = overlays(
    [KAFKA, disk('1Gi'), user(acl('x', 'Read', 'Write'))],
    [user(acl('x', 'Write'), acl('x', 'Read')), disk('1024Mi'), KAFKA],
  );
  expect(tableOf(files)).toMatchObject({ rows: [], caveats: [] });
});

test('each area has its rows, over three environments', () => {
  const kafka = (version, more = '') =>
    KAFKA.replace('    listeners:\n', `    version: ${version}\n    listeners:\n${more}`);
  const files = overlays(
    [kafka('4.1.0'), disk('1Gi'), resource('KafkaTopic', 'x', { partitions: 1 }), user(acl('x', 'Read'))],
    [
      kafka('4.2.0', '      - { name: in, port: 9092, type: internal, tls: true }\n'),
      disk('9Gi').replace('3', '5'),
      user(acl('x', 'Read', 'Write'), acl('y', 'Read')),
    ],
    [
      `${kafka('4.2.0')}  entityOperator: { userOperator: {} }\n`,
      disk('1Gi'),
      resource('KafkaTopic', 'other', { topicName: 'x', partitions: 6 }),
    ],
  );
  expect(linesOf(tableOf(files, ['a', 'b', 'c']))).toEqual([
    'Listeners | Kafka main | kafka.listeners[in] | – | type: internal, port: 9092, tls: true | –',
    'Nodes | Broker IDs |  | 0–2 | 0–4 | 0–2',
    'Nodes | Controller IDs |  | 0–2 | 0–4 | 0–2',
    'Nodes | KafkaNodePool nodes | replicas | 3 | 5 | 3',
    'Versions | Kafka main | kafka.version | 4.1.0 | 4.2.0 | 4.2.0',
    'Storage | KafkaNodePool nodes | storage.size | 1Gi | 9Gi | 1Gi',
    'Configuration | Kafka main | entityOperator.userOperator | not set | not set | present',
    'Topics | KafkaTopic x |  | partitions: 1 | – | partitions: 6',
    'Topics | KafkaTopic x | partitions | 1 | – | 6',
    'Access | KafkaUser app |  | present | present | –',
    'Access | KafkaUser app | authorization.acls[topic x] | Read | Read, Write | –',
    'Access | KafkaUser app | authorization.acls[topic y] | not set | Read | –',
  ]);
});

test('an override that one environment lacks shows its values', () => {
  const overridden = `${KAFKA}          brokers: [{ broker: 1, advertisedPort: 80 }]\n`;
  expect(linesOf(tableOf(overlays([KAFKA], [overridden])))).toEqual([
    'Listeners | Kafka main | kafka.listeners[edge].configuration.brokers[1].advertisedPort | not set | 80',
  ]);
});

test('sole clusters are counterparts under any name, and namesakes are told apart by their cluster', () => {
  const renamed = [KAFKA, POOL].map((text) => text.replace('main', 'live'));
  expect(linesOf(tableOf(overlays([KAFKA, POOL], renamed)))).toEqual([
    'Configuration | Kafka | metadata.name | main | live',
  ]);
  const topics = (partitions) => [
    resource('KafkaTopic', 'x', { partitions: 1 }),
    resource('KafkaTopic', 'x2', { topicName: 'x', partitions }, 'second'),
  ];
  expect(linesOf(tableOf(overlays(topics(1), topics(2))))).toEqual([
    'Topics | KafkaTopic x of second | partitions | 1 | 2',
  ]);
});

test('what an environment that does not render lacks is not known', () => {
  const files = replaced(overlays([KAFKA, POOL], [KAFKA]), 'b/kustomization.yaml', 'all.yaml', 'all.yaml, lost.yaml');
  const table = tableOf(files, ['a', 'b', 'z']);
  expect(linesOf(table)).toContainEqual(expect.stringMatching(/^Nodes \| KafkaNodePool nodes .* \| not known$/));
  expect(table.caveats).toEqual(['No environment is named `z`.', expect.stringMatching(/^`b` could not be read/)]);
});

test('the copies hold no credential, markup or formula', () => {
  const connector = (config) => resource('KafkaConnector', 'sink', { config });
  const table = tableOf(overlays([connector({ 'db.password': 'hunter2', note: '=1|<b>' })], [connector({})]));
  expect(sideBySideCsv(table)).toBe(
    "Area,Resource,Field,a,b\r\nConfiguration,KafkaConnector sink,config.db.password,REDACTED,not set\r\nConfiguration,KafkaConnector sink,config.note,'=1|<b>,not set\r\n",
  );
  expect(sideBySideMarkdown(table)).toContain('| `config.note` | `=1`\\|`<b>` | not set |\n\nCredentials are left out');
});
