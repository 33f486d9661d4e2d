/** The three topics in which Connect workers keep their state, against the brokers of their Kafka. */
import { flatMap } from '../../base/collections.ts';
import { code, listOf, plural } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { setEntries } from '../../source/edit.ts';
import { hasPlaceholder } from '../../source/placeholders.ts';
import type { WorkspaceIndex } from '../../workspace/index.ts';
import type { Nearby } from '../../workspace/nearby.ts';
import { brokerCount } from '../kafka/cluster/broker-count.ts';
import { clusterModels } from '../kafka/cluster/resolve.ts';
import { configNumber } from '../kafka/config/text.ts';
import { readTopic } from '../topics/read.ts';
import { type Connection, candidatesAt, connectionAt, workersOf } from './connections.ts';
import { clientsOf } from './resources.ts';
import { storageAboveBrokers } from './rules.ts';
import { claimsOf } from './workers.ts';

const STORES = ['config', 'offset', 'status'];
/** Kafka's default, which the operator leaves alone. */
const DEFAULT_FACTOR = 3;

/** `declared`: workers only make the topics that do not exist. */
function checkFactors(connection: Connection, brokers: number, declared: ReadonlySet<string>): Finding[] {
  const { resource, field } = connection;
  const config = field.get('config');
  const isPartial =
    (config.exists && !config.isMap) ||
    config.fields.some(({ name }) => hasPlaceholder(name)) ||
    resource.doc.diagnostics.some(({ kind }) => kind === 'ellipsis');
  const claims = claimsOf(connection);
  const above = STORES.flatMap((store) => {
    const written = config.get(`${store}.storage.replication.factor`);
    const factor = written.exists ? configNumber(written) : isPartial ? undefined : DEFAULT_FACTOR;
    const topic = claims.find(({ key }) => key === `${store}.storage.topic`)?.value;
    return (factor ?? 0) > brokers && topic !== undefined && !declared.has(topic) ? { written, factor } : [];
  });
  if (above.length === 0) return [];
  const those = above.map(({ written, factor }) => `${code(written.name)} is ${factor}`);
  const first = above.find(({ written }) => written.exists)?.written;
  const message = `${listOf(those)}${first ? '' : ' by default'}, and the Kafka has ${plural(brokers, 'broker')}, so new workers cannot make their topics and do not start. Use -1, which takes the brokers’ own default.`;
  const edits = setEntries(config, Object.fromEntries(above.map(({ written }) => [written.name, -1])));
  const fixes = [suggestion('Use the brokers’ default', edits)];
  return [storageAboveBrokers.at(first ?? field.get('bootstrapServers'), message, { fixes })];
}

export function checkStorage(index: WorkspaceIndex, kafkas: Nearby): Finding[] {
  const resources = clientsOf(index, 'KafkaConnect', 'KafkaMirrorMaker2');
  if (resources.length === 0) return [];
  const brokersOf = new Map(clusterModels(index).map((model) => [model.facts.kafka, brokerCount(model)]));
  const declared = new Set(index.ofStrimziKind('KafkaTopic').map((topic) => readTopic(topic).topic));
  return flatMap(resources, (resource) => {
    const workers = resource.root.get('spec', 'replicas').int === 0 ? undefined : workersOf(resource);
    const connection = workers && connectionAt(resource, workers);
    const [address] = connection?.addresses ?? [];
    const candidates = address ? candidatesAt(kafkas, resource, address) : undefined;
    if (!connection || !candidates?.length) return [];
    const most = Math.max(...candidates.map((kafka) => brokersOf.get(kafka) ?? Number.POSITIVE_INFINITY));
    return checkFactors(connection, most, declared);
  });
}
