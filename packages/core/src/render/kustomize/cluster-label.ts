/** A prefix or a suffix renames a cluster, and leaves the old name in the labels of its members. */
import { groupBy } from '../../base/collections.ts';
import { code, listOf } from '../../base/words.ts';
import type { Finding } from '../../model/problem.ts';
import { suggestion } from '../../model/rule.ts';
import { appendItems } from '../../source/edit.ts';
import { describe, hasId, isStrimzi, originalId, type Resource } from './resource.ts';
import { clusterLabelNotRenamed } from './rules.ts';
import { get } from './settings.ts';
import { textAt } from './values.ts';

const LABEL = 'strimzi.io/cluster';

const CLUSTER_KINDS = new Map([
  ['KafkaNodePool', 'Kafka'],
  ['KafkaTopic', 'Kafka'],
  ['KafkaUser', 'Kafka'],
  ['KafkaRebalance', 'Kafka'],
  ['KafkaConnector', 'KafkaConnect'],
]);

const labelOf = ({ root }: Resource): string => textAt(root, 'metadata', 'labels', LABEL);

function findingFor(cluster: Resource, members: readonly Resource[], clusters: readonly Resource[]): Finding[] {
  const { id, history } = cluster;
  const { renamedBy } = history;
  const exists = (name: string): boolean =>
    clusters.some((other) => other.id.name === name && other.id.scope === id.scope);
  const orphans = members.filter(
    (member) =>
      member.history.renamedBy === renamedBy &&
      history.previous.some(({ name }) => name === labelOf(member)) &&
      !exists(labelOf(member)),
  );
  const [first] = orphans;
  if (!renamedBy || !first) return [];
  const old = originalId(cluster).name;
  const isUnique = clusters.every((other) => other === cluster || !hasId(other, ({ name }) => name === old));
  const replacement = {
    source: { kind: id.kind, name: isUnique ? old : id.name },
    targets: [...new Set(orphans.map(labelOf))].map((name) => ({
      select: { kind: [...new Set(orphans.map((one) => one.id.kind))].join('|'), labelSelector: `${LABEL}=${name}` },
      fieldPaths: [`metadata.labels.[${LABEL}]`],
    })),
  };
  const isInKustomization = renamedBy.path.length === 1 && /^name/i.test(renamedBy.name);
  const edits = isInKustomization ? appendItems(get(renamedBy.root, 'replacements'), [replacement]) : undefined;
  const named = listOf(
    orphans.map((one) => describe(one.id)),
    'and',
    3,
  );
  return [
    clusterLabelNotRenamed.at(
      renamedBy,
      `This renames the ${id.kind} to ${code(id.name)}, but \`${LABEL}\` stays ${code(labelOf(first))} on ${named}, so the operator ignores ${orphans.length === 1 ? 'it' : 'them'}. Copy the name into the label with a replacement.`,
      { about: `${id.kind}/${id.name}`, fixes: [suggestion('Copy the new name into the labels', edits)] },
    ),
  ];
}

export function labelsLeftBehind(resources: readonly Resource[]): Finding[] {
  const own = resources.filter(({ id }) => isStrimzi(id));
  const renamed = own.filter(({ history }) => history.renamedBy);
  const members = groupBy(renamed, ({ id }) => `${CLUSTER_KINDS.get(id.kind)} ${id.scope}`);
  const byKind = groupBy(own, ({ id }) => id.kind);
  return renamed.flatMap((cluster) => {
    const found = members.get(`${cluster.id.kind} ${cluster.id.scope}`);
    return found ? findingFor(cluster, found, byKind.get(cluster.id.kind) ?? []) : [];
  });
}
