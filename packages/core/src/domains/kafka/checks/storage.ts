/** Volumes, and how many nodes hold the data. */

import { capitalised, code } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import { parseQuantity } from '../../../model/releases/fields/quantity.ts';
import type { Release } from '../../../model/releases/table.ts';
import { suggestion } from '../../../model/rule.ts';
import { remove, setValue } from '../../../source/edit.ts';
import type { Field } from '../../../source/field.ts';
import type { ClusterModel } from '../cluster/resolve.ts';
import { mayRunOnZooKeeper } from '../kraft/state.ts';
import { freePorts as freeNumbers } from '../listeners/checks/cross-listener.ts';
import { wholeNumber } from '../nodes/pools.ts';
import { countOf, isRead, kafkaSpec, type NodeGroup, REFUSED } from './parts.ts';
import * as rules from './rules/nodes.ts';

const typeOf = (storage: Field): string | undefined => storage.get('type').text;

export const volumesOf = ({ storage }: NodeGroup): Field[] =>
  (typeOf(storage) === 'jbod' ? storage.get('volumes').items : [storage]).filter((volume) => volume.isMap);

export const claimsOf = (group: NodeGroup): Field[] =>
  volumesOf(group).filter((volume) => typeOf(volume) === 'persistent-claim');

/** `100GB`, `100 gi` and `100GiB` as a quantity. */
export function mendUnit(text: string): string | undefined {
  const [, amount, prefix] = /^\s*(\d{1,20}(?:\.\d{1,20})?) ?([kmgtp])i?b?\s*$/i.exec(text) ?? [];
  return prefix && `${amount}${prefix.toUpperCase()}i`;
}

function checkSize(claim: Field, group: NodeGroup): Finding[] {
  const field = claim.get('size');
  const size = field.string;
  if (size === '' || (!field.exists && !group.partial)) {
    const message = `A \`persistent-claim\` of ${group.name} has no \`size\`, ${REFUSED}. Add one, such as \`100Gi\`.`;
    return [rules.claimWithoutSize.at(field.exists ? field : claim.get('type'), message)];
  }
  if (size === undefined || field.unknown) return [];
  const amount = parseQuantity(size);
  if (amount !== undefined && amount > 0) return [];
  const meant = amount === undefined ? mendUnit(size) : undefined;
  const fault = amount === undefined ? 'is not a Kubernetes quantity' : 'is not above zero';
  const message = `The size ${code(size)} ${fault}, so Kubernetes refuses the claims of ${group.name}. Write one such as ${code(meant ?? '100Gi')}.`;
  const fixes = [meant ? suggestion(`Change to ${code(meant)}`, setValue(field, meant)) : undefined];
  return [rules.invalidClaimSize.at(field, message, { fixes })];
}

function checkJbod(group: NodeGroup, release: Release): Finding[] {
  const list = group.storage.get('volumes');
  if (list.isList ? list.items.length === 0 : !list.exists && !group.partial) {
    const message = `The \`jbod\` storage of ${group.name} has no volume, ${REFUSED}. List at least one under \`volumes\`.`;
    return [rules.invalidJbod.at(list.exists ? list : group.storage.get('type'), message)];
  }
  const volumes = volumesOf(group);
  const free = freeNumbers(volumes.flatMap((volume) => wholeNumber(volume.get('id')) ?? []));
  const seen = new Set<number>();
  const findings = volumes.flatMap((volume) => {
    const field = volume.get('id');
    const id = wholeNumber(field);
    const repeated = id !== undefined && seen.has(id);
    if (id !== undefined) seen.add(id);
    if (!repeated && (field.exists || group.partial)) return [];
    const message = repeated
      ? `Two volumes of ${group.name} have the \`id\` ${id}, so Kubernetes refuses its pods. Give each its own.`
      : `A \`jbod\` volume of ${group.name} has no \`id\`, ${REFUSED}. Give each volume its own.`;
    const next = free(0);
    return rules.invalidJbod.at(field, message, { fixes: [suggestion(`Set \`id: ${next}\``, setValue(field, next))] });
  });
  const [, ...extra] = volumes.map((volume) => volume.get('kraftMetadata')).filter((field) => isRead(field, release));
  return findings.concat(
    extra.map((field) => {
      const message = `Several volumes of ${group.name} have \`kraftMetadata\`, so the operator uses the first, and ignores every later change to this storage. Keep it on one.`;
      return rules.misplacedKraftMetadata.at(field, message, { fixes: [suggestion('Remove it here', remove(field))] });
    }),
  );
}

