/** The names that the operator puts together, and that Kubernetes then judges. */

import { groupBy } from '../../../base/collections.ts';
import { isDnsSubdomain } from '../../../base/names.ts';
import { folderOf } from '../../../base/paths.ts';
import { code } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import type { Field } from '../../../source/field.ts';
import type { WorkspaceIndex } from '../../../workspace/index.ts';
import type { Resource } from '../../../workspace/resources.ts';
import type { ClusterModel } from '../cluster/resolve.ts';
import type { ListenerSpec } from '../listeners/spec.ts';
import type { Pool } from '../nodes/pools.ts';
import { kafkaSpec, type NodeGroup } from './parts.ts';
import { invalidGeneratedName, portNameTaken, sharedPoolName } from './rules/exposure.ts';

const LONGEST = 63;

const nameField = ({ root }: Resource): Field => root.get('metadata', 'name');

function faultOf(name: string, kind: 'Service' | 'pod'): readonly [fault: string, remedy: string] | undefined {
  // A placeholder is not judged, and the field checks report a part that is no name at all.
  if (!isDnsSubdomain(name)) return undefined;
  if (name.includes('.')) return ['has a dot', 'Use `-` in place of the dot'];
  if (kind === 'Service' && /^\d/.test(name)) return ['starts with a digit', 'Start the name with a letter'];
  const excess = name.length - LONGEST;
  return excess > 0 ? [`has more than ${LONGEST} characters`, `Shorten the name by ${excess}`] : undefined;
}

/** One finding, for the longest of the names that are refused. */
function judge(where: Field, kind: 'Service' | 'pod', names: readonly string[]): Finding[] {
  const [name] = names.filter((one) => faultOf(one, kind)).sort((a, b) => b.length - a.length);
  const [fault, remedy] = (name && faultOf(name, kind)) || [];
  if (!name) return [];
  const message = `The operator makes a ${kind} named ${code(name)}, which ${fault}, so Kubernetes refuses it. ${remedy}.`;
  return [invalidGeneratedName.at(where, message)];
}

export function checkGeneratedNames(
  { facts, cluster, pools, tables }: ClusterModel,
  groups: readonly NodeGroup[],
): Finding[] {
  const { kafka } = facts;
  const own = nameField(kafka);
  if (!own.exists) return [];
  const zookeeper = groups.some(({ roles }) => roles.includes('zookeeper'));
  const shared = judge(own, 'Service', [`${kafka.name}-${zookeeper ? 'zookeeper-client' : 'kafka-bootstrap'}`]);
  if (shared.length > 0) return shared;
  const known = cluster.nodes.filter(({ idSource }) => idSource !== 'assumed');
  const fields = new Map(pools.map((pool) => [pool.name, nameField(pool.resource)]));
  const pods = [...groupBy(known, (node) => node.pool)].flatMap(([pool, nodes]) =>
    judge(
      fields.get(pool) ?? own,
      'pod',
      nodes.map(({ pod }) => pod),
    ),
  );
  if (pods.length > 0) return pods;
  return tables.flatMap(({ spec, defaults, rows }) => {
    if (spec.type === undefined || spec.type === 'internal') return [];
    const brokers = rows.filter(({ node }) => node.idSource !== 'assumed').map(({ node }) => defaults.service(node));
    const bootstrap =
      spec.configuration.get('createBootstrapService').bool === false ? [] : [defaults.bootstrapService];
    return judge(spec.field.get('name'), 'Service', [...bootstrap, ...brokers]);
  });
}

/** For a pool whose Kafka is not in the files. Its IDs are not known, so the shortest one is tried. */
export const checkLonePoolName = ({ resource, name, replicas }: Pool): Finding[] =>
  resource.cluster && replicas ? judge(nameField(resource), 'pod', [`${resource.cluster}-${name}-0`]) : [];

/** Two listeners keep the port names that they had before listeners could be named. */
function portNameOf({ name, port, type }: ListenerSpec): string {
  if (type === 'internal' && name === 'plain' && port === 9092) return 'clients';
  return type === 'internal' && name === 'tls' && port === 9093 ? 'clientstls' : name;
}

export function checkPortNames(model: ClusterModel, groups: readonly NodeGroup[]): Finding[] {
  const specs = model.tables.map(({ spec }) => spec);
  const dual = groups.some(({ roles, replicas }) => roles.length > 1 && replicas !== 0);
  const owners = new Map<string, string>([
    ['replication', 'replication'],
    ['kafkaagent', 'Strimzi’s agent'],
    ...(kafkaSpec(model).get('metricsConfig').isMap ? [['prometheus', 'the metrics'] as const] : []),
    ...specs
      .filter((spec) => portNameOf(spec) !== spec.name)
      .map((spec) => [portNameOf(spec), `the listener ${code(spec.name)}`] as const),
  ]);
  return specs.flatMap(({ name, type, field }) => {
    const controlled = name === 'ctrlplane' && (type === 'internal' || dual);
    const owner = controlled ? 'the control plane' : owners.get(name);
    const message = `The port of the listener ${code(name)} is named ${code(`tcp-${name}`)}, and so is that of ${owner}, so Kubernetes refuses the brokers’ pods or Services. Rename the listener.`;
    return owner ? portNameTaken.at(field.get('name'), message) : [];
  });
}

/** Pools of one name and namespace are one object, whichever clusters their labels name. */
export function findSharedPoolNames({ pools, membership }: WorkspaceIndex): Finding[] {
  const claimed = pools.filter((pool) => !nameField(pool).unknown && membership.kafkaOf(pool)?.fragment === false);
  return [...groupBy(claimed, (pool) => pool.id).values()].flatMap((namesakes) => {
    const [first] = namesakes;
    const rivals = groupBy(
      namesakes.filter((pool) => pool.cluster !== first?.cluster),
      (pool) => pool.cluster,
    );
    return [...rivals.values()].flatMap(([pool]) => {
      if (!first || !pool) return [];
      const placed = [first, pool].every(({ root }) => root.get('metadata', 'namespace').exists);
      // Folders that name no namespace are often applied to one each.
      const together = placed || folderOf(first.doc.file) === folderOf(pool.doc.file);
      const message = `The clusters ${code(first.cluster ?? '')} and ${code(pool.cluster ?? '')} each have a pool named ${code(pool.name)}. In ${placed ? `the namespace ${code(pool.namespace)}` : 'one namespace'} that is one object, so the cluster that is applied last takes it, and the other loses its nodes. Rename the pool of the newer cluster.`;
      return sharedPoolName.at(nameField(pool), message, { severity: together ? 'warning' : 'info' });
    });
  });
}
