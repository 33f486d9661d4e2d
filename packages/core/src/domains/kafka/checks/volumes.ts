/** The volumes and mounts that a template adds to a pod. */

import { isDnsLabel } from '../../../base/names.ts';
import { nearest } from '../../../base/nearest.ts';
import { code } from '../../../base/words.ts';
import type { Finding } from '../../../model/problem.ts';
import type { Release } from '../../../model/releases/table.ts';
import { suggestion } from '../../../model/rule.ts';
import { setValue } from '../../../source/edit.ts';
import type { Field } from '../../../source/field.ts';
import { wholeNumber } from '../nodes/pools.ts';
import { isOpen, isRead, type NodeGroup, type Part } from './parts.ts';
import { forbiddenMountPath, invalidExtraVolume, mountWithoutVolume } from './rules/nodes.ts';
import { volumesOf } from './storage.ts';

const MOUNT_ROOT = '/mnt';

/** More volumes than this are not searched for a misspelling. */
const NAMES_SEARCHED = 50;

/** Some release gives some pod a volume with such a name. */
const MAY_BE_BUILT_IN =
  /^(?:data(?:-\d+)?|ready-files|rack-volume|kube-api-access|(?:strimzi|custom|oauth|authz|zookeeper|api-auth)-.*|.*(?:-certs?|-ca|-logging))$/;

/** The volumes that every release gives the pods of these nodes. */
export function builtInVolumes(group: NodeGroup): string[] {
  const ids = volumesOf(group).flatMap((volume) => wholeNumber(volume.get('id')) ?? []);
  const type = group.storage.get('type');
  const data = type.text === 'jbod' ? ids.map((id) => `data-${id}`) : type.exists && !type.unknown ? ['data'] : [];
  return [
    'strimzi-tmp',
    ...data,
    ...(group.roles.includes('zookeeper') ? [] : ['kafka-metrics-and-logging', 'ready-files']),
  ];
}

function checkNames(volumes: readonly Field[], part: Part, builtIn: readonly string[]): Finding[] {
  const own = new Set(builtIn);
  const seen = new Set<string>();
  return volumes.flatMap((volume) => {
    const field = volume.get('name');
    const name = field.string ?? '';
    const fault = (what: string, remedy: string): Finding =>
      invalidExtraVolume.at(field, `${what}, so no pod of ${part.name} is made. ${remedy}`, { blocks: part.blocks });
    if (!field.exists) return part.partial ? [] : fault('A volume has no `name`', 'Give it one.');
    if (field.string === undefined || field.unknown) return [];
    if (own.has(name)) return fault(`The operator already adds a volume named ${code(name)}`, 'Rename yours.');
    if (seen.has(name)) return fault(`Two volumes are named ${code(name)}`, 'Rename one.');
    seen.add(name);
    const form = 'Use at most 63 lower-case letters, digits and `-`.';
    return isDnsLabel(name) ? [] : fault(`${code(name)} is not a volume name`, form);
  });
}

function checkPath(mount: Field, part: Part): Finding[] {
  const field = mount.get('mountPath');
  const path = field.string;
  if (path === undefined || path.startsWith(MOUNT_ROOT) || field.unknown) return [];
  const moved = `${MOUNT_ROOT}/${path.replace(/^\/+/, '')}`;
  const message = `The mount path ${code(path)} does not start with \`${MOUNT_ROOT}\`, ${part.refusal}. Move it there, and change what reads it.`;
  const fixes = [suggestion(`Change to ${code(moved)}`, setValue(field, moved))];
  return [forbiddenMountPath.at(field, message, { blocks: part.blocks, fixes })];
}

function checkMounted(mounts: readonly Field[], volumes: readonly Field[], part: Part): Finding[] {
  const fields = volumes.map((volume) => volume.get('name'));
  if (fields.some((field) => field.string === undefined || field.unknown)) return [];
  const names = new Set(fields.flatMap((field) => field.string ?? []));
  const searched = [...names].slice(0, NAMES_SEARCHED);
  return mounts.flatMap((mount) => {
    const field = mount.get('name');
    const name = field.string;
    if (name === undefined || field.unknown || names.has(name) || MAY_BE_BUILT_IN.test(name)) return [];
    const meant = nearest(name, searched);
    const message = `The \`pod\` template of ${part.name} has no volume named ${code(name)}, so Kubernetes refuses its pods unless a webhook adds one. Add it under \`volumes\`.`;
    const fixes = [meant ? suggestion(`Change to ${code(meant)}`, setValue(field, meant)) : undefined];
    return mountWithoutVolume.at(field, message, { fixes });
  });
}

export function checkVolumes(part: Part, release: Release, builtIn: readonly string[] = []): Finding[] {
  const itemsOf = (list: Field): Field[] => (isRead(list, release) ? list.items : []);
  const pod = part.template('pod');
  const lists = pod ? [pod.get('volumes'), pod.get('templatedVolumes')] : [];
  const volumes = lists.flatMap(itemsOf);
  const mounts = part.containers.flatMap(({ template }) => itemsOf(template.get('volumeMounts')));
  const allKnown = pod && isOpen(pod) && !part.partial && lists.every((list) => list.isList || !list.exists);
  return [
    ...checkNames(
      volumes.filter((volume) => volume.isMap),
      part,
      builtIn,
    ),
    ...mounts.flatMap((mount) => checkPath(mount, part)),
    ...(allKnown ? checkMounted(mounts, volumes, part) : []),
  ];
}
