/** The fields in which counterparts differ. */
import { groupBy } from '../../base/collections.ts';
import { canonical, isRecord, valueAt } from '../../base/json.ts';
import { CLUSTER_LABEL } from '../../base/names.ts';
import { fieldOf, isSame, pathText, textOf } from '../../domains/changes/differences.ts';
import { isHolder, isItemStep, itemsIn, normalize } from '../../domains/changes/normalize.ts';
import type { DeployedResource } from '../../model/deployed.ts';
import type { Counterparts } from './counterparts.ts';
import type { Cell, DifferingRow, Heading } from './types.ts';

/** Stands for the value of a field whose resource or item is missing. */
const ABSENT = Symbol('absent');

const HEADING_OF_FIELD: readonly (readonly [RegExp, Heading])[] = [
  [/^KafkaTopic /, 'Topics'],
  [/^KafkaUser |^Kafka spec\.kafka\.authorization\b/, 'Access'],
  [/^Kafka spec\.kafka\.listeners\b/, 'Listeners'],
  [/^\w+ (?:apiVersion|spec\.(?:kafka\.)?(?:version|metadataVersion|image))$/, 'Versions'],
  [/^Kafka spec\.kafka\.config\.(?:inter\.broker\.protocol|log\.message\.format)\.version$/, 'Versions'],
  [/^Kafka(?:NodePool)? spec\.(?:kafka\.|zookeeper\.)?(?:storage|tieredStorage)\b/, 'Storage'],
  [/^KafkaNodePool |^Kafka spec\.(?:zookeeper\b|kafka\.(?:replicas|resources|jvmOptions|rack)\b)/, 'Nodes'],
];

const headingOf = (kind: string, field: string): Heading =>
  HEADING_OF_FIELD.find(([pattern]) => pattern.test(`${kind} ${field}`))?.[1] ?? 'Configuration';

/** What says most about a resource or a listener that some environments lack. */
const BRIEF = [
  'type',
  'port',
  'tls',
  'partitions',
  'replicas',
  'roles',
  'size',
  'class',
  'version',
  'authentication',
  'value',
];

function briefOf(value: unknown): string {
  const spec = valueAt(value, 'spec') ?? value;
  const parts = BRIEF.flatMap((key) => {
    const part = valueAt(spec, key);
    return part === undefined ? [] : `${key}: ${textOf(valueAt(part, 'type') ?? part)}`;
  });
  return parts.join(', ') || 'present';
}

/** The operations that a user's rules allow or deny, by the resource that they are about. */
function aclsByTarget(entries: unknown): Record<string, string> {
  const rules = itemsIn(entries).map((entry) => {
    const [, type, operation = textOf(entry), target = 'other'] = /^(\w+) (\S+) on (.*)$/s.exec(textOf(entry)) ?? [];
    return { target, operation: type === 'deny' ? `deny ${operation}` : operation };
  });
  const byTarget = [...groupBy(rules, ({ target }) => target)];
  return Object.fromEntries(
    byTarget.map(([target, all]) => [`[${target}]`, all.map((one) => one.operation).join(', ')]),
  );
}

type Found = (path: readonly string[], values: readonly unknown[], show: (value: unknown) => string) => void;

function walk(given: readonly unknown[], path: readonly string[], found: Found): void {
  const field = fieldOf(path);
  const isAcls = field === 'spec.authorization.acls';
  const values = isAcls ? given.map((one) => (one === ABSENT ? one : aclsByTarget(one))) : given;
  const present = values.filter((one) => one !== ABSENT);
  const [before, ...others] = present;
  const differ = others.some((after) => !isSame({ path, field, before, after }));
  if (!differ && (path.length > 0 || present.length === values.length)) return;
  const set = present.filter((one) => one !== undefined);
  const key = path.at(-1) ?? '';
  if (!set.every(isRecord)) {
    // `80` and `"80"` read the same without their quotes.
    found(path, values, new Set(set.map(textOf)).size < new Set(set.map(canonical)).size ? canonical : textOf);
    return;
  }
  // An override is no thing of its own, only the fields that it sets for one broker.
  const isOverride = field.endsWith('.brokers[]');
  const isWhole = path.length === 0 || (isItemStep(key) && !isOverride);
  const isLacked = path.length === 0 ? set.length < values.length : set.length < present.length;
  // A map such as `userOperator: {}` means something though it holds nothing.
  const isBare = !isHolder(key) && !isAcls && set.some((one) => Object.keys(one).length === 0);
  const inner = isWhole ? values.map((one) => one ?? ABSENT) : values;
  if (isLacked && (isWhole || isBare)) found(path, inner, isWhole ? briefOf : () => 'present');
  for (const step of new Set(set.flatMap((one) => Object.keys(one)))) {
    if (isOverride && step === 'broker') continue;
    const parts = inner.map((one) => (one === ABSENT ? one : valueAt(one, step)));
    walk(parts, [...path, step], found);
  }
}

/** The first names the release on every resource, and by the second topics are matched. */
const IMPLIED = ['metadata.labels.app.kubernetes.io/instance', 'spec.topicName'];

interface Context {
  /** For each environment, whether it may deploy more than could be read. */
  readonly isUnsure: readonly boolean[];
  /** No environment names two clusters, so a resource's label says nothing of its own. */
  readonly hasOneCluster: boolean;
}

/** Where it lives is told once for the cluster, and not for each of its topics and users. */
function contentOf(resource: DeployedResource, isRenamed: boolean): unknown {
  const content = normalize(resource.body);
  const metadata = valueAt(content, 'metadata');
  const own = {
    ...(isRenamed && { name: resource.name }),
    ...(resource.kind === 'Kafka' && { namespace: resource.namespace }),
  };
  return { ...(content as object), metadata: { ...(metadata as object | undefined), ...own } };
}

export function rowsOf({ kind, name, resources }: Counterparts, { isUnsure, hasOneCluster }: Context): DifferingRow[] {
  const rows: DifferingRow[] = [];
  const implied = new Set([...IMPLIED, ...(hasOneCluster ? [`metadata.labels.${CLUSTER_LABEL}`] : [])]);
  const contents = resources.map((one) => (one ? contentOf(one, name === '') : ABSENT));
  walk(contents, [], (path, values, show) => {
    if (implied.has(pathText(path))) return;
    const cells = values.map((value, at): Cell => {
      if (value === ABSENT) return { state: !resources[at] && isUnsure[at] ? 'unknown' : 'absent' };
      return value === undefined ? { state: 'unset' } : { state: 'set', value: show(value) };
    });
    const field = pathText(path);
    const subject = `${kind} ${name}`.trim();
    rows.push({ heading: headingOf(kind, field), subject, field: field.replace(/^spec\./, ''), cells });
  });
  return rows;
}
