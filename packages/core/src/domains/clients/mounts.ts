import type { Finding } from '../../model/problem.ts';
import type { Operator } from '../../workspace/operator.ts';
import type { ReleaseChoice } from '../../workspace/release.ts';
import type { Resource } from '../../workspace/resources.ts';
import { patchLevelOf } from '../kafka/cluster/kafka-versions.ts';
import { mirrorMountsTwice } from './rules.ts';

/** From 0.43 to 0.45.0 the operator adds a KafkaMirrorMaker2's own mounts once for Connect, and once for MirrorMaker. */
export function checkMirrorMounts(
  { root }: Resource,
  { release }: ReleaseChoice,
  operator: Operator | undefined,
): Finding[] {
  const mounts = root.get('spec', 'template', 'connectContainer', 'volumeMounts');
  const name = release.id === '0.45' ? `0.45.${patchLevelOf({ release, operator })}` : release.id;
  if (mounts.items.length === 0 || !['0.43', '0.44', '0.45.0'].includes(name)) return [];
  const message = `Strimzi ${name} adds each of these mounts twice, so Kubernetes refuses the pods. Use Strimzi 0.45.1 or later, or \`spec.externalConfiguration\`.`;
  return [mirrorMountsTwice.at(mounts, message, { span: mounts.keySpan })];
}
