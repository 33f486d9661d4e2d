/** Edits to Kafka Connect, MirrorMaker, the bridge and connectors. */
import { valueAt } from '../../base/json.ts';
import { cutsOff, growthOf, type Judge, losesData, restarts, safe } from './effect.ts';
import { isPodField, resizesInPlace } from './restarts.ts';

/** These go into the workers' configuration, whose hash is on each pod. */
const WORKER_FIELDS = /^(?:bootstrapServers|tls|authentication|externalConfiguration|build\.plugins|plugins)(?:$|[.[])/;

export const judgeWorkers: Judge = (difference, { before: earlier, after: { content } }) => {
  const { field, before, after } = difference;
  if (field === 'metadata.annotations.strimzi.io/use-connector-resources' && String(after).toLowerCase() === 'true')
    return cutsOff(
      'so the operator deletes each connector that has no KafkaConnector',
      'Write a KafkaConnector for each running connector first.',
    );
  if (!field.startsWith('spec.')) return undefined;
  const key = field.slice('spec.'.length);
  if (key === 'replicas') {
    if (after === 0) return cutsOff('which stops it', 'Move its work elsewhere first.');
    return Number.isNaN(growthOf(difference)) ? undefined : safe();
  }
  if (valueAt(earlier.content, 'spec', 'replicas') === 0) return undefined;
  const isReplaced = before !== undefined && after !== undefined;
  if (isReplaced && /^(?:target\.)?(?:offset|config)StorageTopic$/.test(key))
    return losesData(
      'so the workers start from an empty topic, and forget what the old one holds',
      'Copy the old topic’s records to the new one first.',
    );
  if (isReplaced && key === 'http.port')
    return cutsOff(
      'so HTTP clients must use the new port',
      'Add a second bridge on the new port, and move the clients to it.',
    );
  const rolls =
    isPodField(key) || WORKER_FIELDS.test(key) || (isReplaced && /^(?:version$|groupId$|config\.)/.test(key));
  return rolls && !resizesInPlace(key, content) ? restarts('which restarts its pods') : undefined;
};

export const judgeConnector: Judge = ({ field, after }) => {
  const stops =
    field === 'spec.pause' ? after === true : field === 'spec.state' && (after === 'paused' || after === 'stopped');
  return stops ? cutsOff('so it moves no more records', 'Check that nothing waits for them.') : undefined;
};
