import { expect, test } from 'vitest';
import { cutName } from './cutName.ts';

test.each([
  ['main-pool-7.main-kafka-brokers.kafka.svc', 7, 'main-pool-7|.main-kafka-brokers|.kafka.svc'],
  ['a-long-cluster-pool-gateway-13.kafka.svc', 13, '|a-long-cluster-pool-gateway|-13.kafka.svc'],
  ['main-pool-gateway-113', 113, '|main-pool-gateway|-113'],
  ['main-kafka-bootstrap.kafka.svc', undefined, '|main-kafka-bootstrap|.kafka.svc'],
  ['main-kafka-bootstrap.default.svc', undefined, '|main-kafka-bootstrap|.default.svc'],
  ['main-kafka-bootstrap', undefined, '|main-kafka|-bootstrap'],
])('%s keeps its ID and its end', (name, id, cut) => {
  expect(cutName(name, id).join('|')).toBe(cut);
});

test('a start that is long by itself gives up the end', () => {
  expect(cutName('telemetry-kafka-local-storage-6.telemetry-kafka-brokers.default.svc', 6)).toEqual([
    'telemetry-kafka-local-storage-6',
    '.telemetry-kafka-brokers.default.svc',
    '',
  ]);
});