export const checkStorage = (group: NodeGroup, release: Release): Finding[] => [
  ...claimsOf(group).flatMap((claim) => checkSize(claim, group)),
  ...(typeOf(group.storage) === 'jbod' && !group.roles.includes('zookeeper') ? checkJbod(group, release) : []),
];

const NOUNS = { broker: 'broker', controller: 'controller', zookeeper: 'ZooKeeper node' } as const;

/** The operator's advice on the number of nodes, which it gives as warnings in the Kafka's status. */
export function adviseOnNodes(model: ClusterModel, groups: readonly NodeGroup[]): Finding[] {
  const findings: Finding[] = [];
  const lone = new Set<NodeGroup>();
  for (const role of ['broker', 'controller', 'zookeeper'] as const) {
    const count = countOf(model, groups, role);
    const group = groups.find(({ roles, replicas }) => roles.includes(role) && replicas);
    if (!count || !group || model.facts.kafka.fragment) continue;
    const ephemeral = volumesOf(group).find((volume) => typeOf(volume) === 'ephemeral');
    if (count === 1 && ephemeral && !lone.has(group)) {
      lone.add(group);
      const message = `The only ${NOUNS[role]} has \`ephemeral\` storage, so every restart loses its data. Use a \`persistent-claim\`, unless this cluster is for tests.`;
      findings.push(rules.loneEphemeralNode.at(ephemeral.get('type'), message));
    }
    if (role !== 'broker' && count % 2 === 0) {
      const message = `${count} ${NOUNS[role]}s survive no more failures than ${count - 1}, since a majority must run. Start a new cluster with ${count + 1}.`;
      findings.push(rules.evenQuorum.at(group.replicasField, message));
    }
  }
  return findings;
}

/** Fields that this cluster's mode does not read. From the release that deprecates them, the field checks say so. */
export function noteUnreadStorage(model: ClusterModel, groups: readonly NodeGroup[]): Finding[] {
  const { release } = model.facts;
  const replaced = model.pools.length > 0 && release.kraftAnnotation === 'migrating' ? ['replicas', 'storage'] : [];
  const unread = replaced.map((key) => kafkaSpec(model).get(key)).filter((field) => field.exists);
  // A cluster on ZooKeeper falls back on these if its pools are switched off.
  const removable = !mayRunOnZooKeeper(model.facts);
  const marked = (model.cluster.kraft.released === 'zookeeper' ? groups : [])
    .filter(({ roles }) => roles.includes('broker'))
    .flatMap((group) => volumesOf(group).map((volume) => ({ group, field: volume.get('kraftMetadata') })))
    .filter(({ field }) => isRead(field, release));
  return [
    ...unread.map((field) =>
      rules.ignoredWithPools.at(
        field,
        `The cluster uses node pools, so the operator ignores ${code(`spec.kafka.${field.name}`)}. Remove it, and set it in the pools.`,
        { span: field.keySpan, fixes: removable ? [suggestion(`Remove ${code(field.name)}`, remove(field))] : [] },
      ),
    ),
    ...marked.map(({ group, field }) =>
      rules.misplacedKraftMetadata.at(
        field,
        `${capitalised(group.name)} will keep no KRaft metadata while the cluster runs on ZooKeeper, so \`kraftMetadata\` does nothing. Remove it until you migrate.`,
        { severity: 'info', fixes: [suggestion('Remove `kraftMetadata`', remove(field))] },
      ),
    ),
  ];
}
