/** One spelling for all the ways to write the same Strimzi resource. */
import { byCodeUnit } from '../../base/collections.ts';
import { canonical, isRecord, valueAt } from '../../base/json.ts';
import { memoize } from '../../base/memo.ts';
import type { ResourceBody } from '../../model/deployed.ts';

/** Maps that only hold other fields. An empty one means nothing, unlike `userOperator: {}` or `podSelector: {}`. */
const HOLDERS = new Set(
  `spec metadata labels annotations config configuration bootstrap brokers template pod resources requests limits
  jvmOptions -XX quotas matchLabels kafkaContainer env livenessProbe readinessProbe listeners volumes`.split(/\s+/),
);

export const isHolder = (key: string): boolean => HOLDERS.has(key);

/** The lists whose order has an effect. */
const ORDERED = new Set(['args', 'command', 'goals', 'nameservers', 'searches', 'ipFamilies', 'initContainers']);

/** The field that names the items of a list. Mounts may share a name, and never a path. */
const ITEM_KEYS = ['mountPath', 'name', 'broker', 'id', 'alias'];

/** The step of a path that stands for a named item of a list, such as `[external]`. */
export function stepOf(item: unknown): string | undefined {
  const name = ITEM_KEYS.map((key) => valueAt(item, key)).find((value) => value !== undefined);
  return typeof name === 'string' || typeof name === 'number' ? `[${name}]` : undefined;
}

export const isItemStep = (step: string): boolean => step.startsWith('[') && step.endsWith(']');

/** Values that are the same as leaving the field out. */
const DEFAULTS = new Map<string, unknown>([
  ['deleteClaim', false],
  ['pause', false],
  ['gcLoggingEnabled', false],
  ['useServiceDnsDomain', false],
  ['createBootstrapService', true],
]);

function normalList(items: readonly unknown[], key: string): unknown {
  const normal = items.map((item) => normalValue(item, '') ?? null);
  if (normal.length === 0) return undefined;
  if (ORDERED.has(key)) return normal;
  const steps = normal.map(stepOf);
  if (!steps.includes(undefined) && new Set(steps).size === steps.length)
    return Object.fromEntries(normal.map((item, at) => [steps[at], item]));
  return [...new Map(normal.map((item) => [canonical(item), item]))]
    .sort(([a], [b]) => byCodeUnit(a, b))
    .map(([, item]) => item);
}

function normalValue(value: unknown, key: string): unknown {
  if (Array.isArray(value)) return normalList(value, key);
  if (!isRecord(value)) return value === null || DEFAULTS.get(key) === value ? undefined : value;
  const entries = Object.entries(value).flatMap(([name, part]) => {
    // Kafka reads all of its configuration as text.
    const isSetting = key === 'config' && part !== null && typeof part !== 'object';
    const normal = isSetting ? String(part) : normalValue(part, name);
    return normal === undefined ? [] : [[name, normal] as const];
  });
  return entries.length === 0 && isHolder(key) ? undefined : Object.fromEntries(entries);
}

/** One entry for each operation, as Kafka stores them, however the rules group them. */
function aclEntries(rule: unknown): unknown[] {
  if (!isRecord(rule) || !isRecord(rule.resource)) return [rule];
  const { resource, operation, operations, type, host, ...rest } = rule;
  const { type: kind, name, patternType, ...others } = resource;
  const listed = [operation ?? [], operations ?? []].flat();
  if (listed.length === 0 || Object.keys({ ...rest, ...others }).length > 0) return [rule];
  const pattern = (patternType ?? 'literal') === 'literal' ? '' : ` (${patternType})`;
  const target = `${kind}${name === undefined || name === null ? '' : ` ${name}`}${pattern}`;
  return listed.map((one) => `${type ?? 'allow'} ${one} on ${target}${(host ?? '*') === '*' ? '' : ` from ${host}`}`);
}

/** What `v1` has as fields of a KafkaConnect, and earlier versions as keys of its `config`. */
const CONNECT_FIELDS = {
  'group.id': 'groupId',
  'config.storage.topic': 'configStorageTopic',
  'offset.storage.topic': 'offsetStorageTopic',
  'status.storage.topic': 'statusStorageTopic',
};

function respelled(kind: unknown, name: unknown, written: Record<string, unknown>): Record<string, unknown> {
  const spec = { ...written };
  const { authorization, config } = spec;
  if (kind === 'KafkaTopic' && spec.topicName === name) spec.topicName = null;
  if (kind === 'KafkaUser' && isRecord(authorization) && Array.isArray(authorization.acls))
    spec.authorization = { ...authorization, acls: authorization.acls.flatMap(aclEntries) };
  if (kind === 'KafkaConnect' && isRecord(config)) {
    const moved = Object.entries(CONNECT_FIELDS).filter(([key, field]) => (spec[field] ?? config[key]) === config[key]);
    for (const [key, field] of moved) spec[field] = config[key] ?? null;
    spec.config = { ...config, ...Object.fromEntries(moved.map(([key]) => [key, null])) };
  }
  return spec;
}

/** Lists of named items become maps, with steps for keys. Other lists are sorted, and what means nothing is dropped. */
export const normalize = memoize(({ content }: ResourceBody): unknown => {
  if (!isRecord(content)) return {};
  const { kind, metadata, spec } = content;
  return normalValue(
    {
      ...content,
      kind: null,
      metadata: isRecord(metadata) ? { ...metadata, name: null, namespace: null } : metadata,
      spec: isRecord(spec) ? respelled(kind, valueAt(metadata, 'name'), spec) : spec,
    },
    '',
  );
});

/** The items of a normalized list, named or not. */
export const itemsIn = (list: unknown): unknown[] =>
  Array.isArray(list) ? list : isRecord(list) ? Object.values(list) : [];
