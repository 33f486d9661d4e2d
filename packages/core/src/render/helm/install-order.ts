/** Helm trims the end of all that it installs, which shortens a closing `|+` block of the resource that comes last. */

import { byCodeUnit } from '../../base/collections.ts';
import { KEEPS_BLANK_LINES, type Manifests } from './manifests.ts';
import { TextBuilder } from './template/text.ts';

/** Other kinds follow, by name. */
const KINDS = `PriorityClass Namespace NetworkPolicy ResourceQuota LimitRange PodSecurityPolicy PodDisruptionBudget
  ServiceAccount Secret SecretList ConfigMap StorageClass PersistentVolume PersistentVolumeClaim CustomResourceDefinition
  ClusterRole ClusterRoleList ClusterRoleBinding ClusterRoleBindingList Role RoleList RoleBinding RoleBindingList Service
  DaemonSet Pod ReplicationController ReplicaSet Deployment HorizontalPodAutoscaler StatefulSet Job CronJob IngressClass
  Ingress APIService MutatingWebhookConfiguration ValidatingWebhookConfiguration`.split(/\s+/);

const rankOf = (kind: string): number => (KINDS.includes(kind) ? KINDS.indexOf(kind) : KINDS.length);

export function withEndTrimmed<File extends Manifests & { readonly name: string }>(
  files: readonly File[],
): readonly File[] {
  if (!files.some(({ text }) => KEEPS_BLANK_LINES.test(text.value))) return files;
  const last = files
    .flatMap((file) => file.kinds.flatMap((kind, at) => (kind === undefined ? [] : { file, kind, at })))
    .sort(
      (a, b) => rankOf(a.kind) - rankOf(b.kind) || byCodeUnit(a.kind, b.kind) || byCodeUnit(a.file.name, b.file.name),
    )
    .at(-1);
  if (!last || last.at < last.file.kinds.length - 1) return files;
  const { text } = last.file;
  const trimmed = new TextBuilder().appendRange(text, 0, text.value.trimEnd().length).add('\n').build();
  return files.map((file) => (file === last.file ? { ...file, text: trimmed } : file));
}
