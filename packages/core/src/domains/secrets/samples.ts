/** Short manifests, for the rules' examples and for the user that stands in where there is none. */
import { renderYaml } from '../../source/render.ts';
import { entityOperatorWith } from './edits.ts';

const resource = (kind: string, metadata: object, spec: object, version = 'v1'): string =>
  renderYaml({ apiVersion: `kafka.strimzi.io/${version}`, kind, metadata, spec });

interface UserParts {
  readonly name?: string;
  readonly namespace?: string;
  readonly cluster?: string | null;
  readonly labels?: object;
  /** The `metadata` of its Secret template. */
  readonly template?: object;
  readonly type?: string;
  readonly version?: string;
}

export function sampleUser(parts: UserParts = {}): string {
  const { name = 'alice', namespace, cluster = 'main', template, type = 'tls' } = parts;
  const labels = cluster === null ? parts.labels : { 'strimzi.io/cluster': cluster, ...parts.labels };
  const spec = { authentication: { type }, template: template && { secret: { metadata: template } } };
  return resource('KafkaUser', { name, namespace, labels }, spec, parts.version);
}

export function sampleKafka(entityOperator?: object, name = 'main', namespace?: string): string {
  const listeners = [{ name: 'tls', port: 9093, type: 'internal', tls: true }];
  return resource('Kafka', { name, namespace }, { kafka: { listeners }, entityOperator });
}

export const sampleFragment = (entityOperator: object): string => renderYaml({ entityOperator });

export const samplePattern = (pattern: string): string => sampleFragment(entityOperatorWith(pattern));
