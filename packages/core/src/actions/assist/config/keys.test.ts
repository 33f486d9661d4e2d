import { expect, test } from 'vitest';
import { documents, kafka, topic } from '../../../model/samples.ts';
import { at } from '../../../testing/cursor.ts';
import { complete } from '../complete.ts';
import { hover } from '../hover.ts';

const broker = (line: string, version = '4.2.0') => `${kafka()}    version: ${version}\n    config:\n      ${line}\n`;
const inTopic = (line: string) => topic({ spec: `config:\n    ${line}` });
const labels = (text: string, settings = {}) => complete(...at(text, {}, settings)).map(({ label }) => label);
const help = (text: string, settings = {}) => hover(...at(text, {}, settings))?.markdown;

test('a Kafka is offered the broker keys that its version has and its release keeps', () => {
  const offered = labels(broker('‸'));
  expect(offered).toEqual(expect.arrayContaining(['log.retention.ms', 'broker.session.timeout.ms', 'ssl.protocol']));
  for (const key of ['retention.ms', 'listeners', 'log.message.format.version']) expect(offered).not.toContain(key);
  const old = labels(broker('‸', '3.9.0'), { strimzi: '0.47' });
  expect(old).toContain('log.message.format.version');
  expect(old).not.toContain('broker.session.timeout.ms');
});

test('a topic is offered the topic keys of its Kafka’s version', () => {
  expect(labels(inTopic('ret‸'))).toEqual(expect.arrayContaining(['retention.ms', 'remote.log.copy.disable']));
  expect(labels(inTopic('‸'))).not.toContain('log.retention.ms');
  const old = labels(documents(broker('num.partitions: 1', '3.6.0'), inTopic('‸')));
  expect(old).toContain('message.format.version');
  expect(old).not.toContain('remote.log.copy.disable');
});

test('values are offered for flags and choices', () => {
  expect(labels(inTopic('cleanup.policy: ‸'))).toEqual(['compact', 'delete', 'compact,delete']);
  expect(labels(broker('auto.create.topics.enable: ‸'))).toEqual(['true', 'false']);
});

test('hover gives the meaning, the default, the range and the other side’s key', () => {
  expect(help(inTopic('reten‸tion.ms: 1'))).toMatch(/for ever.*`log.retention.ms`.*7 days.*at least -1/s);
  expect(help(broker('log.reten‸tion.ms: 1'))).toContain('topics that do not set `retention.ms`');
  expect(help(broker('super.us‸ers: x'))).toMatch(/drops this key.*spec.kafka.authorization/);
  expect(help(broker('log.message.format.ver‸sion: x'))).toMatch(/Not in Kafka 4.2.*up to 3.9/s);
  expect(help(broker('com.example.plu‸gin: x'))).toBeUndefined();
});

test.each(['3.5.0', '3.9.0', '4.0.0', '4.3.0'])('every key of Kafka %s is described', (version) => {
  const texts = [broker('‸', version), documents(broker('num.partitions: 1', version), inTopic('‸'))];
  const offers = texts.flatMap((text) => complete(...at(text)));
  expect(offers.length).toBeGreaterThan(150);
  expect(offers.filter(({ doc }) => !doc || /^(It takes|It holds|Kafka has|Values)/.test(doc))).toEqual([]);
});
